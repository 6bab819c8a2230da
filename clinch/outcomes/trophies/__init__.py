"""Trophies: bounds for any number of games, then a grid where few enough bear on one."""
