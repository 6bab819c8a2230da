"""The rules in their order. They take one outcome of the open games, or many at once."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from clinch.arrays import PerOutcome, highest, look_up, maximum, product, total, values_of, where
from clinch.awards.odds import Odds, odds_of
from clinch.cash.allocator import CashAllocator, Payment, Spend, cash_allocators
from clinch.cash.amounts import Amounts
from clinch.cash.fund import Fund
from clinch.cash.rounding import Rounding
from clinch.section import Prize, PrizeList, PrizeRuling, Result, Section
from clinch.section.progress import Stage, progress
from clinch.section.tiebreak_names import OFFICIAL
from clinch.section.values import to_halves
from clinch.standings.crosstable import Crosstable, Results
from clinch.standings.order import NOBODY, Figures, Standings
from clinch.standings.tiebreaks import METHODS
from clinch.trophies.assignment import Holders, assign, holding
from clinch.trophies.by_score import score_awards, won_by_score
from clinch.trophies.groups import trophy_groups

_NO_SCORE = 10**6


class PlusScore(NamedTuple):
    prize: Prize
    score: int
    prize_list: PrizeList


@dataclass
class Cash:
    """Players are given by id. Those who get nothing in any outcome may be left out."""

    paid: Figures = field(default_factory=dict)
    """In cents."""
    rounded: Figures = field(default_factory=dict)
    """The same, before rulings."""
    totals: dict[int, Amounts] = field(default_factory=dict)
    """Each player's prizes added up, before the last cut to a limit, rounding and rulings."""
    pools: dict[CashAllocator, Figures] = field(default_factory=dict)
    """The prizes that each player takes or shares."""
    payments: dict[CashAllocator, list[Payment]] = field(default_factory=dict)
    fixed_sums: list[tuple[Prize, int, PerOutcome]] = field(default_factory=list)
    """Plus-score and special prizes: the prize, the player, and whether they get it."""
    bonus_on_tie: Figures = field(default_factory=dict)
    """Whether each player gets the bonus in spite of a tie for first."""

    def add(self, player: int, amounts: Amounts) -> None:
        self.totals[player] = (
            self.totals[player].plus(amounts) if player in self.totals else amounts
        )


class Awarder:
    """Does once the work that is the same however the section's open games end."""

    entrant = "player"
    """What those who win are called."""

    def __init__(self, section: Section) -> None:
        self.section = section = section.as_awarded()
        self.open_games = section.open_games
        self.players = {player.id: player for player in section.players if section.may_win(player)}
        """Those who may win. Nobody else is in the standings."""
        present = list(self.players.values())
        self.fund = Fund(section)
        self.rounding = Rounding(section, self.fund)
        self.allocators = cash_allocators(section, self.fund, present)
        self.trophy_groups = trophy_groups(section, present)
        self.score_awards = {award.prize: award for award in score_awards(section, present)}
        self.stacking_awards = frozenset(x.prize for x in self.score_awards.values() if x.stacks)
        """The awards by score that a player gets beside any trophy."""
        self.bonus_on_tie = self.fund.bonus * section.rules.bonus_on_tie
        self.fixed_scores = {
            player.id: to_halves(player.prize_score)
            for player in present
            if player.prize_score is not None
        }
        so_far = section.scores()
        self.scores = {player: so_far[player] for player in self.players} | self.fixed_scores
        """Prize scores in half points, before the open games."""
        self.prizes = [prize for each in section.prizes for prize in self._prizes_of(each)]
        """Each advertised amount and each trophy."""
        self.given = self._given_by_ruling()
        """The prizes that the director gave to a player, or to nobody."""
        self.plus_scores = [
            PlusScore(Prize(each.name, rank, "cash"), to_halves(each.on_scores[rank - 1]), each)
            for each in section.prizes
            if each.on_scores
            for rank, amount in enumerate(self.fund.amounts[each.name], 1)
            if amount
        ]

    @property
    def stage(self) -> Stage:
        return progress(self.section).stage

    @cached_property
    def crosstable(self) -> Crosstable:
        return Crosstable(self.section)

    @cached_property
    def odds(self) -> list[Odds] | None:
        """Of each open game, where the director has turned estimates on."""
        return odds_of(self.section)

    @property
    def cash_by_tiebreak(self) -> bool:
        by_order = any(allocator.ties != "pool" for allocator in self.allocators)
        return by_order or self.rounding.odd_units_by_tiebreak or self.bonus_on_tie > 0

    @property
    def orders_ties(self) -> bool:
        """Whether the order within a score can decide an award."""
        return self.cash_by_tiebreak or bool(self.trophy_groups or self.section.rules.playoff)

    @cached_property
    def reads_the_games(self) -> bool:
        """Whether anything but the final scores can decide an award."""
        return self.orders_ties or any(each.upset for each in self.section.prizes)

    @cached_property
    def reads_ratings(self) -> bool:
        """Whether a rating can decide an award otherwise than by the lists that it opens."""
        names = self.section.tiebreaks
        lowest = any(allocator.mixed.by_rating for allocator in self.allocators)
        by_rating = lowest or not names or any(METHODS[name].by_rating for name in names)
        return (self.reads_the_games and by_rating) or any(x.upset for x in self.section.prizes)

    @property
    def awaits_ranking(self) -> bool:
        """Whether the order within a score is the pairing program's to give, and so may be any."""
        return bool(self.open_games) and OFFICIAL in self.section.tiebreaks

    @property
    def tiebreaks_lack(self) -> str | None:
        """What the section's tiebreaks need and it does not have, in words."""
        section = self.section
        if OFFICIAL in section.tiebreaks:
            if not self.crosstable.official_ranks:
                return "the pairing program's final ranking of these results"
            ranks = self.crosstable.official_ranks
            if section.tiebreaks[0] == OFFICIAL and len(set(ranks.values())) == len(ranks):
                return None
        if section.tiebreaks and not self.crosstable.is_whole:
            return "the games of every round"
        by_colour = any(METHODS[name].by_colour for name in section.tiebreaks)
        if by_colour and not all(game.colours for game in section.games):
            return "the colours of every game"
        return None

    def amount_of(self, prize: Prize) -> int:
        """A cash prize in the fund's units."""
        return self.fund.amounts[prize.list][prize.rank - 1]

    def gain(self, player: int, halves: PerOutcome) -> PerOutcome:
        """What half points from an open game add to a prize score."""
        return 0 if player in self.fixed_scores else halves

    def standings(
        self, results: Sequence[Result | Results] = (), playoff: Sequence[PerOutcome] = ()
    ) -> Standings:
        """If the open games, in their order, end so; and the announced playoff, if it is given."""
        ended = list(zip(self.open_games, results, strict=True))
        scores: Figures = dict(self.scores)
        for game, result in ended:
            for player, halves in zip((game.white, game.black), result.halves, strict=True):
                if player in scores:
                    scores[player] = scores[player] + self.gain(player, halves)
        return Standings(
            self.section, self.players, scores, lambda: self.crosstable.after(ended), playoff
        )

    def cash(
        self, standings: Standings, spend: Spend = lambda _: None, floor: float = -math.inf
    ) -> Cash:
        """Right for all who cannot finish below `floor`. May raise TooTangledError."""
        cash = Cash()
        for allocator in self.allocators:
            scores = standings.scores_for(allocator.upset)
            payments = allocator.pay_down(standings, scores, 1 if allocator.upset else floor, spend)
            cash.payments[allocator] = list(payments)
            _credit(cash, allocator)
        for prize, player, wins in self.fixed_sums(standings):
            cash.fixed_sums.append((prize, player, wins))
            cash.add(player, Amounts(product(wins * 1, self.amount_of(prize))))
        cash.bonus_on_tie = self._first_in_a_tie(standings) if self.bonus_on_tie else {}
        for player, wins in cash.bonus_on_tie.items():
            cash.add(player, Amounts(product(wins * 1, self.bonus_on_tie)))

        rounding = self.rounding
        cash.rounded = {p: rounding.cents(p, each) for p, each in cash.totals.items()}
        if rounding.odd_units_by_tiebreak:
            ranked = {p: each for p, each in cash.totals.items() if p in self.players}
            for player, lucky in rounding.odd_units(ranked, standings).items():
                cash.rounded[player] = cash.rounded[player] + lucky * rounding.step
        ruled = {p: rounding.ruled(p, cash.rounded.get(p, 0)) for p in rounding.rulings}
        cash.paid = cash.rounded | ruled
        return cash

    def _first_in_a_tie(self, standings: Standings) -> Figures:
        if len(standings.leaders) < 2:
            return {}
        keys = standings.keys(standings.leaders)
        scores = [standings.scores[player] for player in keys]
        best, top = reduce(maximum, keys.values()), reduce(maximum, scores)
        tied = total([score == top for score in scores]) > 1
        return {p: wins for p, key in keys.items() if highest(wins := tied & (key == best))}

    def fixed_sums(self, standings: Standings) -> Iterator[tuple[Prize, int, PerOutcome]]:
        """The prizes that are not shared: each with a player, and whether they get it."""
        for prize, score, prize_list in self.plus_scores:
            for player, own in standings.scores.items():
                if highest(own == score) and prize_list.admits(self.players[player]):
                    yield prize, player, own == score
        for prize, named in self.given.items():
            if prize.kind == "cash" and named is not None:
                yield prize, named, True

    def trophies(self, standings: Standings) -> Holders:
        """Who stands on each place of each list, before rulings."""
        places = (assign(group, standings).items() for group in self.trophy_groups)
        return {prize: holder for holders in places for prize, holder in holders}

    def ruled_trophies(self, holders: Holders) -> Holders:
        """Who gets each trophy."""
        given = {
            prize: NOBODY if player is None else player for prize, player in self.given.items()
        }
        ruled = holders | given
        trophies = (x for x in self.prizes if x.kind == "trophy" and x not in self.score_awards)
        return {prize: ruled.get(prize, NOBODY) for prize in trophies}

    def by_score(self, standings: Standings, holders: Holders) -> dict[Prize, Figures]:
        """For each award by score, whether each player gets it. Those who never do are left out."""
        winners: dict[Prize, Figures] = {prize: {} for prize in self.score_awards}
        if not winners:
            return winners
        has_trophy = holding(self.ruled_trophies(holders).values())
        last_scores = {}
        for last in filter(None, (award.last_trophy for award in self.score_awards.values())):
            holds = holding([holders[last]]).items()
            scores = total([where(each, standings.scores[p], 0) for p, each in holds])
            last_scores[last] = where(holders[last] == NOBODY, _NO_SCORE, scores)
        within = {last: set(values_of(scores)) for last, scores in last_scores.items()}
        for player, score in standings.scores.items():
            own = values_of(score)
            level = {
                x: not within[x].isdisjoint(own) and y == score for x, y in last_scores.items()
            }
            awards = [award for award in self.score_awards.values() if player in award.eligible]
            for prize, wins in won_by_score(
                awards, score, has_trophy.get(player, False), level.get
            ):
                if highest(wins):
                    winners[prize][player] = wins
        return winners

    def _prizes_of(self, prize_list: PrizeList) -> Iterator[Prize]:
        name = prize_list.name
        yield from (Prize(name, n, "cash") for n, x in enumerate(self.fund.amounts[name], 1) if x)
        yield from (Prize(name, n, "trophy") for n, x in enumerate(prize_list.awards, 1) if x)

    def _given_by_ruling(self) -> dict[Prize, int | None]:
        special = {each.name for each in self.section.prizes if each.special}
        return {
            prize: ruling.player
            for ruling in self.section.rulings
            if isinstance(ruling, PrizeRuling)
            for prize in self.prizes
            if (prize.list, prize.rank) == (ruling.list, ruling.rank)
            and (prize.kind == "trophy" or prize.list in special)
        }


def _credit(cash: Cash, allocator: CashAllocator) -> None:
    """Each player's part of an allocator's payments, read from all their tables end to end."""
    tables = [(np.zeros(1, int), np.ones(1, int), np.zeros(1, int))]
    cells: Figures = {}
    start = 1
    for payout, own in cash.payments[allocator]:
        tables.append((*payout.amounts, payout.natural.pools))
        for player, cell in own.items():
            cells[player] = where(cell == NOBODY, cells.get(player, 0), cell + start)
        start += payout.natural.pools.size
    numerators, denominators, pools = (np.concatenate(x, None) for x in zip(*tables, strict=True))
    cash.pools[allocator] = {}
    for player, cell in cells.items():
        numerator, pool = look_up(numerators, cell), look_up(pools, cell)
        if highest(numerator):
            cash.add(player, Amounts(numerator, look_up(denominators, cell)))
        if highest(pool):
            cash.pools[allocator][player] = pool
