"""The payout desk: what each player has had and is due, and what may be paid or handed over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from pydantic import model_validator

from clinch import InputError
from clinch.report import PlayerLine, Report
from clinch.section.record import Record
from clinch.section.values import Money, Name, PlayerId, Reason
from clinch_service.ledger.events import (
    Entry,
    Event,
    Method,
    PaymentMade,
    PayoutVoided,
    TrophyHandedOver,
)
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import Award, awards_changed, rounds_obstacle
from clinch_service.refusals import Refusal, not_found

NOTHING = Decimal(0)


@dataclass(frozen=True)
class Account:
    """One player's award, beside what they have received."""

    line: PlayerLine
    payments: list[Entry[PaymentMade]]
    handovers: list[Entry[TrophyHandedOver]]
    """Neither list holds what was voided."""

    @classmethod
    def of(cls, ledger: Ledger, line: PlayerLine) -> Self:
        payments, handovers = ledger.payments, ledger.handovers
        return cls(
            line,
            [e for e in payments if e.event.player == line.id and e.version not in ledger.voided],
            [e for e in handovers if e.event.player == line.id and e.version not in ledger.voided],
        )

    @property
    def playing(self) -> bool:
        return self.line.board is not None

    @property
    def paid(self) -> Decimal:
        return sum((payment.event.amount for payment in self.payments), NOTHING)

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
        most = self.line.max_cash
        return NOTHING if most is None else max(self.paid - most, NOTHING)

    @property
    def safe_trophies(self) -> Counter[str]:
        return Counter(() if self.playing else self.line.safe_trophies)

    @property
    def handed_over(self) -> Counter[str]:
        return Counter(handover.event.trophy for handover in self.handovers)

    @property
    def trophies_to_return(self) -> Counter[str]:
        """Those handed over that the player can no longer win."""
        if self.line.max_cash is None:
            return Counter()
        return self.handed_over - Counter((*self.line.trophies, *self.line.possible_trophies))


def _account(ledger: Ledger, report: Report, seen: Report, player_id: int) -> Account:
    """The player's account, provided that their award is still what the director saw."""
    player = ledger.player(player_id)
    if obstacle := rounds_obstacle(ledger):
        raise obstacle
    now, then = ({line.id: line for line in each.players} for each in (report, seen))
    if player.id not in then or Award.of(then[player.id]) != Award.of(now[player.id]):
        raise awards_changed()
    return Account.of(ledger, now[player.id])


def _check_seen(name: str, payouts: Sequence[Entry], version: int | None) -> None:
    """A reason for going beyond what is safe does not cover what another desk has just given."""
    if version is not None and payouts and payouts[-1].version > version:
        who = payouts[-1].who
        raise Refusal("stale", f"{who} has just made an entry for {name} too. Look again.")


class Pay(Record):
    player: PlayerId
    amount: Money
    method: Method = "cash"
    cheque: Name | None = None
    deduction: Money | None = None
    deduction_for: Name | None = None
    reason: Reason | None = None
    version: int | None = None

    @model_validator(mode="after")
    def _something_is_paid(self) -> Self:
        if not self.amount:
            raise InputError("should be more than 0", "amount")
        if self.deduction and self.deduction > self.amount:
            raise InputError("is more than the amount that it comes out of", "deduction")
        return self

    def decide(self, ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        account = _account(ledger, report, seen, self.player)
        if self.amount > account.payable:
            name, payable = account.line.name, f"{account.payable:.2f}"
            if account.playing:
                detail = f"{name} is still playing. Give a reason for paying now."
            else:
                detail = f"{name} can safely be paid {payable} now. Give a reason for paying more."
            if self.reason is None:
                raise Refusal("unsafe", detail, payable=payable)
            _check_seen(name, account.payments, self.version)
        return [PaymentMade(**{name: value for name, value in self if name != "version"})]


class HandOver(Record):
    player: PlayerId
    trophy: Name
    reason: Reason | None = None
    version: int | None = None

    def decide(self, ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        account = _account(ledger, report, seen, self.player)
        name = account.line.name
        if self.trophy not in {prize.trophy for prize in report.prizes}:
            raise InputError(f"{ledger.section.name} has no trophy named {self.trophy}", "trophy")
        if self.trophy not in account.safe_trophies - account.handed_over:
            why = "has had" if self.trophy in account.handed_over else "is not yet sure of"
            detail = f"{name} {why} {self.trophy}. Give a reason for handing it over."
            if self.reason is None:
                raise Refusal("unsafe", detail)
            _check_seen(name, account.handovers, self.version)
        return [TrophyHandedOver(player=self.player, trophy=self.trophy, reason=self.reason)]


class Void(Record):
    reason: Reason

    def payment(self, ledger: Ledger, payment: int) -> Sequence[Event]:
        if all(entry.version != payment for entry in ledger.payments):
            raise not_found("such payment")
        return self._once(ledger, payment)

    def handover(self, ledger: Ledger, handover: int) -> Sequence[Event]:
        if all(entry.version != handover for entry in ledger.handovers):
            raise not_found("such handover")
        return self._once(ledger, handover)

    def _once(self, ledger: Ledger, payout: int) -> Sequence[Event]:
        return [] if payout in ledger.voided else [PayoutVoided(payout=payout, reason=self.reason)]
