"""Tiebreaks, the order of the standings, and the trophies that follow from it."""
