"""The sweep: every way that cash can be settled, from the top score down, without listing outcomes.

All that the lower scores need to know of the higher ones is a *stage* (the prizes left) and a
*tally*: how many players of each kind the games decided so far have put on each lower level. So
outcomes that agree on those two are one state from there on. Each state remembers, as *tokens*,
which results of which games can lead to it, and that is enough to tell each player's range.

A tally is one integer with a field for each level and kind, the current level in the lowest row.
Adding tallies adds their counts. The lowest row is its *head* and the rest is its *tail*.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from clinch.cash.separation import TooTangledError
from clinch.masks import union
from clinch.outcomes.budget import Meter, Spent
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.sweep.findings import Findings
from clinch.outcomes.sweep.stages import Stage, Stages, View

Tallies = dict[int, int]
"""Each tally, with the tokens of the results that can lead to it."""

Arrivals = list[tuple[int, int]]
"""The kind and the row of each player that one result sends to a level."""

_BYTES_OF_A_STATE = 600
"""Apart from its tally and tokens, and with room for the copies that a level makes of it."""
_BYTES_OF_A_GROUP = 1_500
"""What the award code remembers of settling one."""
_BYTES_NOT_WORTH_A_LOOK = 6_000_000


class _Survivor(NamedTuple):
    """States that still have prizes left after a level."""

    stage: Stage
    tails: Tallies
    """From the games that opened higher up."""
    fresh_heads: list[int]
    """What the games that opened on the level must have put on it."""


class Sweep:
    def __init__(
        self, position: Position, stages: Stages, levels: Levels, findings: Findings, floor: int
    ) -> None:
        """Levels below `floor` are left out."""
        self._stages = stages
        self._findings = findings
        self.levels = sorted({x for each in levels.values() for x in each if x >= floor})[::-1]
        self.done = 0
        """How many of the levels are in the findings."""
        self.reached: Iterable[Stage] = [stages.start]
        """The stages that can follow those levels."""

        # One spare bit in each field lets a ceiling be compared with all the fields at once.
        self._width = len(levels).bit_length() + 1
        self._row = self._width * len(stages.kinds)
        self._head = (1 << self._row) - 1
        self._remembered = 0

        self._finished: list[dict[int, int]] = [defaultdict(int) for _ in self.levels]
        """For each level, how many of each kind have finished on it."""
        self._opening: list[list[list[tuple[int, Arrivals]]]] = [[] for _ in self.levels]
        """For each level, the games whose highest level it is: each result's token and arrivals."""
        self._deal(position, levels)
        arrivals = (each for games in self._opening for game in games for _, each in game)
        rows = 1 + max((below for each in arrivals for _, below in each), default=0)
        tokens = len(position.games) * len(position.results)
        self._state_size = _BYTES_OF_A_STATE + rows * self._row // 4 + tokens // 2
        self._few_states = _BYTES_NOT_WORTH_A_LOOK // self._state_size

    def _deal(self, position: Position, levels: Levels) -> None:
        row_of = {level: row for row, level in enumerate(self.levels)}
        games: defaultdict[int, list[Arrivals]] = defaultdict(
            lambda: [[] for _ in position.results]
        )
        for player, own in levels.items():
            kind = self._stages.kind_of[player]
            if self._stages.start.view.stand_in[kind] is None:
                continue
            if len(own) == 1 or min(own) == max(own):
                if own[0] in row_of:
                    self._finished[row_of[own[0]]][kind] += 1
                continue
            for result, level in enumerate(own):
                if level in row_of:
                    games[position.seats[player].game][result].append((kind, row_of[level]))
        for game, results in games.items():
            top = min(row for arrivals in results for _, row in arrivals)
            self._opening[top].append(
                [
                    (self._findings.token(game, result), [(k, row - top) for k, row in arrivals])
                    for result, arrivals in enumerate(results)
                ]
            )

    def run(self, meter: Meter) -> bool:
        """Fill the findings, level by level. False if the budget ran out first."""
        states: dict[Stage, Tallies] = {self._stages.start: {0: 0}}
        # Games that have not opened yet can end any way, whatever the state.
        untouched = self._findings.all_tokens
        try:
            while states and self.done < len(self.levels):
                untouched &= ~sum(token for game in self._opening[self.done] for token, _ in game)
                survivors = self._settle_level(states, untouched, meter)
                states = self._next_states(survivors, meter) if self.done < len(self.levels) else {}
        except (Spent, TooTangledError):
            return False
        return True

    def _settle_level(
        self, states: dict[Stage, Tallies], untouched: int, meter: Meter
    ) -> dict[tuple[View, View], list[_Survivor]]:
        """Settle every group that the level can have, from the heads alone.

        Returns what goes on, by the views before and after. Most groups use up most lists, so
        leaving the tails until then spares nearly all of the work.
        """
        row = self.done
        games: dict[View, list[Tallies]] = {}
        heads: dict[View, Tallies] = {}
        survivors: defaultdict[tuple[View, View], list[_Survivor]] = defaultdict(list)
        for stage, tallies in states.items():
            view = stage.view
            if view not in heads:
                games[view] = self._games(row, view, None)
                heads[view] = self._spread({0: 0}, games[view], meter)
            waiting = self._by_head(tallies)
            so_far = {head: union(tails.values()) for head, tails in waiting.items()}
            few = len(so_far) <= sum(map(len, games[view]))
            groups = self._spread(so_far, [heads[view]] if few else games[view], meter)
            onward = self._settle(stage, groups, untouched, meter)
            for head, tails in waiting.items():
                meter.spend(min(len(heads[view]), len(onward)))
                leading_to = _ways_on(head, heads[view], onward)
                for after, fresh_heads in leading_to.items():
                    survivors[view, after.view].append(_Survivor(after, tails, fresh_heads))
        self.done += 1
        self.reached = {survivor.stage for each in survivors.values() for survivor in each}
        return survivors

    def _next_states(
        self, survivors: dict[tuple[View, View], list[_Survivor]], meter: Meter
    ) -> dict[Stage, Tallies]:
        """Add the tails of the games that opened on the level just settled."""
        row = self.done - 1
        following: defaultdict[Stage, Tallies] = defaultdict(dict)
        for (view, later), jobs in survivors.items():
            ceiling = self._ceiling({head for _, _, wanted in jobs for head in wanted})
            spread = self._spread({0: 0}, self._games(row, view, later), meter, ceiling)
            fresh_tails = self._by_head(spread)
            for after, tails, wanted in jobs:
                fresh_ones: Tallies = {}
                for head in wanted:
                    self._cross({0: 0}, fresh_tails[head], fresh_ones, meter)
                self._cross(self._seen_in(later, view, tails), fresh_ones, following[after], meter)
            meter.hold(self._remembered + sum(map(len, following.values())) * self._state_size)
        return following

    def _settle(
        self, stage: Stage, groups: Tallies, untouched: int, meter: Meter
    ) -> dict[int, tuple[Stage, ...]]:
        """Enter each group's awards in the findings, and tell where those with prizes left lead."""
        view, field = stage.view, (1 << self._width) - 1
        shifts = [kind * self._width for kind in view.entries]
        self._remembered += len(groups) * _BYTES_OF_A_GROUP
        meter.hold(self._remembered)
        page = self._findings.page(self.levels[self.done], view)
        onward = {}
        for head, tokens in groups.items():
            step = self._stages.settle(stage, [head >> shift & field for shift in shifts], meter)
            page.enter(step, tokens | untouched)
            if step.onward:
                onward[head] = step.onward
        return onward

    def _games(self, row: int, view: View, later: View | None) -> list[Tallies]:
        """What each game that opens on this level can add to a tally.

        Heads are seen in `view`. Tails are seen in the `later` view, or left out.
        """
        width, row_width = self._width, self._row
        settled = sum(
            count << stand_in * width
            for kind, count in self._finished[row].items()
            if (stand_in := view.stand_in[kind]) is not None
        )
        anyhow = 0
        alike: defaultdict[frozenset[int], list[Tallies]] = defaultdict(list)
        for game in self._opening[row]:
            choices: Tallies = {}
            for token, arrivals in game:
                tally = 0
                for kind, below in arrivals:
                    seen = later if below else view
                    if seen and (stand_in := seen.stand_in[kind]) is not None:
                        tally += 1 << below * row_width + stand_in * width
                choices[tally] = choices.get(tally, 0) | token
            if len(choices) > 1:
                alike[frozenset(choices)].append(choices)
            else:
                settled += tally
                anyhow |= choices[tally]
        # Games with no tail go first, while the tallies are few.
        bundles = [bundle for games in alike.values() for bundle in _bundled(games)]
        return [{settled: anyhow}, *sorted(bundles, key=max)]

    def _spread(
        self, tallies: Tallies, games: Sequence[Tallies], meter: Meter, ceiling: int = 0
    ) -> Tallies:
        """Every tally that the games can make of these, whose head is within any `ceiling`."""
        spare = self._spare_bits
        for choices in games:
            before, tallies = tallies, {}
            self._cross(choices, before, tallies, meter)
            if ceiling:
                tallies = {
                    t: tokens for t, tokens in tallies.items() if ceiling - t & spare == spare
                }
        return tallies

    @property
    def _spare_bits(self) -> int:
        return self._head // ((1 << self._width) - 1) << self._width - 1

    def _ceiling(self, heads: set[int]) -> int:
        """The largest count of each kind, with the spare bits set.

        Taking a head from this borrows a spare bit exactly where the head's count is larger.
        """
        fields = [(1 << self._width) - 1 << shift for shift in range(0, self._row, self._width)]
        present = union(heads)
        most = sum(max([head & field for head in heads]) for field in fields if present & field)
        return most | self._spare_bits

    def _cross(self, these: Tallies, those: Tallies, into: Tallies, meter: Meter) -> None:
        """Add every sum of two tallies to `into`. Sound because they come from different games."""
        if len(these) > len(those):
            these, those = those, these
        known = into.get
        for tally, tokens in these.items():
            meter.spend(len(those))
            for other, more in those.items():
                other += tally
                into[other] = known(other, 0) | tokens | more
            if len(into) > self._few_states:
                meter.hold(self._remembered + len(into) * self._state_size)

    def _by_head(self, tallies: Tallies) -> dict[int, Tallies]:
        """The tails that go with each head, moved up a row for the next level."""
        tails: defaultdict[int, Tallies] = defaultdict(dict)
        head, row = self._head, self._row
        for tally, tokens in tallies.items():
            tails[tally & head][tally >> row] = tokens
        return tails

    def _seen_in(self, later: View, view: View, tallies: Tallies) -> Tallies:
        """The same tallies with each kind moved to its new stand-in, or dropped."""
        if later is view:
            return tallies
        rows = max(tallies).bit_length() // self._row + 1
        column = ((1 << rows * self._row) - 1) // self._head * ((1 << self._width) - 1)
        moves: defaultdict[int, int] = defaultdict(int)
        for kind, stand_in in enumerate(later.stand_in):
            if stand_in is not None and view.stand_in[kind] == kind:
                moves[(kind - stand_in) * self._width] |= column << kind * self._width
        seen: Tallies = {}
        for tally, tokens in tallies.items():
            moved = 0
            for shift, columns in moves.items():
                moved += (tally & columns) >> shift
            seen[moved] = seen.get(moved, 0) | tokens
        return seen


def _bundled(games: Sequence[Tallies]) -> Iterator[Tallies]:
    """Interchangeable games, as a few bundles whose games all end alike.

    With two ways to end, bundles of 1, 2, 4, ... make every count, as binary digits do. With more
    ways they grow more slowly, so that the largest always fits into the commonest way. Any of the
    games could be in any bundle, so each bundle has the tokens of them all.
    """
    tokens = {tally: union([game[tally] for game in games]) for tally in games[0]}
    bundled = 0
    while bundled < len(games):
        size = min(1 + bundled // (len(tokens) - 1), len(games) - bundled)
        yield {tally * size: each for tally, each in tokens.items()}
        bundled += size


def _ways_on(
    head: int, fresh_heads: Tallies, onward: Mapping[int, Sequence[Stage]]
) -> dict[Stage, list[int]]:
    """For each later stage, the fresh heads that lead to it when they join this head."""
    if len(onward) < len(fresh_heads):
        joining = [group - head for group in onward if group - head in fresh_heads]
    else:
        joining = [fresh for fresh in fresh_heads if head + fresh in onward]
    ways: defaultdict[Stage, list[int]] = defaultdict(list)
    for fresh in joining:
        for after in onward[head + fresh]:
            ways[after].append(fresh)
    return ways
