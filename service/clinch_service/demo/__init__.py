"""A simulated tournament whose last round plays itself out through the real service."""
