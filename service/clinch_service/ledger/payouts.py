"""The payout desk's commands: what may be paid, refunded, handed over or voided."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from clinch import InputError
from clinch.money import decimals, in_full
from clinch.report import Report
from clinch.section.record import Record
from clinch.section.values import Money, Name, PlayerId, Reason
from clinch_service.ledger.accounts import Account, Books, accounts, misplaced_trophies
from clinch_service.ledger.events import (
    Entry,
    Event,
    Method,
    PaymentMade,
    PayoutVoided,
    RefundMade,
    TrophyHandedOver,
)
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import Award, awards_changed, rounds_obstacle
from clinch_service.refusals import Refusal, not_found


def _more_than_nothing(amount: Decimal) -> Decimal:
    if not amount:
        raise InputError("should be more than 0")
    return amount


_Amount = Annotated[Money, AfterValidator(_more_than_nothing)]


def _account(ledger: Ledger, report: Report, seen: Report, player_id: int) -> Account:
    """The player's account, provided that their award is still what the director saw."""
    player = ledger.player(player_id)
    if obstacle := rounds_obstacle(ledger):
        raise obstacle
    now, then = ({line.id: line for line in each.players} for each in (report, seen))
    listed = player.id in then and player.id in now
    if not listed or Award.of(then[player.id]) != Award.of(now[player.id]):
        raise awards_changed()
    return Books(ledger, report).account(now[player.id])


def _check_seen(name: str, payouts: Sequence[Entry], version: int | None) -> None:
    """A reason for going beyond what is safe does not cover what another desk has just given."""
    if version is not None and payouts and payouts[-1].version > version:
        who = payouts[-1].who
        raise Refusal("stale", f"{who} has just made an entry for {name} too. Look again.")


def _check_coins(currency: str | None, **amounts: Decimal | None) -> None:
    for place, amount in amounts.items():
        if amount and amount % 1 and not decimals(currency):
            raise InputError(f"should be a whole amount, as {currency} has no fractions", place)


class Pay(Record):
    player: PlayerId
    amount: _Amount
    method: Method = "cash"
    cheque: Name | None = None
    deduction: Money | None = None
    deduction_for: Name | None = None
    reason: Reason | None = None
    version: int | None = None

    @model_validator(mode="after")
    def _deduction_fits(self) -> Self:
        if self.deduction and self.deduction > self.amount:
            raise InputError("is more than the amount that it comes out of", "deduction")
        return self

    def decide(self, ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        _check_coins(report.currency, amount=self.amount, deduction=self.deduction)
        account = _account(ledger, report, seen, self.player)
        if self.amount > account.payable:
            name, payable = account.line.name, f"{account.payable:.2f}"
            if account.playing:
                detail = f"{name} is still playing. Give a reason for paying now."
            else:
                safe = in_full(account.payable, report.currency) if report.currency else payable
                detail = f"{name} can safely be paid {safe} now. Give a reason for paying more."
            if self.reason is None:
                raise Refusal("unsafe", detail, payable=payable)
            _check_seen(name, account.payments, self.version)
        return [PaymentMade(**{name: value for name, value in self if name != "version"})]


class Refund(Record):
    player: PlayerId
    amount: _Amount
    method: Method = "cash"
    cheque: Name | None = None
    reason: Reason | None = None
    version: int | None = None

    def decide(self, ledger: Ledger) -> Sequence[Event]:
        name, books = ledger.player(self.player).name, Books(ledger)
        _check_seen(name, books.standing(books.refunds, self.player), self.version)
        if self.amount > (paid := books.paid_to(self.player)):
            told = in_full(paid, ledger.currency)
            raise InputError(f"is more than the {told} that {name} has been paid", "amount")
        if self.amount != paid:
            _check_coins(ledger.currency, amount=self.amount)
        return [RefundMade(**{name: value for name, value in self if name != "version"})]


class HandOver(Record):
    player: PlayerId
    trophy: Name
    takes_back: int | None = None
    """An earlier handover of this trophy, which is voided because the trophy has come back."""
    reason: Reason | None = None
    version: int | None = None

    def decide(self, ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        account = _account(ledger, report, seen, self.player)
        name = account.line.name
        if self.trophy not in {prize.trophy for prize in report.prizes}:
            raise InputError(f"{ledger.section.name} has no trophy named {self.trophy}", "trophy")
        if self.trophy not in account.trophies_due:
            why = "has had" if self.trophy in account.handed_over else "is not yet sure of"
            detail = f"{name} {why} {self.trophy}. Give a reason for handing it over."
            if self.reason is None:
                raise Refusal("unsafe", detail)
            _check_seen(name, account.handovers, self.version)
        handed = TrophyHandedOver(player=self.player, trophy=self.trophy, reason=self.reason)
        if self.takes_back is None:
            return [handed]
        if all(each.version != self.takes_back for each in self._elsewhere(ledger, report)):
            raise Refusal("stale", f"The entries for {self.trophy} have changed. Look again.")
        return [PayoutVoided(payout=self.takes_back, reason=f"Given back, for {name}"), handed]

    def warnings(self, ledger: Ledger, report: Report) -> list[str]:
        return [
            f"{self.trophy} was handed to {ledger.names[entry.event.player]} before, and has not "
            "been recorded as given back."
            for entry in self._elsewhere(ledger, report)
            if self.takes_back is None
        ]

    def _elsewhere(self, ledger: Ledger, report: Report) -> list[Entry[TrophyHandedOver]]:
        return [
            entry
            for entry in misplaced_trophies(report, accounts(ledger, report))
            if entry.event.trophy == self.trophy and entry.event.player != self.player
        ]


class HandOverAll(Record):
    """An award by score, to everyone who can collect it now and could when the director looked."""

    trophy: Name
    version: int | None = None

    def decide(self, ledger: Ledger, report: Report, seen: Report) -> Sequence[Event]:
        if obstacle := rounds_obstacle(ledger):
            raise obstacle
        if self.trophy not in {prize.trophy for prize in report.prizes if prize.by_score}:
            raise InputError(f"{report.name} has no award by score named {self.trophy}", "trophy")
        then = {each.line.id for each in accounts(ledger, seen) if self.trophy in each.trophies_due}
        return [
            TrophyHandedOver(player=each.line.id, trophy=self.trophy)
            for each in accounts(ledger, report)
            if each.line.id in then and self.trophy in each.trophies_due
        ]


class Void(Record):
    reason: Reason

    def payment(self, ledger: Ledger, payment: int) -> Sequence[Event]:
        voided = self._once(ledger, ledger.payments, payment, "payment")
        made = next(entry.event for entry in ledger.payments if entry.version == payment)
        if voided and made.amount > Books(ledger).paid_to(made.player):
            name = ledger.player(made.player).name
            raise Refusal("in_use", f"{name} has refunded some of it. Void that refund first.")
        return voided

    def refund(self, ledger: Ledger, refund: int) -> Sequence[Event]:
        return self._once(ledger, ledger.refunds, refund, "refund")

    def handover(self, ledger: Ledger, handover: int) -> Sequence[Event]:
        return self._once(ledger, ledger.handovers, handover, "handover")

    def _once(
        self, ledger: Ledger, entries: Sequence[Entry], payout: int, noun: str
    ) -> Sequence[Event]:
        if all(entry.version != payout for entry in entries):
            raise not_found(f"such {noun}")
        return [] if payout in ledger.voided else [PayoutVoided(payout=payout, reason=self.reason)]
