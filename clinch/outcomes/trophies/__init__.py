"""Trophies: bounds for any number of games, then every outcome where few enough bear on one."""
