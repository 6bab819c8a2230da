"""Setting a newer file against a live section."""
