"""Every outcome of a few games, put through the award code at once, and read off."""
