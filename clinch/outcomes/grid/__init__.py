"""Whatever turns on tiebreaks, worked out for all the outcomes of a few games at once."""
