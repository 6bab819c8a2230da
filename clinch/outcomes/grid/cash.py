"""Cash that turns on tiebreaks or upsets, in every outcome at once.

This follows `Awarder.award` step by step. The arrays only find out which score groups can occur;
each distinct group is paid by the ordinary code.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from clinch.cash.limits import Carry
from clinch.cash.payroll import Payroll, Profile
from clinch.masks import bits, union
from clinch.outcomes.awards import (
    NO_AWARD,
    Award,
    Counts,
    added,
    awards_of,
    pays_in_turn,
    steps_to_settle,
)
from clinch.outcomes.chances import Chances
from clinch.outcomes.grid.cells import Cells, Grid, Sheet
from clinch.outcomes.grid.ranking import Ranking
from clinch.outcomes.outlook import CashOutlook, Earnings
from clinch.outcomes.position import Levels
from clinch.outcomes.prospects import Span

_Paid = tuple[int, tuple[int, ...]]
"""What is left after a group, and the award of each of its entries, by their numbers."""


class _Descent:
    """One payroll, from the top level down. Carries and awards go by number, to hash quickly."""

    def __init__(self, grid: Grid, ranking: Ranking, payroll: Payroll, bonus: int) -> None:
        self._grid = grid
        self._ranking = ranking
        self._payroll = payroll
        self._states = [(Carry.start(payroll.purse), bonus)]
        self._state_numbers = {self._states[0]: 0}
        self._award_numbers = {NO_AWARD: 0}
        self._state: Sheet[int] = grid.fixed(0)
        self._won: dict[int, Cells] = {}

    def run(self, levels: Levels, floor: int) -> dict[int, Sheet[Award]]:
        arriving: defaultdict[int, list[int]] = defaultdict(list)
        for player, own in levels.items():
            for level in set(own):
                arriving[level].append(player)
        purse, profiles = self._payroll.purse, self._payroll.profiles
        for level in sorted((each for each in arriving if each >= floor), reverse=True):
            states = [self._states[number] for number in self._state.values]
            bonus = any(pending for _, pending in states)
            paying = (carry for carry, _ in states if not carry.is_spent(purse))
            lists = union(carry.lists_left(self._payroll.purse) for carry in paying)
            if not (bonus or lists):
                break
            here = {
                player: self._grid.own(player, [each == level for each in levels[player]]) > 0
                for player in arriving[level]
                if bonus or profiles[player][0] & lists
            }
            looks = {p: (profiles[p][0] & lists, profiles[p][1]) for p in here}
            self._grid.make_room(len(self._won) + len(here))
            if here and self._payroll.ties == "pool":
                self._pool(here, looks)
            elif here:
                self._in_order(here, looks, bonus)
        awards = list(self._award_numbers)
        return {player: Sheet(cells, awards) for player, cells in self._won.items()}

    def _pool(self, here: Mapping[int, Cells], looks: Mapping[int, Profile]) -> None:
        grid = self._grid
        profiles = sorted(set(looks.values()))
        group: Sheet[Counts] = grid.fixed(())
        for profile in profiles:
            present = (here[player] for player in here if looks[player] == profile)
            count = grid.sheet(sum(sorted(present, key=np.size), grid.constant(0)))
            group = grid.combine(partial(_joined, profile), group, count)
        paid = self._pay(group)
        for entry, profile in enumerate(profiles):
            award = paid.spread(partial(_award_at, entry))
            for player in here:
                if looks[player] == profile:
                    self._credit(player, here[player], award)

    def _in_order(
        self, here: Mapping[int, Cells], looks: Mapping[int, Profile], bonus: bool
    ) -> None:
        grid, players = self._grid, list(here)
        profiles = sorted(set(looks.values()))
        # Past the end of the line comes a player of number -1, with a profile of none.
        entry_of = np.array([profiles.index(looks[player]) for player in players] + [-1])
        entries: list[Counts] = [*(((profile, 1),) for profile in profiles), ()]
        line = list(self._line(here))

        def standing(place: Cells) -> Sheet[Counts]:
            found = grid.sheet(entry_of[place])
            return Sheet(found.cells, [entries[entry] for entry in found.values])

        limits = any(limit for _, limit in profiles)
        carries = [self._states[number][0] for number in self._state.values]
        if all(pays_in_turn(self._payroll, carry, limits) for carry in carries):
            if bonus and len(line) > 1:
                tied = grid.sheet(np.minimum(line[1], 0))
                self._state = grid.combine(self._without_bonus_if_tied, self._state, tied)
            awards = (self._pay(standing(place)).spread(partial(_award_at, 0)) for place in line)
        else:
            group: Sheet[Counts] = grid.fixed(())
            for place in line:
                group = grid.combine(tuple.__add__, group, standing(place))
            paid = self._pay(group)
            awards = (paid.spread(partial(_award_at, entry)) for entry in range(len(line)))
        for place, award in zip(line, awards, strict=True):
            for number in grid.sheet(np.where(award > 0, place, -1)).values:
                if number >= 0:
                    self._credit(players[number], place == number, award)

    def _line(self, here: Mapping[int, Cells]) -> Iterator[Cells]:
        """Who is first on the level, who second, and so on, by their index in `here`."""
        keys = self._ranking.keys(here)
        shape = np.broadcast_shapes(*{cells.shape for cells in (*keys.values(), *here.values())})
        rising = np.empty((*shape, len(here)), np.int64)
        for index, player in enumerate(here):
            rising[..., index] = np.where(here[player], keys[player], -1)
            self._grid.spend(rising[..., index], 10)
        rising.sort()
        for index in reversed(range(len(here))):
            key = rising[..., index].copy()
            self._grid.spend(key, 4)
            if key.max() < 0:
                break
            yield np.where(key < 0, -1, key % len(here)).astype(np.int16)

    def _pay(self, group: Sheet[Counts]) -> Sheet[_Paid]:
        paid = self._grid.combine(self._pay_one, self._state, group)
        self._state = self._grid.sheet(paid.spread(lambda each: each[0]))
        return paid

    def _pay_one(self, state: int, group: Counts) -> _Paid:
        carry, bonus = self._states[state]
        players = sum(count for _, count in group)
        if not players or (not bonus and carry.is_spent(self._payroll.purse)):
            return state, ()
        self._grid.meter.spend(steps_to_settle(len(group)))
        payout = self._payroll.payout(carry, group, bonus if players == 1 else 0)
        numbers = self._award_numbers
        awards = awards_of(payout, self._grid.position.bit_of)
        return self._number(payout.carry, 0), tuple(
            numbers.setdefault(award, len(numbers)) for award in awards
        )

    def _without_bonus_if_tied(self, state: int, second: int) -> int:
        return state if second < 0 else self._number(self._states[state][0], 0)

    def _number(self, carry: Carry, bonus: int) -> int:
        number = self._state_numbers.setdefault((carry, bonus), len(self._states))
        if number == len(self._states):
            self._states.append((carry, bonus))
        return number

    def _credit(self, player: int, where: Cells, award: Cells) -> None:
        self._won[player] = np.where(where, award, self._won.get(player, 0))
        self._grid.spend(self._won[player], 2)


def _joined(profile: Profile, group: Counts, count: int) -> Counts:
    return (*group, (profile, count))


def _award_at(entry: int, paid: _Paid) -> int:
    return paid[1][entry] if entry < len(paid[1]) else 0


class GridCash:
    def __init__(self, grid: Grid, floor: int = 0) -> None:
        """Only players who cannot finish below `floor` may be asked about."""
        self._grid = grid
        self._position = position = grid.position
        self._ranking = Ranking(grid)
        self._totals: dict[int, Sheet[Award]] = {}
        awarder = position.awarder
        for payroll in awarder.payrolls:
            bonus = awarder.fund.bonus if payroll is awarder.payrolls[0] else 0
            descent = _Descent(grid, self._ranking, payroll, bonus)
            levels = position.upsets(payroll.upset) if payroll.upset else position.scores
            for player, won in descent.run(levels, 1 if payroll.upset else floor).items():
                self._add(player, won)
        for player in position.paid_apart:
            sums = [position.fixed_sums(player, x) for x in position.scores.get(player, [None])]
            awards = [(amount, 1, prizes) for amount, prizes in sums]
            numbers = grid.own(player, [awards.index(award) for award in awards])
            self._add(player, Sheet(numbers, awards))
        self._lucky = self._odd_units() if awarder.rounding.odd_units_by_tiebreak else {}

    def _add(self, player: int, won: Sheet[Award]) -> None:
        so_far = self._totals.get(player, self._grid.fixed(NO_AWARD))
        self._totals[player] = self._grid.combine(added, so_far, won)

    def _odd_units(self) -> dict[int, Cells]:
        """The outcomes in which each player gets one more unit: `Rounding.odd_units`, as arrays."""
        grid, scores, rounding = self._grid, self._position.scores, self._position.awarder.rounding
        numbers: dict[tuple[int, Fraction], int] = {}

        def equals_of(player: int, award: Award, score: int) -> int:
            leftover = rounding.leftover(player, Fraction(*award[:2]))
            return numbers.setdefault((score, leftover), len(numbers)) if leftover else -1

        equals: dict[int, Sheet[int]] = {}
        for player in self._totals.keys() & scores.keys():
            score = grid.sheet(grid.own(player, scores[player]))
            sheet = grid.combine(partial(equals_of, player), self._totals[player], score)
            if max(sheet.values) >= 0:
                equals[player] = sheet
        if not equals:
            return {}
        keys = self._ranking.keys(equals)
        leftovers = [leftover for _, leftover in numbers]
        cells = {player: sheet.spread(int).astype(np.int32) for player, sheet in equals.items()}

        def spare(number: int, players: int) -> int:
            return rounding.spare_units(leftovers[number], players) if number >= 0 else 0

        lucky = {}
        for player, sheet in equals.items():
            size = ahead = grid.constant(0).astype(np.int16)
            for other in _overlapping(equals, sheet.values):
                same = cells[other] == cells[player]
                size, ahead = size + same, ahead + (same & (keys[other] > keys[player]))
                grid.spend(ahead, 3)
            lucky[player] = ahead < grid.combine(spare, sheet, grid.sheet(size)).spread(int)
        return lucky

    def _paid(self, player: int) -> Sheet[tuple[int, int]]:
        """The cents and the prizes."""
        grid, rounding = self._grid, self._position.awarder.rounding

        def paid(award: Award, lucky: int) -> tuple[int, int]:
            cents = rounding.cents(player, Fraction(*award[:2])) + lucky * rounding.step
            return rounding.ruled(player, cents), award[2]

        lucky = grid.sheet(self._lucky.get(player, grid.constant(0)).astype(np.int64))
        return grid.combine(paid, self._totals.get(player, grid.fixed(NO_AWARD)), lucky)

    def least(self, player: int) -> int:
        return min(cents for cents, _ in self._paid(player).values)

    def outlook(self) -> CashOutlook:
        outlook = CashOutlook()
        for player in self._totals:
            earnings = outlook.players[player] = self._earnings(player)
            outlook.games[earnings.sometimes] |= earnings.games
        return outlook

    def _earnings(self, player: int) -> Earnings:
        grid, position, paid = self._grid, self._position, self._paid(player)
        found = grid.tokens_by_value(paid)
        chances = Chances({(cents, 1, prizes): found[cents, prizes] for cents, prizes in found})
        games = grid.games_changing(paid.cells)

        def by_result(game: int) -> tuple[Span, ...]:
            after = (chances.given(grid.token(game, r)) for r in range(len(position.results)))
            return tuple(Span(int(chance.least), int(chance.most)) for chance in after)

        least, most, sometimes, always = chances.given(grid.all_tokens)
        if player in position.seats and player in position.scores:
            return Earnings(by_result(position.seats[player].game), {}, games, sometimes, always)
        by_game = {game: by_result(game) for game in bits(games) if least < most}
        return Earnings((Span(int(least), int(most)),), by_game, games, sometimes, always)


def _overlapping(equals: Mapping[int, Sheet[int]], numbers: Sequence[int]) -> Collection[int]:
    wanted = set(numbers) - {-1}
    return [player for player, sheet in equals.items() if not wanted.isdisjoint(sheet.values)]
