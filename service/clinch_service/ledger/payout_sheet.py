"""The payout desk's sheet, which accounts for the whole fund."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from clinch import Report
from clinch.report import Message
from clinch.section import Player
from clinch_service.ledger.events import Entry, PaymentMade
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.payouts import NOTHING, Account
from clinch_service.player_names import same_person

_FROM_THE_REPORT = {"id", "name", "contact", "status", "board", "summary"}
_NO_DOUBT = {"ruling", "unawarded", "unawarded_limit", "rounds_assumed", "not_paired"}
"""Messages that state what was decided, or why nobody can be paid yet."""


def accounts(ledger: Ledger, report: Report) -> list[Account]:
    """Of those who are sure of something or have been to the desk, in the standings' order."""
    visitors = {entry.event.player for entry in ledger.payouts}
    return [
        Account.of(ledger, line)
        for line in report.players
        if line.min_cash or line.trophies or line.id in visitors
    ]


def payout_sheet(
    ledger: Ledger,
    report: Report,
    tax_threshold: Decimal | None,
    other_sections: Iterable[tuple[Ledger, Report]],
) -> dict[str, Any]:
    listed = accounts(ledger, report)
    elsewhere = [
        (other.player(account.line.id), account.winnings)
        for other, its_report in other_sections
        for account in accounts(other, its_report)
    ]
    return {
        "version": ledger.version,
        "name": report.name,
        "state": report.state,
        "banner": report.banner,
        "messages": [each for each in report.messages if each.audience == "everyone"],
        "doubts": _doubts(ledger, report),
        "tax_threshold": _money(tax_threshold),
        "players": [_player(ledger, account, tax_threshold, elsewhere) for account in listed],
        "totals": _totals(report, listed),
    }


def _doubts(ledger: Ledger, report: Report) -> list[Message]:
    """What should give pause before anyone is paid. Locking answers the director's notes."""
    return [
        each
        for each in report.messages
        if each.code not in _NO_DOUBT and (each.audience == "everyone" or not ledger.locked)
    ]


def _money(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:.2f}"


def _player(
    ledger: Ledger,
    account: Account,
    tax_threshold: Decimal | None,
    elsewhere: list[tuple[Player, Decimal]],
) -> dict[str, Any]:
    line, player = account.line, ledger.player(account.line.id)
    won_elsewhere = sum((cash for other, cash in elsewhere if same_person(player, other)), NOTHING)
    winnings = account.winnings + won_elsewhere
    return {
        **line.model_dump(include=_FROM_THE_REPORT),
        **{name: _money(getattr(line, name)) for name in ("min_cash", "max_cash", "safe_cash")},
        **{key: _money(getattr(account, key)) for key in ("paid", "payable", "owed", "overpaid")},
        "won_elsewhere": _money(won_elsewhere),
        "tax_report": tax_threshold is not None and winnings > 0 and winnings >= tax_threshold,
        "trophies": list(_trophies(account)),
        "payments": [
            _payment(entry, ledger.voided.get(entry.version))
            for entry in ledger.payments
            if entry.event.player == line.id
        ],
    }


def _payment(entry: Entry[PaymentMade], voided: str | None) -> dict[str, Any]:
    payment = entry.event
    return {
        "id": entry.version,
        **payment.model_dump(include={"method", "cheque", "deduction_for", "reason"}),
        "amount": _money(payment.amount),
        "deduction": _money(payment.deduction or NOTHING),
        "net": _money(payment.net),
        "who": entry.who,
        "at": entry.at,
        "voided": voided,
    }


def _trophies(account: Account) -> Iterator[dict[str, Any]]:
    """Those won and those handed over, which differ after a correction."""
    won = Counter(account.line.trophies)
    for name, count in (won | account.handed_over).items():
        handovers = (
            {"id": entry.version, "who": entry.who, "at": entry.at, "reason": entry.event.reason}
            for entry in account.handovers
            if entry.event.trophy == name
        )
        for copy in range(count):
            yield {
                "name": name,
                "won": copy < won[name],
                "safe": copy < account.safe_trophies[name],
                "handover": next(handovers, None),
            }


def _totals(report: Report, listed: list[Account]) -> dict[str, Any]:
    totals = {
        key: sum((getattr(account, key) for account in listed), NOTHING)
        for key in ("paid", "payable", "owed", "overpaid")
    }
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
    totals["net"] = sum(by_method.values(), NOTHING)
    totals["deductions"] = totals["paid"] - totals["net"]
    return {
        **{key: _money(amount) for key, amount in totals.items()},
        "by_method": {method: _money(amount) for method, amount in by_method.items()},
    }
