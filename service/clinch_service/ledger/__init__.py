"""A section's life as events: what can happen, what is refused, and what it adds up to. No I/O."""
