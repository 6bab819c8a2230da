"""The payout desk's sheet, which accounts for the whole fund."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from clinch import Report
from clinch.section import Player
from clinch_service.ledger.accounts import NOTHING, Account, accounts, misplaced_trophies
from clinch_service.ledger.events import Entry, PaymentMade, RefundMade
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.notes import listed_notes
from clinch_service.player_names import same_person

_FROM_THE_REPORT = {"id", "name", "contact", "status", "board", "summary"}
_BALANCES = ("paid", "refunded", "payable", "owed", "overpaid", "max_overpaid", "at_risk")
_NO_DOUBT = {"unawarded", "unawarded_limit", "not_paired", "ruling_lapsed"}
"""Notes that state what was decided, or why nobody can be paid yet."""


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
        "misplaced_trophies": [
            {
                "handover": entry.version,
                "trophy": entry.event.trophy,
                "player": entry.event.player,
                "name": ledger.names[entry.event.player],
            }
            for entry in misplaced_trophies(report, listed)
        ],
        "totals": _totals(report, listed),
    }


def overpaid_players(ledger: Ledger, report: Report) -> list[dict[str, Any]]:
    """Those who have, or may turn out to have, something to give back."""
    return [
        {
            "id": account.line.id,
            "name": account.line.name,
            **_balances(account),
            "trophies": list(_trophies(account)),
        }
        for account in accounts(ledger, report)
        if account.at_risk or account.trophies_to_return
    ]


def _doubts(ledger: Ledger, report: Report) -> list[dict[str, Any]]:
    """What should give pause before anyone is paid.

    A lock or a dismissal answers the director's own notes, and not those that everyone sees.
    """
    return [
        note
        for note in listed_notes(ledger, report)
        if note["code"] not in _NO_DOUBT
        and (note["audience"] == "everyone" or not (ledger.locked or note["dismissed"]))
    ]


def _money(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:.2f}"


def _balances(account: Account) -> dict[str, str | None]:
    return {key: _money(getattr(account, key)) for key in _BALANCES}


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
        **_balances(account),
        "won_elsewhere": _money(won_elsewhere),
        "tax_report": tax_threshold is not None and winnings > 0 and winnings >= tax_threshold,
        "trophies": list(_trophies(account)),
        "payments": [
            _payment(ledger, entry, account)
            for entry in ledger.payments
            if entry.event.player == line.id
        ],
        "refunds": [
            _entry(ledger, each) for each in ledger.refunds if each.event.player == line.id
        ],
    }


def _entry(ledger: Ledger, entry: Entry[PaymentMade | RefundMade]) -> dict[str, Any]:
    return {
        "id": entry.version,
        **entry.event.model_dump(include={"method", "cheque", "deduction_for", "reason"}),
        "amount": _money(entry.event.amount),
        "who": entry.who,
        "at": entry.at,
        "voided": ledger.voided.get(entry.version),
    }


def _payment(ledger: Ledger, entry: Entry[PaymentMade], account: Account) -> dict[str, Any]:
    return {
        **_entry(ledger, entry),
        "deduction": _money(entry.event.deduction or NOTHING),
        "net": _money(entry.event.net),
        "unsafe": entry.version in account.unsafe_payments,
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
                "to_return": copy >= count - account.trophies_to_return[name],
                "handover": next(handovers, None),
            }


def _totals(report: Report, listed: list[Account]) -> dict[str, Any]:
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
    return {
        **{key: _money(amount) for key, amount in totals.items()},
        "by_method": {method: _money(amount) for method, amount in by_method.items()},
    }
