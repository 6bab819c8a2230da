"""What the public sees of a report while its winners are kept for the prize-giving.

The standings give the winners away, so only those who have been called are listed at all.
"""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from clinch.report import Message, PlayerLine, PrizeLine, Report
from clinch.report.model import ContestFacts, TeamFacts
from clinch_service.ledger.calls import Call, Winner, all_certain, calls

NOTICE = Message.public(
    "held_back", "Winners are shown as they are called at the prize-giving, and then the standings."
)

_REPORT = {
    *("name", "state", "banner", "remaining_games", "exact", "round", "rounds"),
    *("games_per_round", "currency", "contest", "players", "prizes", "open_games", "messages"),
}
_PRIZE = {"list", "rank", "kind", "status", "label", "amount", "trophy", "winners", "by_score"}


def held_back(report: Report, seen: Report, called: Collection[str]) -> Report:
    """`seen` is the public's view of `report`, and `called` has the keys of calls."""
    if "players" not in seen.model_fields_set:
        return seen
    every = calls(report)
    made = [call for call in every if call.key in called]
    # A contest's full report has the scores of players whose sections may be still to come.
    if len(made) == len(every) and all_certain(report) and not report.contest:
        return seen
    # To list all who have a medal would be to give the standings.
    by_score = [Message.public("called", f"{call}.") for call in made if call.by_score]
    won: defaultdict[int, list[tuple[Call, Winner]]] = defaultdict(list)
    for call in reversed(made):
        for winner in () if call.by_score else call.winners:
            won[winner.line.id].append((call, winner))
    paid = {winner.line.id for call in made for winner in call.winners if winner.cash}
    given = {call.prize for call in made}
    return seen.showing(
        _REPORT,
        players=list(map(_line, won.values())),
        prizes=[
            _prize(x, x in given if x.trophy else paid.issuperset(x.winners)) for x in report.prizes
        ],
        open_games=(),
        messages=[NOTICE, *by_score],
        **({"contest": _rules(report.contest)} if report.contest else {}),
    )


def is_held_back(seen: Report) -> bool:
    return NOTICE in seen.messages


def _rules(contest: ContestFacts) -> ContestFacts:
    return contest.model_copy(update={"not_competing": ()})


def _line(won: list[tuple[Call, Winner]]) -> PlayerLine:
    """Without their place, which may be a prize that is still to be called."""
    line = won[0][1].line
    cash = next((winner.cash for _, winner in won if winner.cash), Decimal("0.00"))
    shown = line.model_dump(include={"id", "name", "score", "status", "pairing_number", "rating"})
    return PlayerLine(
        **shown | ({"team": TeamFacts.whole(members=())} if line.team else {}),
        place="",
        board=None,
        min_cash=cash,
        max_cash=cash,
        safe_cash=min(cash, line.safe_cash or Decimal("0.00")),
        trophies=tuple(call.trophy for call, _ in won if call.trophy),
        summary=" + ".join(dict.fromkeys(call.title for call, _ in won)),
    )


def _prize(prize: PrizeLine, called: bool) -> PrizeLine:
    if not called and prize.winners:
        return prize.showing(_PRIZE, status="pending", winners=())
    return prize.showing(_PRIZE, winners=() if prize.by_score else prize.winners)
