"""Cash: the fund, ties, limits and rounding. All arithmetic is exact."""
