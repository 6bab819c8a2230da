"""Trophies (rule 33D): which are handed out together, and who gets each."""
