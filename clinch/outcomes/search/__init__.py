"""Cash ranges for any number of games, by a search that merges outcomes as it goes down."""
