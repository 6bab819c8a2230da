"""Paying one purse from the top score down, under the section's tie policy and limits."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from clinch.cash.fund import Fund
from clinch.cash.hort import settle_hort
from clinch.cash.limits import Carry, Payout, pay_group
from clinch.cash.pool import Pooling
from clinch.cash.purse import Purse
from clinch.section import Player, PrizeList, Section

Profile = tuple[int, int]
"""All that the purse knows of a player: their kind, and their limit (0 for none)."""


class Payment(NamedTuple):
    """What one group of tied players was paid from one purse."""

    purse: Purse
    entries: Sequence[Sequence[int]]
    """The players behind each entry of the payout."""
    payout: Payout
    bonus: int


class Payroll:
    def __init__(
        self, lists: Iterable[PrizeList], section: Section, fund: Fund, players: Sequence[Player]
    ) -> None:
        self.purse = Purse(lists, fund)
        self.upset = self.purse.lists[0].upset if self.purse.lists else None
        # Tiebreaks say nothing about upsets, so equal upsets always share.
        self.ties = "pool" if self.upset else section.rules.ties
        self.float_down = section.rules.excess == "float_down"
        self.profiles: Mapping[int, Profile] = {
            player.id: (self.purse.kind_of(player), _limit(section, fund, player))
            for player in players
        }
        self.pooling = Pooling(self.purse)
        self._settle = (
            partial(settle_hort, self.purse) if self.ties == "hort" else self.pooling.settle
        )
        self._payouts: dict[object, Payout] = {}

    def pay(self, carry: Carry, tied: Sequence[int], bonus: int = 0) -> list[Payment]:
        """Pay one score group. Unless ties are pooled, it must come in tiebreak order."""
        if self.ties == "pool":
            alike: dict[Profile, list[int]] = {}
            for player in tied:
                alike.setdefault(self.profiles[player], []).append(player)
            return [self._pay(carry, [alike[profile] for profile in sorted(alike)], bonus)]
        if self.ties == "hort":
            return [self._pay(carry, [[player] for player in tied], bonus)]
        payments = []
        for player in tied:
            payments.append(self._pay(carry, [[player]], bonus))
            carry = payments[-1].payout.carry
        return payments

    def payout(self, carry: Carry, counts: tuple[tuple[Profile, int], ...], bonus: int) -> Payout:
        """What so many tied players of each profile are paid. The answers are remembered."""
        key = (carry.key, counts, bonus)
        if key not in self._payouts:
            self._payouts[key] = pay_group(
                self._settle,
                self.purse,
                carry,
                [(kind, count) for (kind, _), count in counts],
                [limit or None for (_, limit), _ in counts],
                float_down=self.float_down,
                bonus=bonus,
            )
        return self._payouts[key]

    def _pay(self, carry: Carry, entries: Sequence[Sequence[int]], bonus: int) -> Payment:
        counts = tuple([(self.profiles[players[0]], len(players)) for players in entries])
        return Payment(self.purse, entries, self.payout(carry, counts, bonus), bonus)


def payrolls(section: Section, fund: Fund, players: Sequence[Player]) -> list[Payroll]:
    """First the lists under the one-prize rule (perhaps none), then each other list by itself."""
    shared = [each for each in section.prizes if not each.on_top]
    apart = [
        [each]
        for each in section.prizes
        if each.on_top and any(fund.amounts[each.name]) and (each.by_standing or each.upset)
    ]
    return [Payroll(lists, section, fund, players) for lists in (shared, *apart)]


def _limit(section: Section, fund: Fund, player: Player) -> int:
    limit = section.limit_of(player)
    return 0 if limit is None else fund.units(limit)
