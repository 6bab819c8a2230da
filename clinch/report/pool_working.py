"""The arithmetic of one pool, in sentences that a director can show to a doubting player."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from clinch.cash.payroll import Payment
from clinch.cash.purse import Pool
from clinch.report.words import Words, counted, listed, ordinal


class PoolWorking:
    def __init__(self, words: Words, payment: Payment, pool: Pool, standing: str) -> None:
        """`standing` is what the players are tied on, such as "4½ points"."""
        self._words = words
        self._payment = payment
        self._pool = pool
        self._standing = standing
        self.prizes = [item.prize for item in pool.items]
        self.ways = self._count(pool.members)
        self._total = sum(item.amount for item in pool.items)
        self._opening = [*self._pooled(), *self._separation()]

    @cached_property
    def summary(self) -> str:
        labels = self._words.labels(self.prizes)
        if self._pool.hort:
            return f"{labels}, shared {self.ways} ways by the Hort system"
        if self.ways == 1:
            return labels
        return f"{labels}, {'pooled and ' if len(self.prizes) > 1 else ''}split {self.ways} ways"

    def sentences(self, entry: int) -> Iterator[str]:
        yield from self._opening
        if self._pool.hort:
            yield self._hort(entry)
        elif self._pool.held:
            yield from self._caps(entry)
        elif self.ways > 1:
            yield f"{self._words.cash(self._total)} ÷ {self.ways} = {self._share(entry)} each."

    def _pooled(self) -> Iterator[str]:
        words, pool = self._words, self._pool
        prizes = " + ".join(map(words.worth, self.prizes))
        if len(self.prizes) > 1:
            prizes += f" = {words.cash(self._total)}"
        if self.ways == 1:
            yield f"With {self._standing}, the best prize still open is {prizes}."
        elif len(self.prizes) == 1:
            yield f"{self.ways} players with {self._standing} share {prizes}, the one prize open."
        else:
            yield (
                f"{self.ways} players with {self._standing} share the best prizes that they can "
                f"take at one each: {prizes}" + ("." if pool.hort else " (rule 32B2).")
            )

    def _count(self, entries: tuple[int, ...]) -> int:
        return sum(len(self._payment.entries[entry]) for entry in entries)

    def _share(self, entry: int) -> str:
        return self._words.cash(self._payment.payout.natural.shares[entry] - self._payment.bonus)

    def _separation(self) -> Iterator[str]:
        words, pool = self._words, self._pool
        if pool.instead_of is not None:
            yield (
                "Prizes that others in the tie do not share are settled apart, because staying "
                f"in would pay less: {words.cash(pool.instead_of)} each on average."
            )
            return
        pools = self._payment.payout.natural.pools
        if apart := [item.prize for p in pools if p.instead_of is not None for item in p.items]:
            yield (
                f"Others in the tie took {words.labels(apart)} apart, "
                "because that pays them more than staying in would."
            )

    def _caps(self, entry: int) -> Iterator[str]:
        words, pool, shares = self._words, self._pool, self._payment.payout.natural.shares
        held: dict[Fraction, int] = {}
        for each in pool.held:
            held[shares[each]] = held.get(shares[each], 0) + self._count((each,))
        caps = [f"{counted(count, 'player')} to {words.cash(cap)}" for cap, count in held.items()]
        yield (
            f"An even split would be {words.cash(Fraction(self._total, self.ways))}, but nobody "
            "may get more than the best single prize open to them (rule 32B3). "
            f"That holds {listed(caps)}."
        )
        if entry in pool.held:
            yield f"This player is held to {self._share(entry)}."
        else:
            rest = words.cash(self._total - sum(cap * count for cap, count in held.items()))
            others = self.ways - sum(held.values())
            yield f"The rest is shared evenly: {rest} ÷ {others} = {self._share(entry)}."

    def _hort(self, entry: int) -> str:
        words, items = self._words, self._pool.items
        position = self._pool.members.index(entry)
        own = items[position].amount if position < len(items) else 0
        return (
            f"The Hort system pays the {ordinal(position + 1)} of them on tiebreaks half of that "
            f"place's prize and an even share of the other halves: {words.cash(own)} ÷ 2 + "
            f"{words.cash(Fraction(self._total, 2))} ÷ {self.ways} = {self._share(entry)}."
        )
