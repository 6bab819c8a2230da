"""Paying cash prizes from the top score down, under the section's tie rule, limits and bonus."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import numpy as np

from clinch.arrays import (
    Array,
    PerOutcome,
    distinct,
    highest,
    integer_type,
    look_up,
    slices,
    stacked,
    total,
    unstacked,
    where,
)
from clinch.cash.amounts import Amounts
from clinch.cash.fund import Fund
from clinch.cash.in_order import settle_hort, settle_rank
from clinch.cash.limits import FloatDown, over_limit, with_columns, within_the_tie
from clinch.cash.mixed import MixedRules, settle_mixed
from clinch.cash.pool import settle_pooled
from clinch.cash.prizes import CashPrizes, union_of
from clinch.cash.ties import RemainingPrizes, Settlement, Ties
from clinch.masks import union
from clinch.section import Player, PrizeList, Section
from clinch.standings.order import NOBODY, Standings, score_groups

_TIE_RULES = {"pool": settle_pooled, "rank": settle_rank, "hort": settle_hort}
_UNRATED = 10**5
"""Not a rating of 0: an unrated player is the last to count as the lowest rated."""
_CELLS_AT_ONCE = 100_000
"""Of entries times ties. More would leave the processor's cache, and the budget unwatched."""

Spend = Callable[[int], None]
"""Is told the steps that some work will take, and may raise to stop it."""


class Kind(NamedTuple):
    """All that cash knows of a player."""

    lists: int
    """Those that admit them, as a mask."""
    limit: int
    """In the fund's units; 0 if they have none that can bind."""


class Payout(NamedTuple):
    amounts: Amounts
    """What each player of each entry is paid."""
    natural: Settlement
    """The same ties with no limits. The bonus is in its shares."""
    bonus: Array
    remaining: RemainingPrizes


class Payment(NamedTuple):
    """One score, or one player's turn on it, in every outcome."""

    payout: Payout
    cells: Mapping[int, PerOutcome]
    """For each player, their cell in the payout's flattened tables; NOBODY where they have none."""


class CashAllocator:
    def __init__(
        self, lists: Iterable[PrizeList], section: Section, fund: Fund, players: Sequence[Player]
    ) -> None:
        """Only the lists under the one-prize rule, perhaps none, come with the bonus."""
        self.prizes = prizes = CashPrizes(lists, fund, len(players))
        self.upset = prizes.lists[0].upset if prizes.lists else None
        self.bonus = 0 if any(each.on_top for each in prizes.lists) else fund.bonus
        self.ties, self.mixed = _tie_rule(section, prizes, fund)
        self.float_down = section.rules.excess == "float_down"
        self._settle = partial(_TIE_RULES.get(self.ties, partial(settle_mixed, self.mixed)), prizes)
        self.kinds = {each.id: self._kind(section, fund, each) for each in players}
        self._ratings = {p.id: _UNRATED if p.rating is None else p.rating for p in players}
        self.limited = prizes.of_lists(union(k.lists for k in self.kinds.values() if k.limit))
        """The prizes that are open to somebody with a limit."""

    def _kind(self, section: Section, fund: Fund, player: Player) -> Kind:
        lists, limit = self.prizes.admitting(player), section.limit_of(player)
        if limit is None:
            return Kind(lists, 0)
        # No share is larger than the best single prize open to the player.
        best = next((each.amount for each in self.prizes.in_order if lists >> each.list & 1), 0)
        return Kind(lists, units if (units := fund.units(limit)) < best + self.bonus else 0)

    def remaining(self, rows: Sequence[Sequence[int]]) -> RemainingPrizes:
        """From the fields of each, as numbers."""
        left, without, *money = zip(*rows, strict=True)
        arrays: list[Array] = [np.array(each, integer_type(max(each))) for each in money]
        return RemainingPrizes(self.prizes.masks(left), self.prizes.masks(without), *arrays)

    @property
    def at_the_start(self) -> tuple[int, ...]:
        return self.prizes.all, self.prizes.all, 0, 1, self.bonus

    def counted(self, kinds: Sequence[Kind], counts: Array) -> Ties:
        """Ties with so many players of each kind."""
        open_to = self.prizes.masks([self.prizes.of_lists(kind.lists) for kind in kinds])
        limits: Array = np.array([kind.limit for kind in kinds], integer_type(self.prizes.room))
        return Ties(open_to[:, None], limits[:, None], counts)

    def lined_up(self, kinds: Sequence[Kind], lines: Array) -> Ties:
        """Ties in tiebreak order. Each player is an index into `kinds`, or NOBODY past the end."""
        open_to, limits, *_ = self.counted(kinds, lines)
        return Ties(open_to[lines, 0], limits[lines, 0], (lines != NOBODY).astype(int))

    def _one_each(self, kind_of: Mapping[int, Kind], turns: Array) -> Ties:
        """Ties with an entry for each player, from their turns in tiebreak order."""
        ratings = np.array([self._ratings[player] for player in kind_of])[:, None]
        ties = self.counted(list(kind_of.values()), (turns != NOBODY).astype(int))
        return ties._replace(turns=np.array([turns, ratings * len(turns) + turns]))

    def pay_down(
        self, standings: Standings, scores: Mapping[int, PerOutcome], floor: float, spend: Spend
    ) -> Iterator[Payment]:
        """Pays every score from the top down to `floor`, each distinct tie once."""
        remaining, which = self.remaining([self.at_the_start]), 0
        for score, players in score_groups(scores).items():
            lists = self.prizes.lists_of(int(union_of(remaining.within_reach)))
            # While the bonus is to be won, anybody can spoil it by tying for first.
            bonus = remaining.bonus.any()
            if score < floor or not (lists or bonus):
                return
            here = {p: scores[p] == score for p in players if bonus or self.kinds[p].lists & lists}
            if not here:
                continue
            kind_of = {p: Kind(self.kinds[p].lists & lists, self.kinds[p].limit) for p in here}
            tied = total(here.values()) > 1 if bonus else False
            for turn in self._turns(standings, here, kind_of):
                table, shape = stacked([which, tied, *turn.rows])
                spend(table.size // 4)
                chosen, like = distinct(table)
                table, tie = table[:, chosen], unstacked(like, shape)
                ties = turn.ties(table[2:])
                payout = self.pay(remaining.only(table[0]), ties, table[1] > 0, spend)
                cells = {
                    player: where(entry == NOBODY, NOBODY, entry * len(chosen) + tie)
                    for player, entry in turn.entries.items()
                }
                yield Payment(payout, cells)
                chosen, like = distinct(*payout.remaining)
                remaining, which = payout.remaining.only(chosen), look_up(like, tie)
                if not (remaining.within_reach.any() or remaining.bonus.any()):
                    return

    def _turns(
        self, standings: Standings, here: Mapping[int, PerOutcome], kind_of: Mapping[int, Kind]
    ) -> Iterator["_Turn"]:
        """A score is paid as a whole; but by rank, one player after another."""
        kinds = sorted(set(kind_of.values()))
        entry_of = {player: kinds.index(kind) for player, kind in kind_of.items()}
        if self.ties == "pool":
            rows = [total(here[p] for p in here if kind_of[p] == kind) for kind in kinds]
            entries = {player: where(here[player], entry_of[player], NOBODY) for player in here}
            yield _Turn(rows, partial(self.counted, kinds), entries)
            return
        players, line = list(here), standings.line(here)
        if self.ties == "mixed":
            entries = {player: where(here[player], n, NOBODY) for n, player in enumerate(here)}
            yield _Turn(list(line.turns.values()), partial(self._one_each, kind_of), entries)
            return
        kind_at = np.array([*entry_of.values(), NOBODY])
        rows = [look_up(kind_at, index) for index in line.players]
        if self.ties == "hort":
            yield _Turn(rows, partial(self.lined_up, kinds), line.turns)
            return
        for row, index in zip(rows, line.players, strict=True):
            ever = np.flatnonzero(np.bincount(np.ravel(index) + 1)[1:]).tolist()
            entries = {players[n]: where(index == n, 0, NOBODY) for n in ever}
            yield _Turn([row], partial(self.lined_up, kinds), entries)

    def pay(self, remaining: RemainingPrizes, ties: Ties, tied: Array, spend: Spend) -> Payout:
        """Pays each tie from what remains for it. `tied` says whether its score is shared."""
        payouts = []
        for run in slices(len(tied), _CELLS_AT_ONCE / len(ties.counts)):
            some = ties.only(run)
            spend(300 + 4 * some.counts.size)
            payouts.append(self._pay(remaining.only(run), some, tied[run]))
        if len(payouts) == 1:
            return payouts[0]
        amounts, naturals, bonuses, remainings = zip(*payouts, strict=True)
        shares, pools, _ = zip(*naturals, strict=True)
        return Payout(
            Amounts(*_joined(amounts)),
            Settlement(Amounts(*_joined(shares)), np.hstack(pools)),
            np.hstack(bonuses),
            RemainingPrizes(*_joined(remainings)),
        )

    def _pay(self, before: RemainingPrizes, ties: Ties, tied: Array) -> Payout:
        natural = self._settle(ties, before.left)
        anyone = ties.counts.any(0)
        bonus = before.bonus * (anyone & ~tied)
        if highest(bonus):
            natural = natural._replace(shares=natural.shares.plus(Amounts(bonus * ties.counts)))
        left = before.left & ~union_of(natural.pools)
        nothing = np.zeros(len(left), np.int64)
        after = RemainingPrizes(left, left, nothing, nothing + 1, before.bonus * ~anyone)
        amounts = natural.shares
        if not (self.limited or self.bonus):
            return Payout(amounts, natural, bonus, after)

        at = np.flatnonzero(over_limit(ties, *amounts).any(0) | before.floats)
        if len(at):
            ties, before = ties.only(at), before.only(at)
            shares = Amounts(*(table[:, at] for table in amounts))
            if self.float_down:
                capped = FloatDown(self.prizes, self._settle, ties, shares, before).paid()
                paid = Amounts(*capped[:2])
                traces = (
                    with_columns(x, at, y) for x, y in zip(after[1:4], capped[2:], strict=True)
                )
                after = self.without_idle_traces(
                    RemainingPrizes._make([left, *traces, after.bonus])
                )
            else:
                paid = within_the_tie(self.prizes, ties, before.left, shares)
            amounts = Amounts(*(with_columns(x, at, y) for x, y in zip(amounts, paid, strict=True)))
        return Payout(amounts, natural, bonus, after)

    def without_idle_traces(self, remaining: RemainingPrizes) -> RemainingPrizes:
        """Forgets what limits have done, where it can no longer come to any money."""
        left, without, withheld, parts, bonus = remaining
        owed = (withheld != 0) & (left != without)
        counts = owed | (left != 0) & (remaining.within_reach & self.limited != 0)
        without, parts = np.where(counts, without, left), np.where(counts, parts, 1)
        return RemainingPrizes(left, without, withheld * counts, parts, bonus)


class _Turn(NamedTuple):
    """Players who are paid together, in every outcome."""

    rows: Sequence[PerOutcome]
    """The figures that tell one such tie from another."""
    ties: Callable[[Array], Ties]
    """Makes the ties from a table of those figures."""
    entries: Mapping[int, PerOutcome]
    """Each player's entry; NOBODY where they are not among them."""


def _tie_rule(section: Section, prizes: CashPrizes, fund: Fund) -> tuple[str, MixedRules]:
    """The one rule that the lists have, or else "mixed"."""
    rules = [section.ties_of(each) for each in prizes.lists]
    whole, by_rating = (
        prizes.of_lists(sum(1 << index for index, rule in enumerate(rules) if rule in among))
        for among in (("rank", "hort", "lowest_rated"), ("lowest_rated",))
    )
    # Upsets have no order within a tie to choose fewer players by.
    upsets = any(each.upset for each in prizes.lists)
    least = 0 if upsets else fund.units(section.rules.least_share or Decimal(0))
    mixed = MixedRules(whole, by_rating, least)
    places = [rule for each, rule in zip(prizes.lists, rules, strict=True) if each.is_place]
    if "hort" in places or set(rules) == {"hort"}:
        return "hort", mixed
    if not rules or not (whole or least):
        return "pool", mixed
    return "mixed" if by_rating or whole != prizes.all else "rank", mixed


def _joined(parts: Iterable[Iterable[Array]]) -> Iterator[Array]:
    return map(np.hstack, zip(*parts, strict=True))


def cash_allocators(section: Section, fund: Fund, players: Sequence[Player]) -> list[CashAllocator]:
    """First the lists under the one-prize rule (perhaps none), then each other list by itself."""
    shared = [each for each in section.prizes if not each.on_top]
    apart = [
        [each]
        for each in section.prizes
        if each.on_top and any(fund.amounts[each.name]) and (each.by_standing or each.upset)
    ]
    return [CashAllocator(lists, section, fund, players) for lists in (shared, *apart)]
