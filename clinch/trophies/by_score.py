"""Awards that any number of players may get: for a tie with the last trophy, or for a score."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from clinch.arrays import PerOutcome
from clinch.section import Player, Prize, PrizeList, Section
from clinch.section.values import to_halves


class ScoreAward(NamedTuple):
    prize: Prize
    sort: Literal["ties_too", "everyone"]
    eligible: frozenset[int]
    last_trophy: Prize | None = None
    """For `ties_too`."""
    scores: tuple[float, float] = (-math.inf, math.inf)
    stacks: bool = False


def score_awards(section: Section, players: Sequence[Player]) -> list[ScoreAward]:
    """In the order in which a player is offered them."""
    awards = (award for each in section.prizes for award in _awards_of(each, players))
    return sorted(awards, key=lambda award: award.sort == "everyone")


def _awards_of(prize_list: PrizeList, players: Sequence[Player]) -> Iterator[ScoreAward]:
    if not (prize_list.ties_too or prize_list.everyone):
        return
    name, trophies = prize_list.name, prize_list.trophies
    eligible = frozenset([player.id for player in players if prize_list.admits(player)])
    if prize_list.ties_too:
        last = Prize(name, max(rank for rank, each in enumerate(trophies, 1) if each), "trophy")
        yield ScoreAward(Prize(name, len(trophies) + 1, "trophy"), "ties_too", eligible, last)
    if prize_list.everyone:
        low, high = prize_list.min_score, prize_list.max_score
        scores = (
            -math.inf if low is None else to_halves(low),
            math.inf if high is None else to_halves(high),
        )
        prize = Prize(name, len(prize_list.awards), "trophy")
        yield ScoreAward(prize, "everyone", eligible, None, scores, prize_list.stacks)


def won_by_score(
    awards: Sequence[ScoreAward],
    score: PerOutcome,
    has_trophy: PerOutcome,
    level_with: Callable[[Prize], PerOutcome],
) -> Iterator[tuple[Prize, PerOutcome]]:
    """Whether one player gets each of the `awards` that they are eligible for.

    `level_with` tells whether they have the score of a trophy's winner.
    """
    empty_handed, unrewarded = has_trophy ^ True, True
    for award in awards:
        if award.last_trophy:
            wins = empty_handed & level_with(award.last_trophy)
            empty_handed = empty_handed ^ wins
        else:
            fits = (award.scores[0] <= score) & (score <= award.scores[1])
            wins = unrewarded & fits & (award.stacks or empty_handed)
            unrewarded = unrewarded ^ wins
        yield award.prize, wins
