"""Files into a tournament: what they would change, and changing it by ordinary events."""
