"""The routes, and what they share: their caller, their parameters and their answers."""
