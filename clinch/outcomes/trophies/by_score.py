"""Bounds for the awards by score, from what is known of the trophies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clinch.awards import Awarder
from clinch.masks import bits, union
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Span
from clinch.outcomes.ranges import TrophyRace, TrophyRaces
from clinch.section import Prize
from clinch.trophies.by_score import ScoreAward, won_by_score

_Points = defaultdict[int, int]
"""For each player, a mask of half points from their open games."""


class _Reach(NamedTuple):
    """With what points each player may get an award, must, and would if nothing came first."""

    may: _Points
    must: _Points
    would: _Points


def enter_bounds(
    position: Position, found: TrophyRaces, unruled: Mapping[Prize, TrophyRace]
) -> None:
    """`unruled` has the races as they are before any ruling gives a trophy away."""
    awarder, offered = position.awarder, position.awarder.score_awards.values()
    may_hold: _Points = defaultdict(int)
    for race in found.races.values():
        for player, points in race.contenders.items():
            may_hold[player] |= points
    last_scores = {
        last: {
            position.score_with(player, points)
            for player, allowing in unruled[last].contenders.items()
            for points in bits(allowing)
        }
        for last in filter(None, (award.last_trophy for award in offered))
    }
    in_order, stacking = _go_in_order(awarder), awarder.stacking_awards
    reach = {x.prize: _Reach(*(defaultdict(int) for _ in range(3))) for x in offered}
    for player in awarder.players:
        awards = [award for award in offered if player in award.eligible]
        lasts = list(filter(None, (award.last_trophy for award in awards)))
        for points in bits(position.any_points(player)) if awards else ():
            score = position.score_with(player, points)
            has = {bool(each >> points & 1) for each in (found.sure[player], may_hold[player])}
            levels = [_level(score, last_scores[x], unruled[x].filled, in_order) for x in lasts]
            cases = [
                dict(won_by_score(awards, score, held, dict(zip(lasts, level, strict=True)).get))
                for held in sorted(has)
                for level in _first_level(levels)
            ]
            # The first cases are those without a trophy, if there are any.
            worst = [{x for x in case if case[x]} for case in cases[: len(cases) // len(has)]]
            found.sure[player] |= all(worst) << points
            found.sure_unstacked[player] |= all(won - stacking for won in worst) << points
            for prize, wins in won_by_score(awards, score, False, lambda _: False):
                reach[prize].may[player] |= any(case[prize] for case in cases) << points
                reach[prize].must[player] |= all(case[prize] for case in cases) << points
                reach[prize].would[player] |= wins << points
    # No more players than this can miss an award for everyone through having another.
    others = sum(bool(race.contenders) for race in found.races.values())
    for award in offered:
        race = found.races[award.prize] = _race(position, award, reach[award.prize], others)
        others += race.needed.most if race.needed and award.last_trophy else 0


def _go_in_order(awarder: Awarder) -> bool:
    """Whether nobody can be left with no trophy while one open to them goes to a lower score."""
    return (
        not any(prize.kind == "trophy" for prize in awarder.given)
        and all(place.trophy for group in awarder.trophy_groups for place in group.places)
        and all(each.by_standing for each in awarder.section.prizes if each.ties_too)
    )


def _level(score: int, last_scores: set[int], filled: bool, in_order: bool) -> set[bool]:
    """Whether a player with no trophy may have the score of a last trophy's winner, and may not."""
    if in_order and (no_lower := {each for each in last_scores if each >= score}):
        return {each == score for each in no_lower}
    return {score in last_scores, last_scores == {score} and filled}


def _first_level(levels: list[set[bool]]) -> Iterator[list[bool]]:
    """The ways to be level with the last trophies' winners. Only the first that one is counts."""
    for index, level in enumerate(levels):
        if True in level:
            yield [other == index for other in range(len(levels))]
        if False not in level:
            return
    yield [False] * len(levels)


def _race(position: Position, award: ScoreAward, reach: _Reach, others: int) -> TrophyRace:
    contenders = {player: points for player, points in reach.may.items() if points}
    sure = frozenset(p for p in contenders if reach.must[p] == position.any_points(p))
    games_of = {
        p: 0
        if p in sure
        else position.games_of([p])
        if reach.must[p] == points
        else position.all_games
        for p, points in contenders.items()
    }
    least = _count(position, reach.must).least
    if not award.last_trophy:
        least = max(least, _count(position, reach.would).least - others)
    exact = not position.too_linked and all(
        reach.must[p] == points for p, points in contenders.items()
    )
    needed = Span(least, _count(position, reach.may).most)
    return TrophyRace(contenders, sure, union(games_of.values()), exact, False, games_of, needed)


def _count(position: Position, marked: _Points) -> Span:
    """How many players can have their marked points at once."""
    alone = [p for p in marked if position.too_linked or p not in position.seats]
    least = sum(marked[player] == position.any_points(player) for player in alone)
    most = sum(marked[player] != 0 for player in alone)
    for group in () if position.too_linked else position.groups:
        each = ([marked.get(p, 0) >> x & 1 for x in position.points(p)] for p in group.players)
        counts = list(map(sum, zip(*each, strict=True)))
        least, most = least + min(counts), most + max(counts)
    return Span(least, most)
