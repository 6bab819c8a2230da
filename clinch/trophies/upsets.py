"""Upsets: a played win over a higher rating scores the gap, and a draw half of it."""

from typing import Literal

from clinch.trophies.crosstable import Crosstable


def upset_score(table: Crosstable, player: int, method: Literal["best", "sum"]) -> int:
    """In half rating points; 0 for a player with no upset. Both players must be rated."""
    own = table.ratings[player]
    upsets = [
        (theirs - own) * halves
        for opponent, halves in table.games(player)
        if own is not None and (theirs := table.ratings[opponent]) is not None and theirs > own
    ]
    return sum(upsets) if method == "sum" else max(upsets, default=0)
