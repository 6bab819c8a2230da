"""A whole tournament with its history, as one file that any Clinchboard can take in."""
