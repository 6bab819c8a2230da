"""The awards of one outcome, with enough of the working to explain them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from clinch.awards.awarder import Awarder
from clinch.cash.allocator import CashAllocator, Payment
from clinch.cash.amounts import Amounts
from clinch.cash.prizes import CashPrize
from clinch.section import Prize, Result
from clinch.standings.final import FinalStandings
from clinch.standings.order import NOBODY
from clinch.trophies.assignment import Holders
from clinch.trophies.groups import TrophyGroup, TrophyTier


class Pool(NamedTuple):
    """Prizes that some tied players take together."""

    players: list[int]
    """In tiebreak order, where that counts."""
    prizes: list[CashPrize]
    instead_of: Fraction | None
    """Where the players left a larger tie: what they would average by staying."""


class PaidTie(NamedTuple):
    """What the players on one score, or one of them by rank, got from one allocator."""

    allocator: CashAllocator
    paid: dict[int, Fraction]
    shares: dict[int, Fraction]
    """The same with no limits. The bonus is in them."""
    bonus: int
    pools: list[Pool]

    def is_hort(self, pool: Pool) -> bool:
        return self.allocator.ties == "hort" and len(pool.players) > 1

    def goes_whole(self, pool: Pool) -> bool:
        """Whether it is one prize that its list does not share, among others that may be."""
        rules, first = (
            self.allocator.mixed,
            1 << self.allocator.prizes.in_order.index(pool.prizes[0]),
        )
        return self.allocator.ties == "mixed" and bool(first & rules.whole)

    def left_out(self, pool: Pool) -> list[int]:
        """Those who are eligible for its prizes, and get less or nothing for want of a turn."""
        lists, kinds = sum({1 << each.list for each in pool.prizes}), self.allocator.kinds
        whole = self.shares[pool.players[0]] if self.goes_whole(pool) else 0
        return [
            p for p, x in self.shares.items() if (x < whole or not x) and kinds[p].lists & lists
        ]

    def held(self, pool: Pool) -> list[int]:
        """Those whom rule 32B3 holds below the even share."""
        even = max(self.shares[player] for player in pool.players)
        return [p for p in pool.players if self.shares[p] < even and not self.is_hort(pool)]


class TrophyAssignment(NamedTuple):
    """One tier's trophies, before rulings."""

    group: TrophyGroup
    tier: TrophyTier
    served: frozenset[int]
    """Those who came with a trophy from an earlier tier."""
    holders: dict[Prize, int]
    skipped: dict[Prize, int]
    """Who stands on each skipped place."""


@dataclass
class Awards:
    """Players are given by id."""

    standings: FinalStandings
    cash: dict[int, int]
    """In cents, as paid. Those who get nothing are left out."""
    totals: dict[int, Fraction]
    """Each player's prizes added up, before the last cut to a limit, rounding and rulings."""
    rounded: dict[int, int]
    """In cents, before rulings."""
    ties: list[PaidTie]
    fixed_sums: list[tuple[Prize, int]]
    """Plus-score and special prizes, each with a player who gets it."""
    bonus_on_tie: int | None
    """Who gets the bonus in spite of a tie for first."""
    assignments: list[TrophyAssignment]
    takers: dict[Prize, list[int]] = field(default_factory=dict)
    """Who takes or shares each prize, trophies included. Unawarded prizes are left out."""

    def trophies(self) -> dict[int, list[Prize]]:
        held: dict[int, list[Prize]] = {}
        for prize, players in self.takers.items():
            for player in players if prize.kind == "trophy" else ():
                held.setdefault(player, []).append(prize)
        return held

    def without_trophies(self) -> "Awards":
        takers = {prize: players for prize, players in self.takers.items() if prize.kind == "cash"}
        return replace(self, takers=takers, assignments=[])


def awards_of(
    awarder: Awarder, results: Sequence[Result] = (), playoff: Sequence[int] = ()
) -> Awards:
    """The awards if the open games, in their order, end so. May raise TooTangledError."""
    standings = awarder.standings(results, playoff)
    cash, holders = awarder.cash(standings), awarder.trophies(standings)
    awards = Awards(
        FinalStandings(awarder.section, standings),
        cash={player: cents for player, cents in cash.paid.items() if cents},
        totals={player: total.fraction() for player, total in cash.totals.items()},
        rounded=cash.rounded,
        ties=[_paid_tie(by, each) for by, payments in cash.payments.items() for each in payments],
        fixed_sums=[(prize, player) for prize, player, _ in cash.fixed_sums],
        bonus_on_tie=next(iter(cash.bonus_on_tie), None),
        assignments=[x for group in awarder.trophy_groups for x in _assignments(group, holders)],
    )
    for pool in (pool for tie in awards.ties for pool in tie.pools):
        awards.takers |= {each.prize: pool.players for each in pool.prizes}
    for prize, player in awards.fixed_sums:
        awards.takers.setdefault(prize, []).append(player)
    trophies = awarder.ruled_trophies(holders)
    for prize in holders | trophies:
        if trophies.get(prize, NOBODY) != NOBODY:
            awards.takers[prize] = [trophies[prize]]
    by_score = awarder.by_score(standings, holders)
    awards.takers |= {prize: list(winners) for prize, winners in by_score.items() if winners}
    return awards


def _paid_tie(allocator: CashAllocator, payment: Payment) -> PaidTie:
    payout, natural = payment.payout, payment.payout.natural
    entries = dict(sorted(payment.cells.items(), key=lambda each: each[1]))
    paid, shares = (_fractions(each) for each in (payout.amounts, natural.shares))
    members: dict[int, list[int]] = {}
    pool_of = natural.pools.ravel().tolist()
    for player, entry in entries.items():
        if pool_of[entry]:
            members.setdefault(pool_of[entry], []).append(player)
    left = [
        x for own, stay in natural.leavers for x in zip(own.tolist(), _fractions(stay), strict=True)
    ]
    pools = [
        Pool(
            players,
            allocator.prizes.named(pool),
            next((stay or None for own, stay in reversed(left) if own & pool), None),
        )
        for pool, players in members.items()
    ]
    return PaidTie(
        allocator,
        {player: paid[entry] for player, entry in entries.items()},
        {player: shares[entry] for player, entry in entries.items()},
        int(payout.bonus[0]),
        pools,
    )


def _fractions(amounts: Amounts) -> list[Fraction]:
    return list(map(Fraction, *(table.ravel().tolist() for table in amounts)))


def _assignments(group: TrophyGroup, holders: Holders) -> Iterator[TrophyAssignment]:
    served: frozenset[int] = frozenset()
    for tier in group.tiers:
        filled = [place for place in tier.places if holders[place.prize] != NOBODY]
        won = {prize: holders[prize] for prize, trophy in filled if trophy}
        skipped = {prize: holders[prize] for prize, trophy in filled if not trophy}
        yield TrophyAssignment(group, tier, served, won, skipped)
        served = served.union(won.values())
