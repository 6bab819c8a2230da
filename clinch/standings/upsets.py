"""Upsets: a played win over a higher rating scores the gap, and a draw half of it."""

from functools import reduce
from typing import Literal

from clinch.arrays import PerOutcome, maximum, total
from clinch.standings.crosstable import Crosstable

UpsetMethod = Literal["best", "sum"]


def upset_score(table: Crosstable, player: int, method: UpsetMethod) -> PerOutcome:
    """In half rating points; 0 for a player with no upset. Both players must be rated."""
    own = table.ratings[player]
    upsets = [
        (theirs - own) * game.halves * game.played
        for opponent, game in table.rows[player].games
        if own is not None and (theirs := table.ratings[opponent]) is not None and theirs > own
    ]
    return total(upsets) if method == "sum" else reduce(maximum, upsets, 0)
