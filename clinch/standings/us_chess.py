"""The tiebreaks of US Chess's rule 34E."""

from clinch.arrays import PerOutcome, maximum, total
from clinch.section import Tiebreak
from clinch.standings.crosstable import Crosstable
from clinch.standings.method import Method, Reach, StillLevel, least

_LONG_EVENT = 9
"""From so many rounds, a median drops two scores from each end."""
_PARTS_OF_A_RATING = 10**6
"""Fine enough that unequal means of a player's opponents stay unequal."""


def _opponents(table: Crosstable, player: int) -> list[PerOutcome]:
    """Adjusted scores. A round not played counts as an opponent on 0."""
    scores = [played * table.rows[each].adjusted_score for each, played in table.rows[player].met]
    return scores + [0] * (len(table.rows[player].rounds) - len(scores))


def _trimmed(table: Crosstable, player: int, *, low: PerOutcome, high: PerOutcome) -> PerOutcome:
    scores = _opponents(table, player)
    cut = 2 if table.rounds >= _LONG_EVENT else 1
    kept = total(scores)
    if low is not False:
        kept = kept - low * total(least(scores, cut))
    if high is not False:
        kept = kept + high * total(least([-score for score in scores], cut))
    return maximum(kept, 0)


def solkoff(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return total(_opponents(table, player))


def median(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return _trimmed(table, player, low=True, high=True)


def modified_median(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    plus = table.rows[player].score - table.rounds * table.games_per_round
    return _trimmed(table, player, low=plus >= 0, high=plus <= 0)


def cumulative(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return table.rows[player].cumulative


def opposition_cumulative(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return total([played * table.rows[each].cumulative for each, played in table.rows[player].met])


def sonneborn_berger(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    games = table.rows[player].games
    return total([g.played * g.halves * table.rows[opponent].score for opponent, g in games])


def head_to_head(table: Crosstable, player: int, level: StillLevel) -> PerOutcome:
    return total([margin * level(each) for each, margin in table.rows[player].margins.items()])


def kashdan(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return total([game.played * 2**game.halves for _, game in table.rows[player].games])


def most_blacks(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    return total([game.played * int(game.black) for _, game in table.rows[player].games])


def opposition_rating(table: Crosstable, player: int, _: StillLevel) -> PerOutcome:
    ratings = ((table.ratings[opponent], played) for opponent, played in table.rows[player].met)
    rated = [(rating, played * 1) for rating, played in ratings if rating is not None]
    points = total([rating * played for rating, played in rated])
    return points * _PARTS_OF_A_RATING // maximum(total([played for _, played in rated]), 1)


US_CHESS: dict[Tiebreak, Method] = {
    "modified_median": Method("Modified Median", modified_median, 2, Reach.OPPONENTS),
    "solkoff": Method("Solkoff", solkoff, 2, Reach.OPPONENTS),
    "median": Method("Median", median, 2, Reach.OPPONENTS),
    "cumulative": Method("Cumulative", cumulative, 2, Reach.OWN),
    "opposition_cumulative": Method(
        "Opposition Cumulative", opposition_cumulative, 2, Reach.OPPONENTS
    ),
    "sonneborn_berger": Method("Sonneborn-Berger", sonneborn_berger, 4, Reach.OPPONENTS),
    "head_to_head": Method("Head to Head", head_to_head, 1, Reach.OWN, among_level=True),
    "kashdan": Method("Kashdan", kashdan, 1, Reach.OWN),
    "most_blacks": Method("Most Blacks", most_blacks, 1, Reach.OWN, by_colour=True),
    "opposition_rating": Method(
        "Opposition Rating", opposition_rating, _PARTS_OF_A_RATING, Reach.OWN, by_rating=True
    ),
}
