"""The crosstable, the tiebreaks and the finishing order, for one outcome or for many at once."""
