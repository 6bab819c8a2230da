"""What each player has had at the payout desk, and what they are due or must give back."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate
from typing import TypeVar

from clinch.report import PlayerLine, Report
from clinch_service.ledger.events import Entry, PaymentMade, Payout, RefundMade, TrophyHandedOver
from clinch_service.ledger.fold import Ledger

NOTHING = Decimal(0)

_Payout = TypeVar("_Payout", bound=Payout)


class Books:
    """The desk's entries by person: what a row had before a re-entry counts for the live one.

    Likewise a team keeps what it had under an earlier name.
    """

    def __init__(self, ledger: Ledger, report: Report | None = None) -> None:
        # A ruling, or awards that were locked before re-entries were known, can pay both rows.
        winners = {p.id for p in report.players if p.max_cash or p.trophies} if report else set()
        self._live = {
            player.id: player.replaced_by
            for player in (ledger.section.as_awarded().players if ledger.payouts else ())
            if player.replaced_by is not None and player.id not in winners
        } | dict(ledger.renamed)
        self._teams = ledger.teams.names
        self._voided = ledger.voided
        self.payments = self._by_person(ledger.payments)
        self.refunds = self._by_person(ledger.refunds)
        self.handovers = self._by_person(ledger.handovers)

    def person(self, player: int) -> int:
        return self._live.get(player, player)

    def _by_person(self, entries: Iterable[Entry[_Payout]]) -> dict[int, list[Entry[_Payout]]]:
        found = defaultdict(list)
        for entry in entries:
            found[self.person(entry.event.player)].append(entry)
        return dict(found)

    def standing(
        self, entries: dict[int, list[Entry[_Payout]]], player: int
    ) -> list[Entry[_Payout]]:
        """Those that are the person's, and not voided."""
        return [e for e in entries.get(self.person(player), ()) if e.version not in self._voided]

    def paid_to(self, player: int) -> Decimal:
        """Their payments less their refunds."""
        paid = sum((e.event.amount for e in self.standing(self.payments, player)), NOTHING)
        return paid - sum(e.event.amount for e in self.standing(self.refunds, player))

    def account(self, line: PlayerLine) -> "Account":
        return Account(
            line,
            self.paid_to(line.id),
            self.standing(self.payments, line.id),
            self.standing(self.refunds, line.id),
            self.standing(self.handovers, line.id),
        )

    def accounts(self, report: Report) -> list["Account"]:
        visitors = {*self.payments, *self.refunds, *self.handovers}
        lines = [p for p in report.players if p.min_cash or p.trophies or p.id in visitors]
        gone = sorted(visitors.intersection(self._teams).difference(line.id for line in lines))
        lines += (_no_longer_competing(team, self._teams[team]) for team in gone)
        return list(map(self.account, lines))


def _no_longer_competing(team: int, name: str) -> PlayerLine:
    """A report leaves such a team out, and the desk must still account for what it was given."""
    nothing = dict.fromkeys(("score", "min_cash", "max_cash", "safe_cash"), NOTHING)
    unplaced = {"pairing_number": 0, "rating": None, "place": "", "board": None}
    return PlayerLine.whole(id=team, name=name, status="out", **unplaced, **nothing)


@dataclass(frozen=True)
class Account:
    """One player's award, beside what they have received."""

    line: PlayerLine
    paid: Decimal
    payments: list[Entry[PaymentMade]]
    refunds: list[Entry[RefundMade]]
    handovers: list[Entry[TrophyHandedOver]]
    """No list holds what was voided."""

    @property
    def playing(self) -> bool:
        return self.line.board is not None

    @property
    def refunded(self) -> Decimal:
        return sum((refund.event.amount for refund in self.refunds), NOTHING)

    @property
    def payable(self) -> Decimal:
        safe = NOTHING if self.playing else self.line.safe_cash or NOTHING
        return max(safe - self.paid, NOTHING)

    @property
    def owed(self) -> Decimal:
        return max((self.line.min_cash or NOTHING) - self.paid, NOTHING)

    @property
    def winnings(self) -> Decimal:
        """The cash that they are sure of, or have had anyway."""
        return self.paid + self.owed

    @property
    def overpaid(self) -> Decimal:
        """The least that they will turn out to have been overpaid."""
        most = self.line.max_cash
        return NOTHING if most is None else self._beyond(most)

    @property
    def max_overpaid(self) -> Decimal:
        """The most, if the open games are won, drawn or lost."""
        return self._beyond(self.line.min_cash)

    @property
    def at_risk(self) -> Decimal:
        """The most, however they end."""
        return self._beyond(self.line.safe_cash)

    def _beyond(self, award: Decimal | None) -> Decimal:
        return max(self.paid - (award or NOTHING), NOTHING)

    @property
    def unsafe_payments(self) -> set[int]:
        """The versions of the latest payments, as far back as what is at risk reaches."""
        latest_first = self.payments[::-1]
        later = accumulate((entry.event.amount for entry in latest_first), initial=NOTHING)
        return {e.version for e, x in zip(latest_first, later, strict=False) if x < self.at_risk}

    @property
    def safe_trophies(self) -> Counter[str]:
        return Counter(() if self.playing else self.line.safe_trophies)

    @property
    def handed_over(self) -> Counter[str]:
        return Counter(handover.event.trophy for handover in self.handovers)

    @property
    def trophies_due(self) -> Counter[str]:
        return self.safe_trophies - self.handed_over

    @property
    def trophies_to_return(self) -> Counter[str]:
        """Those handed over that the player can no longer win."""
        if self.line.max_cash is None:
            return Counter()
        return self.handed_over - Counter((*self.line.trophies, *self.line.possible_trophies))

    @property
    def has_too_much(self) -> bool:
        return bool(self.overpaid or self.trophies_to_return)


def accounts(ledger: Ledger, report: Report) -> list[Account]:
    """Of those who are sure of something or have been to the desk, in the standings' order."""
    return Books(ledger, report).accounts(report)


def misplaced_trophies(report: Report, listed: list[Account]) -> list[Entry[TrophyHandedOver]]:
    """The handovers that may have left a winner's trophy in another player's hands.

    Several trophies can have one name. So one that was handed over early, to a player who may yet
    win it, is in another's way only once there is none of that name left on the table. An award by
    score is never in the way: there are as many as are needed.
    """
    left = Counter(prize.trophy for prize in report.prizes)
    left.subtract(entry.event.trophy for account in listed for entry in account.handovers)
    by_score = {prize.trophy for prize in report.prizes if prize.by_score}
    found = []
    for account in listed:
        unwon = account.handed_over - Counter(account.line.trophies)
        for name, count in unwon.items():
            if name in by_score:
                continue
            astray = count if left[name] <= 0 else account.trophies_to_return[name]
            theirs = [entry for entry in account.handovers if entry.event.trophy == name]
            found += theirs[len(theirs) - astray :]
    return found
