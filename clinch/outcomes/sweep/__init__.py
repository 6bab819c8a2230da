"""Cash for any number of open games, without looking at tiebreaks."""
