"""A prize announcement in the usual notation, such as "$$500 b/30: 200-100, U1800 $80"."""
