"""The arithmetic of one pool, in sentences that a director can show to a doubting player."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from clinch.awards.working import PaidTie, Pool
from clinch.report.words import Words, counted, listed, ordinal


class PoolWorking:
    def __init__(self, words: Words, tie: PaidTie, pool: Pool, standing: str) -> None:
        """`standing` is what the players are tied on, such as "4½ points"."""
        self._words = words
        self._tie = tie
        self._pool = pool
        self._standing = standing
        self.prizes = [each.prize for each in pool.prizes]
        self.ways = len(pool.players)
        self.held = set(tie.held(pool))
        self._held_to = Counter(sorted(tie.shares[player] for player in self.held))
        self._is_hort = tie.is_hort(pool)
        self._total = sum(each.amount for each in pool.prizes)
        self._opening = [*self._pooled(), *self._separation()]

    @cached_property
    def summary(self) -> str:
        labels = self._words.labels(self.prizes)
        if self._is_hort:
            return f"{labels}, shared {self.ways} ways by the Hort system"
        if self.ways == 1:
            return labels
        return f"{labels}, {'pooled and ' if len(self.prizes) > 1 else ''}split {self.ways} ways"

    def sentences(self, player: int) -> Iterator[str]:
        yield from self._opening
        if self._is_hort:
            yield self._hort(player)
        elif self.held:
            yield from self._caps(player)
        elif self.ways > 1:
            yield f"{self._words.cash(self._total)} ÷ {self.ways} = {self._share(player)} each."

    def _pooled(self) -> Iterator[str]:
        words = self._words
        prizes = " + ".join(map(words.worth, self.prizes))
        if len(self.prizes) > 1:
            prizes += f" = {words.cash(self._total)}"
        tied = f"{self.ways} {words.entrant}s with {self._standing}"
        if self.ways == 1:
            yield f"With {self._standing}, the best prize still open is {prizes}."
        elif len(self.prizes) == 1:
            yield f"{tied} share {prizes}, the one prize open."
        else:
            yield (
                f"{tied} share the best prizes that they can "
                f"take at one each: {prizes}" + ("." if self._is_hort else " (rule 32B2).")
            )

    def _share(self, player: int) -> str:
        return self._words.cash(self._tie.shares[player] - self._tie.bonus)

    def _separation(self) -> Iterator[str]:
        words, pool = self._words, self._pool
        if pool.instead_of is not None:
            yield (
                "Prizes that others in the tie do not share are settled apart, because staying "
                f"in would pay less: {words.cash(pool.instead_of)} each on average."
            )
            return
        pools = self._tie.pools
        if apart := [each.prize for p in pools if p.instead_of is not None for each in p.prizes]:
            yield (
                f"Others in the tie took {words.labels(apart)} apart, "
                "because that pays them more than staying in would."
            )

    def _caps(self, player: int) -> Iterator[str]:
        words, held = self._words, self._held_to
        caps = [f"{counted(count, 'player')} to {words.cash(cap)}" for cap, count in held.items()]
        yield (
            f"An even split would be {words.cash(Fraction(self._total, self.ways))}, but nobody "
            "may get more than the best single prize open to them (rule 32B3). "
            f"That holds {listed(caps)}."
        )
        if player in self.held:
            yield f"This player is held to {self._share(player)}."
        else:
            rest = words.cash(self._total - sum(cap * count for cap, count in held.items()))
            others = self.ways - sum(held.values())
            yield f"The rest is shared evenly: {rest} ÷ {others} = {self._share(player)}."

    def _hort(self, player: int) -> str:
        words, prizes = self._words, self._pool.prizes
        position = self._pool.players.index(player)
        own = prizes[position].amount if position < len(prizes) else 0
        return (
            f"The Hort system pays the {ordinal(position + 1)} of them on tiebreaks half of that "
            f"place's prize and an even share of the other halves: {words.cash(own)} ÷ 2 + "
            f"{words.cash(Fraction(self._total, 2))} ÷ {self.ways} = {self._share(player)}."
        )
