"""The payout desk's sheet, which accounts for the whole fund."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from typing import NotRequired, cast

from typing_extensions import TypedDict

from clinch import Report
from clinch.report import Message
from clinch.report.model import State
from clinch.section import Player
from clinch_service.ledger.accounts import NOTHING, Account, Books, accounts, misplaced_trophies
from clinch_service.ledger.events import Entry, Method, PaymentMade, RefundMade
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.notes import Note, listed_notes
from clinch_service.player_names import same_person

_NO_DOUBT = {"unawarded", "unawarded_limit", "not_paired", "ruling_lapsed"}
"""Notes that state what was decided, or why nobody can be paid yet."""


class Balances(TypedDict):
    paid: str
    refunded: str
    payable: str
    owed: str
    overpaid: str
    max_overpaid: str
    at_risk: str


_BALANCES = tuple(Balances.__annotations__)


class DeskEntry(TypedDict):
    id: int
    who: str
    at: datetime
    reason: str | None


class CashEntry(DeskEntry):
    """`voided` is the reason, once it is voided."""

    method: Method
    cheque: str | None
    amount: str
    voided: str | None


class PaymentEntry(CashEntry):
    deduction: str
    deduction_for: str | None
    net: str
    unsafe: bool


class DeskTrophy(TypedDict):
    name: str
    won: bool
    safe: bool
    to_return: bool
    on_tiebreak: NotRequired[bool]
    handover: DeskEntry | None


class Recipient(Balances):
    id: int
    name: str
    trophies: list[DeskTrophy]


class DeskPlayer(Recipient):
    contact: str | None
    status: str
    board: int | None
    summary: str | None
    min_cash: str | None
    max_cash: str | None
    safe_cash: str | None
    won_elsewhere: str
    tax_report: bool
    payments: list[PaymentEntry]
    refunds: list[CashEntry]


class MisplacedTrophy(TypedDict):
    handover: int
    trophy: str
    player: int
    name: str


class AwardByScore(TypedDict):
    """`due` counts the players who can collect it now."""

    name: str
    least_needed: int
    most_needed: int
    handed_over: int
    due: int


class Totals(Balances):
    """fund + rounding + added = paid + owed − overpaid + unawarded + undecided"""

    fund: str
    rounding: str
    added: str
    unawarded: str
    undecided: str
    net: str
    deductions: str
    by_method: dict[str, str]


class PayoutSheet(TypedDict):
    version: int
    name: str
    state: State
    banner: str | None
    messages: list[Message]
    doubts: list[Note]
    tax_threshold: str | None
    players: list[DeskPlayer]
    misplaced_trophies: list[MisplacedTrophy]
    by_score: list[AwardByScore]
    totals: Totals


def payout_sheet(
    ledger: Ledger,
    report: Report,
    tax_threshold: Decimal | None,
    other_sections: Iterable[tuple[Ledger, Report]],
) -> PayoutSheet:
    books = Books(ledger, report)
    listed = books.accounts(report)
    elsewhere = [won for other in other_sections for won in _winnings(*other)]
    return {
        "version": ledger.version,
        "name": report.name,
        "state": report.state,
        "banner": report.banner,
        "messages": [each for each in report.messages if each.audience == "everyone"],
        "doubts": _doubts(ledger, report),
        "tax_threshold": _money_if_any(tax_threshold),
        "players": [_player(ledger, books, each, tax_threshold, elsewhere) for each in listed],
        "misplaced_trophies": [
            {
                "handover": entry.version,
                "trophy": entry.event.trophy,
                "player": books.person(entry.event.player),
                "name": ledger.names[entry.event.player],
            }
            for entry in misplaced_trophies(report, listed)
        ],
        "by_score": list(_by_score(report, listed)),
        "totals": _totals(report, listed),
    }


def _winnings(ledger: Ledger, report: Report) -> Iterator[tuple[Player, Decimal]]:
    """Each person's own cash. Of a team's, that is only their share of a pair's."""
    for account in accounts(ledger, report):
        if ledger.contest is None:
            yield ledger.player(account.line.id), account.winnings
        yield from _shares(ledger, account)


def _shares(ledger: Ledger, account: Account) -> Iterator[tuple[Player, Decimal]]:
    members = account.line.team.members if account.line.team else ()
    shares = {(each.section, each.id): each.share for each in members if each.share}
    for section in ledger.sections if shares else ():
        for player in section.players:
            if share := shares.get((section.name, player.id)):
                yield player, share


def overpaid_players(ledger: Ledger, report: Report) -> list[Recipient]:
    """Those who have, or may turn out to have, something to give back."""
    return [
        _recipient(account)
        for account in accounts(ledger, report)
        if account.at_risk or account.trophies_to_return
    ]


def _doubts(ledger: Ledger, report: Report) -> list[Note]:
    """What should give pause before anyone is paid.

    A lock or a dismissal answers the director's own notes, and not those that everyone sees.
    """
    return [
        note
        for note in listed_notes(ledger, report)
        if note.code not in _NO_DOUBT
        and (note.audience == "everyone" or not (ledger.locked or note.dismissed))
    ]


def _money(amount: Decimal) -> str:
    return f"{amount:.2f}"


def _money_if_any(amount: Decimal | None) -> str | None:
    return None if amount is None else _money(amount)


def _recipient(account: Account) -> Recipient:
    balances = cast(Balances, {key: _money(getattr(account, key)) for key in _BALANCES})
    line = account.line
    return {"id": line.id, "name": line.name, **balances, "trophies": list(_trophies(account))}


def _player(
    ledger: Ledger,
    books: Books,
    account: Account,
    tax_threshold: Decimal | None,
    elsewhere: list[tuple[Player, Decimal]],
) -> DeskPlayer:
    line, player = account.line, ledger.player(account.line.id)

    def other_cash(person: Player) -> Decimal:
        return sum((cash for other, cash in elsewhere if same_person(person, other)), NOTHING)

    won_elsewhere = NOTHING if ledger.contest else other_cash(player)
    winnings = account.winnings + won_elsewhere
    if ledger.contest and ledger.contest.mixed:
        # Tax is each person's own, so a pair is flagged where either of the two reaches it.
        each = (share + other_cash(person) for person, share in _shares(ledger, account))
        winnings = max(each, default=account.winnings / 2)
    return {
        **_recipient(account),
        "contact": line.contact,
        "status": line.status,
        "board": line.board,
        "summary": line.summary,
        "min_cash": _money_if_any(line.min_cash),
        "max_cash": _money_if_any(line.max_cash),
        "safe_cash": _money_if_any(line.safe_cash),
        "won_elsewhere": _money(won_elsewhere),
        "tax_report": tax_threshold is not None and winnings > 0 and winnings >= tax_threshold,
        "payments": [_payment(ledger, each, account) for each in books.payments.get(line.id, ())],
        "refunds": [_entry(ledger, each) for each in books.refunds.get(line.id, ())],
    }


def _entry(ledger: Ledger, entry: Entry[PaymentMade | RefundMade]) -> CashEntry:
    return {
        "id": entry.version,
        "method": entry.event.method,
        "cheque": entry.event.cheque,
        "reason": entry.event.reason,
        "amount": _money(entry.event.amount),
        "who": entry.who,
        "at": entry.at,
        "voided": ledger.voided.get(entry.version),
    }


def _payment(ledger: Ledger, entry: Entry[PaymentMade], account: Account) -> PaymentEntry:
    return {
        **_entry(ledger, entry),
        "deduction": _money(entry.event.deduction or NOTHING),
        "deduction_for": entry.event.deduction_for,
        "net": _money(entry.event.net),
        "unsafe": entry.version in account.unsafe_payments,
    }


def _trophies(account: Account) -> Iterator[DeskTrophy]:
    """Those won and those handed over, which differ after a correction."""
    won = Counter(account.line.trophies)
    for name, count in (won | account.handed_over).items():
        handovers = (
            DeskEntry(id=entry.version, who=entry.who, at=entry.at, reason=entry.event.reason)
            for entry in account.handovers
            if entry.event.trophy == name
        )
        for copy in range(count):
            trophy: DeskTrophy = {
                "name": name,
                "won": copy < won[name],
                "safe": copy < account.safe_trophies[name],
                "to_return": copy >= count - account.trophies_to_return[name],
                "handover": next(handovers, None),
            }
            if name in account.line.on_tiebreak:
                trophy["on_tiebreak"] = True
            yield trophy


def needed(report: Report, trophy: str) -> tuple[int, int]:
    """The least and the most of that name that will be won."""
    lines = [prize for prize in report.prizes if prize.trophy == trophy]
    return (
        sum(p.least_needed or 0 if p.by_score else bool(p.winners) for p in lines),
        sum(p.most_needed or 0 if p.by_score else p.status != "unawarded" for p in lines),
    )


def _by_score(report: Report, listed: list[Account]) -> Iterator[AwardByScore]:
    """The desk tells awards by name alone, so a list's own trophies of that name count too."""
    for name in dict.fromkeys(p.trophy for p in report.prizes if p.trophy and p.by_score):
        least, most = needed(report, name)
        yield {
            "name": name,
            "least_needed": least,
            "most_needed": most,
            "handed_over": sum(account.handed_over[name] for account in listed),
            "due": sum(name in account.trophies_due for account in listed),
        }


def _totals(report: Report, listed: list[Account]) -> Totals:
    totals = {key: sum((getattr(account, key) for account in listed), NOTHING) for key in _BALANCES}
    for key in ("fund", "rounding", "added", "unawarded"):
        totals[key] = getattr(report, f"{key}_cash") or NOTHING
    placed = totals["paid"] + totals["owed"] - totals["overpaid"] + totals["unawarded"]
    rest = totals["fund"] + totals["rounding"] + totals["added"] - placed
    # Until all results are in, the report cannot say what rounding and rulings add to the fund.
    totals["undecided"] = max(rest, NOTHING)
    totals["added"] += max(-rest, NOTHING)

    by_method: defaultdict[str, Decimal] = defaultdict(Decimal)
    for account in listed:
        for payment in account.payments:
            by_method[payment.event.method] += payment.event.net
        for refund in account.refunds:
            by_method[refund.event.method] -= refund.event.amount
    totals["net"] = sum(by_method.values(), NOTHING)
    totals["deductions"] = totals["paid"] - totals["net"]
    methods = {method: _money(amount) for method, amount in by_method.items()}
    return cast(
        Totals, {**{key: _money(each) for key, each in totals.items()}, "by_method": methods}
    )
