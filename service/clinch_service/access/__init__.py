"""Who may come in, at which address, and how much they may ask."""
