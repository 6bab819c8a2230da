"""What a report says of its tiebreaks: what they lack, and where the pairing program differs."""

from collections.abc import Iterator
from itertools import pairwise

from clinch.awards import Awarder
from clinch.report.model import Message
from clinch.report.words import counted, listed
from clinch.standings.final import FinalStandings
from clinch.standings.tiebreaks import METHODS


def tiebreak_gaps(awarder: Awarder) -> Iterator[Message]:
    """For a section in which tiebreaks count: what they have had to do without."""
    if awarder.awaits_ranking:
        yield Message.public(
            "ranking_to_come",
            "Ties will go by the official final ranking, so what turns on them stays open until "
            "then. It can be clinched sooner if the director names the event's tiebreaks.",
        )
    elif lacking := awarder.tiebreaks_lack:
        yield Message.public(
            "tiebreaks_incomplete",
            f"CHECK TIEBREAKS - they need {lacking}, which this section does not have. "
            "Awards that turn on tiebreaks may be wrong.",
        )
    section = awarder.section
    if (
        section.rules.tiebreaks is None
        and section.file_order.proposed
        and not section.file_order.tiebreaks
    ):
        yield Message.note(
            "tiebreaks_unchosen",
            "Ties go by US Chess's tiebreaks, but the section's file points to others. "
            "Choose the event's own with the prizes.",
        )
    methods = map(METHODS.__getitem__, section.tiebreaks)
    if dropped := [each.title for each in methods if each.dropped(awarder.crosstable)]:
        yield Message.note(
            "tiebreaks_dropped",
            f"As some players are unrated, FIDE's rules leave out {listed(dropped)}.",
        )


def against_official(awarder: Awarder, standings: FinalStandings) -> Iterator[Message]:
    """The ties that the file's own ranking has in another order, where no ruling is the cause."""
    ranks = awarder.crosstable.official_ranks if awarder.orders_ties else {}
    turned: dict[int, tuple[int, int]] = {}
    for score in standings.groups if ranks else ():
        ranked = [player for player in standings.order(score) if player in ranks]
        for ahead, behind in pairwise(ranked):
            if ranks[behind] < ranks[ahead] and not standings.ruling_between(ahead, behind):
                turned.setdefault(score, (ahead, behind))
    if not turned:
        return
    pair = next(iter(turned.values()))
    ahead_name, behind_name = (awarder.players[player].name for player in pair)
    others = len(turned) - 1
    more = f", and {counted(others, 'lower tie differs', 'lower ties differ')} too" * bool(others)
    yield Message.public(
        "ranking_differs",
        f"CHECK TIEBREAKS - they put {ahead_name} ahead of {behind_name}, but the pairing "
        f"program's ranking has them the other way round{more}.",
        pair,
    )
