"""Each player's cash, read from searches: down the standings, and down each upset list."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from clinch.cash.allocator import CashAllocator
from clinch.masks import union
from clinch.outcomes.budget import Spending
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Span
from clinch.outcomes.ranges import CashRange, CashRanges
from clinch.outcomes.search.award_ranges import AwardRange, AwardRanges
from clinch.outcomes.search.bearing import Bearing
from clinch.outcomes.search.bounds import enter_bounds
from clinch.outcomes.search.paying import POOLING
from clinch.outcomes.search.search import CashRangeSearch
from clinch.section import Prize

_STEPS_FOR_UPSETS = 300_000


class _Searched:
    """One search, finished off with bounds if need be."""

    def __init__(
        self,
        position: Position,
        allocators: Sequence[CashAllocator],
        floor: float,
        spending: Spending,
    ) -> None:
        self._search = search = CashRangeSearch(position, allocators, floor)
        finished = search.run(spending)
        self.exact = finished and not search.order_matters
        open_lists = {
            score: tuple(map(union, zip(*(each.lists for each in active), strict=True)))
            for score, active in search.findings.active.items()
        }
        if not finished:
            open_lists |= enter_bounds(position, search)
        self.bearing = Bearing(position, search, open_lists)
        self._lowest = min(open_lists, default=floor)
        """Nobody is paid below this score."""

    def players(self) -> list[int]:
        return [player for player, own in self._search.scores.items() if max(own) >= self._lowest]

    def ranges(self, player: int, ending: int) -> AwardRanges | None:
        own = self._search.scores.get(player)
        if own is None or own[ending] < self._lowest:
            return None
        return self._search.findings.ranges(own[ending], self._search.states.kind_of[player])


class _Finish(NamedTuple):
    """Where one ending of their own games leaves a player."""

    endings: int
    ranges: tuple[AwardRanges | None, ...]
    """One for each search."""
    fixed_sums: tuple[Prize, ...]


class SearchedCash:
    def __init__(self, position: Position, spending: Spending, floor: float = -math.inf) -> None:
        """Only players who cannot finish below `floor` may be asked about."""
        self._position = position
        awarder = position.awarder
        paying = [each for each in awarder.allocators if each.prizes.lists or each.bonus]
        paying = paying if awarder.players else []
        self._searches = [
            _Searched(position, [each], 1, spending.part(0.25, _STEPS_FOR_UPSETS))
            for each in paying
            if each.upset
        ]
        standing = [each for each in paying if not each.upset]
        # Only together do allocators tell which of their extremes can meet; but where ties are not
        # pooled, no search is exact unless the order of its ties is nothing to it.
        pooled = standing and all(each.ties in POOLING for each in standing)
        for allocators in [standing] if pooled else [[each] for each in reversed(standing)]:
            share = spending if standing[0] in allocators else spending.part(0.25)
            self._searches.append(_Searched(position, allocators, floor, share))
        self._fixed_sums: defaultdict[tuple[int, int], tuple[Prize, ...]] = defaultdict(tuple)
        for ending, standings in enumerate(position.by_ending):
            for prize, player, _ in awarder.fixed_sums(standings):
                self._fixed_sums[player, ending] += (prize,)
        self._paid_apart = {*(player for player, _ in self._fixed_sums), *awarder.rounding.rulings}
        self._may_tie = (
            position.leaders if awarder.bonus_on_tie and len(position.leaders) > 1 else set()
        )
        """Those who may get the bonus in spite of a tie, which only tiebreaks can tell."""
        self._paid_apart |= self._may_tie
        rounding = awarder.rounding
        self._odd_unit = rounding.odd_units_by_tiebreak * rounding.units_per_step
        self.exact = all(search.exact for search in self._searches) and not (
            self._odd_unit or self._may_tie
        )
        """Final only once the players have been asked about."""

    def in_play(self) -> set[int]:
        """Nobody else is ever paid, or has a part in what another is paid."""
        apart = self._paid_apart & self._position.awarder.players.keys()
        return apart.union(*(search.bearing.in_play() for search in self._searches))

    def least(self, player: int) -> int:
        lows = (self._award(finish, finish.endings).least for finish in self._finishes(player))
        return self._cents(player, min(lows))

    def ranges(self) -> CashRanges:
        found = CashRanges()
        alike: dict[object, CashRange] = {}
        limits = self._position.awarder.rounding.limits
        for player in self._paid_apart.union(*(each.players() for each in self._searches)):
            finishes = self._finishes(player)
            if player in self._paid_apart:
                found.players[player] = self._range(player, finishes, found)
            elif any(any(finish.ranges) for finish in finishes):
                key = (*finishes, player in self._position.seats and player, limits.get(player))
                if key not in alike:
                    alike[key] = self._range(player, finishes, found)
                found.players[player] = alike[key]
        found.exact = self.exact
        return found

    def _finishes(self, player: int) -> list[_Finish]:
        position = self._position
        group = position.group_of.get(player)
        return [
            _Finish(
                group.mask(ending) if group else position.all_endings,
                tuple([search.ranges(player, ending) for search in self._searches]),
                self._fixed_sums.get((player, ending), ()),
            )
            for ending in position.endings_of(player)
        ]

    def _range(self, player: int, finishes: Sequence[_Finish], found: CashRanges) -> CashRange:
        position = self._position
        own_games = position.games_of([player])
        spans: defaultdict[int, list[Span]] = defaultdict(list)
        sometimes, always, all_games = 0, -1, 0
        for ending, (finish, points) in enumerate(
            zip(finishes, position.points(player), strict=True)
        ):
            award = self._award(finish, finish.endings)
            spans[points].append(self._span(player, award))
            sometimes |= award.sometimes
            always &= award.always
            games = own_games
            for search, ranges in zip(self._searches, finish.ranges, strict=True):
                if ranges:
                    games |= search.bearing.games(player, ending)
            # Any game may move a tiebreak, and with it a share or a plus-score prize's odd unit.
            by_tiebreak = position.awarder.cash_by_tiebreak and not self.exact
            if by_tiebreak and (any(finish.ranges) or award.most or player in self._may_tie):
                games = position.all_games
            found.games[award.sometimes] |= games
            all_games |= games
        by_points = {points: Span.covering(each) for points, each in spans.items()}
        waiting = not own_games and by_points[0].least < by_points[0].most
        by_game = self._by_game(player, finishes[0]) if waiting else {}
        return CashRange(by_points, by_game, all_games, sometimes, always)

    def _by_game(self, player: int, finish: _Finish) -> dict[int, tuple[Span, ...]]:
        position = self._position
        narrowing = union(~each.with_both_extremes for each in finish.ranges if each)
        by_game = {}
        for group in position.groups:
            if narrowing & group.mask(len(group.endings)) - group.mask(0):
                for turn, game in enumerate(group.games):
                    masks: defaultdict[object, int] = defaultdict(int)
                    for ending, results in enumerate(group.endings):
                        masks[results[turn]] |= group.mask(ending)
                    awards = (self._award(finish, masks[result]) for result in position.results)
                    by_game[game] = tuple([self._span(player, award) for award in awards])
        return by_game

    def _award(self, finish: _Finish, endings: int) -> AwardRange:
        """Over the outcomes that have one of these endings."""
        parts = [each.given(endings) for each in finish.ranges if each]
        if len(parts) == 1 and not finish.fixed_sums:
            return parts[0]
        # Separate searches cannot tell whether their extremes can come together.
        self.exact &= sum(each.least < each.most for each in parts) <= 1
        fixed = sum(map(self._position.awarder.amount_of, finish.fixed_sums))
        prizes = self._position.prize_mask(finish.fixed_sums)
        return AwardRange(*map(sum, zip((fixed, fixed, prizes, prizes), *parts, strict=True)))

    def _span(self, player: int, award: AwardRange) -> Span:
        most = award.most + self._position.awarder.bonus_on_tie * (player in self._may_tie)
        # Whoever is owed part of a unit may be the one to get the odd unit.
        most += -most % self._odd_unit if self._odd_unit else 0
        return Span(self._cents(player, award.least), self._cents(player, most))

    def _cents(self, player: int, total: Fraction | int) -> int:
        """What is paid on a total, odd units apart. A larger total never gives less."""
        rounding = self._position.awarder.rounding
        return int(rounding.ruled(player, rounding.cents(player, total)))
