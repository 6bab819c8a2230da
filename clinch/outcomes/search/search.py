"""Every way that cash can be settled, from the top score down, without listing the outcomes.

All that the lower scores need to know of the higher ones is the prizes left, and the *counts*: how
many players of each kind the games decided so far have put on each lower score. So outcomes that
agree on those two are one from there on. Each remembers which endings of which games can lead to
it, and that is enough to tell each player's range.

Counts are one integer with a field for each score and kind, so that adding integers adds counts.
Its lowest row of fields is the *tie* on the current score, and the rest is those *below*.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from clinch.arrays import Array, distinct, integer_type
from clinch.cash.allocator import CashAllocator
from clinch.cash.mixed import OrderNeeded
from clinch.cash.separation import TooTangledError
from clinch.masks import union
from clinch.outcomes.budget import OverBudget, Spending
from clinch.outcomes.position import ByEnding, GameGroup, Position
from clinch.outcomes.search.findings import Findings, with_endings
from clinch.outcomes.search.paying import POOLING, Leftovers, Shares, in_any_order, pooled
from clinch.outcomes.search.states import ActiveKinds, PrizeState, PrizeStates

Counts = dict[int, int]
"""Possible counts, each with a mask of the endings that can lead to it."""

_Arrivals = list[tuple[int, int]]
"""The kind and the row of each player that one ending sends to a score."""

_BYTES_OF_COUNTS = 600
"""Apart from the two integers, and with room for the copies that a score makes of them."""
_BYTES_OF_AN_ENTRY = 150
_BYTES_NOT_WORTH_A_LOOK = 6_000_000


_Onward = dict[
    tuple[ActiveKinds, ActiveKinds], dict[tuple[PrizeState, frozenset[int]], list[Counts]]
]
"""What still has prizes left after a score. By the kinds that are active before and after; then by
the later state, and by what the games that opened on the score must have added to its tie: those
below, from the games that opened higher up."""


class CashRangeSearch:
    def __init__(
        self, position: Position, allocators: Sequence[CashAllocator], floor: float
    ) -> None:
        """The allocators all pool ties, or are just one. Scores below `floor` are left out."""
        self._position = position
        self.scores: ByEnding = position.scores(allocators[0].upset)
        self.states = PrizeStates(allocators, self.scores)
        self.findings = Findings(position, allocators)
        self.to_do = sorted({x for each in self.scores.values() for x in each if x >= floor})
        """The scores that are not yet in the findings, the next one last."""
        self.reached: Iterable[PrizeState] = [self.states.start]
        """The states that the next of them can be met in."""
        self.order_matters = False
        """Whether some tie's cash turned on its tiebreaks, so that every order was allowed."""

        # One spare bit in each field lets a ceiling be compared with all the fields at once.
        self._field = np.dtype("<u1" if len(self.scores) < 2**7 else "<u2")
        self._width = 8 * self._field.itemsize
        self._row = self._width * len(self.states.kinds)
        self._tie = (1 << self._row) - 1
        self._finished: defaultdict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        """For each score, how many of each kind have finished on it."""
        self._opening: defaultdict[int, list[dict[int, _Arrivals]]] = defaultdict(list)
        """For each score, the groups whose highest score it is: the arrivals by each ending."""
        self._rows = rows = self._place_players()
        self._size = (
            _BYTES_OF_COUNTS + rows * self._row // 4 + position.all_endings.bit_length() // 2
        )

    def _place_players(self) -> int:
        """Returns how many scores one group can span."""
        row_of = {score: row for row, score in enumerate(reversed(self.to_do))}
        groups: dict[int, tuple[GameGroup, list[_Arrivals]]] = {}
        for player, own in self.scores.items():
            kind = self.states.kind_of[player]
            if self.states.start.active.counted_as[kind] is None or max(own) not in row_of:
                continue
            if min(own) == max(own):
                self._finished[own[0]][kind] += 1
                continue
            group = self._position.group_of[player]
            _, endings = groups.setdefault(group.first_bit, (group, [[] for _ in own]))
            for arrivals, score in zip(endings, own, strict=True):
                arrivals += [(kind, row_of[score])] if score in row_of else []
        span = 1
        for group, endings in groups.values():
            rows = [row for arrivals in endings for _, row in arrivals]
            top, span = min(rows), max(span, max(rows) - min(rows) + 1)
            self._opening[self.to_do[-1 - top]].append(
                {
                    group.mask(n): [(kind, row - top) for kind, row in x]
                    for n, x in enumerate(endings)
                }
            )
        return span

    def run(self, spending: Spending) -> bool:
        """Fills the findings. False if it runs out of budget or needs tiebreaks."""
        counts: dict[PrizeState, Counts] = {self.states.start: {0: 0}}
        # Games that have not opened yet can end any way, whatever the counts.
        unopened = self._position.all_endings
        try:
            while counts and self.to_do:
                score = self.to_do[-1]
                unopened &= ~sum(ending for group in self._opening[score] for ending in group)
                onward = self._settle_score(score, counts, unopened, spending)
                counts = self._next_counts(score, onward, spending) if self.to_do else {}
        except (OverBudget, TooTangledError, OrderNeeded):
            return False
        return True

    def _settle_score(
        self, score: int, counts: dict[PrizeState, Counts], unopened: int, spending: Spending
    ) -> _Onward:
        """Settles every tie that the score can have.

        Most ties use up most lists, so leaving those below until then spares nearly all the work.
        """
        groups = {each.active: self._groups(score, each.active, None) for each in _one_each(counts)}
        arrivals = {active: self._added({0: 0}, each, spending) for active, each in groups.items()}
        below = {state: self._by_tie(each) for state, each in counts.items()}
        ties: dict[PrizeState, Counts] = {}
        cells = 0
        for state, waiting in below.items():
            so_far = {tie: union(each.values()) for tie, each in waiting.items()}
            few = len(so_far) <= sum(map(len, groups[state.active]))
            to_add = [arrivals[state.active]] if few else groups[state.active]
            ties[state] = self._added(so_far, to_add, spending)
            cells += len(ties[state]) * len(self.states.kinds)
            spending.hold(cells * _BYTES_OF_AN_ENTRY)
        leads_to = self._settle(score, ties, unopened, spending)

        onward: _Onward = defaultdict(lambda: defaultdict(list))
        self.to_do.pop()
        self.reached = {x for each in leads_to.values() for after in each.values() for x in after}
        for state, after_tie in leads_to.items() if self.to_do else ():
            for tie, from_above in below[state].items():
                spending.spend(min(len(arrivals[state.active]), len(after_tie)))
                for after, fresh in _ways_on(tie, arrivals[state.active], after_tie).items():
                    onward[state.active, after.active][after, frozenset(fresh)].append(from_above)
        return onward

    def _settle(
        self, score: int, ties: dict[PrizeState, Counts], unopened: int, spending: Spending
    ) -> dict[PrizeState, dict[int, tuple[PrizeState, ...]]]:
        """Enters the ties' shares in the findings. Returns where those with prizes left lead."""
        states, listed = list(ties), [tie for each in ties.values() for tie in each]
        state_of = np.arange(len(states)).repeat([len(each) for each in ties.values()])
        mask_type = integer_type(self._position.all_endings)
        endings: Array = np.array([x for each in ties.values() for x in each.values()], mask_type)
        endings |= unopened
        fields = b"".join([tie.to_bytes(self._row // 8, "little") for tie in listed])
        table = np.frombuffer(fields, self._field).reshape(len(listed), -1).T
        shares, (tie, remaining) = self._paid(states, state_of, table, spending)

        chosen, like = distinct(remaining)
        spending.spend(2 * len(shares.tie) + 30 * len(chosen))
        columns = remaining[:, chosen].T.reshape(len(chosen), len(self.states.allocators), -1)
        afters = [self.states.onward(tuple(map(tuple, each))) for each in columns.tolist()]
        active = {state.active.number: state.active for state in states}
        active_of = np.array([state.active.number for state in states])[state_of]
        self.findings.active[score].update(active.values())
        self.findings.enter(score, active_of, shares, endings)
        for (before, after), mask in with_endings([active_of[tie], like], endings[tie]):
            still = union(state.active.mask for state in afters[after])
            self.findings.drop(score, active[before].mask & ~still, mask)

        leads_to: defaultdict[PrizeState, dict[int, tuple[PrizeState, ...]]] = defaultdict(dict)
        going_on = np.array([bool(each) for each in afters])[like]
        tie, like = tie[going_on], like[going_on]
        for index, state, after in zip(
            tie.tolist(), state_of[tie].tolist(), like.tolist(), strict=True
        ):
            known = leads_to[states[state]]
            known[listed[index]] = known.get(listed[index], ()) + afters[after]
        return leads_to

    def _paid(
        self, states: Sequence[PrizeState], state_of: Array, table: Array, spending: Spending
    ) -> tuple[Shares, Leftovers]:
        allocators = self.states.allocators
        present = np.flatnonzero(table.any(1) | (np.arange(len(table)) == 0))
        counts, kinds = table[present].astype(np.int64), [self.states.kinds[k] for k in present]
        before = [
            allocator.remaining([state.remaining[index] for state in states]).only(state_of)
            for index, allocator in enumerate(allocators)
        ]
        if allocators[0].ties in POOLING:
            shares, left = pooled(allocators, kinds, before, counts, spending)
        else:
            own = [kind for (kind,) in kinds]
            shares, left = in_any_order(allocators[0], own, before[0], counts, spending)
            left = Leftovers(*(each[..., distinct(*left)[0]] for each in left))
            different = len(distinct(*shares)[0]) if len(shares.tie) else 0
            self.order_matters |= len(left.tie) > len(state_of) or different > int(
                np.count_nonzero(counts)
            )
        return shares._replace(kind=present[shares.kind]), left

    def _next_counts(
        self,
        score: int,
        onward: _Onward,
        spending: Spending,
    ) -> dict[PrizeState, Counts]:
        """Adds those whom the games that opened on the score send below it."""
        following: defaultdict[PrizeState, Counts] = defaultdict(dict)
        for (active, later), ways in onward.items():
            ceiling = self._ceiling({tie for _, arrivals in ways for tie in arrivals})
            added = self._added({0: 0}, self._groups(score, active, later), spending, ceiling)
            sent_below, recounted = self._by_tie(added), self._recounting(active, later)
            for (state, arrivals), from_above in ways.items():
                below = _merged(map(recounted, from_above), spending)
                fresh = _merged((sent_below[tie] for tie in arrivals), spending)
                self._add(below, fresh, following[state], spending)
            spending.hold(sum(map(len, following.values())) * self._size)
        return following

    def _groups(self, score: int, active: ActiveKinds, later: ActiveKinds | None) -> list[Counts]:
        """What each group of games that opens on this score can add to the counts.

        Those below are counted as the `later` kinds, or left out.
        """
        settled = sum(
            count << counted * self._width
            for kind, count in self._finished[score].items()
            if (counted := active.counted_as[kind]) is not None
        )
        anyhow = 0
        alike: defaultdict[frozenset[int], list[Counts]] = defaultdict(list)
        for group in self._opening[score]:
            choices: Counts = {}
            for ending, arrivals in group.items():
                counts = 0
                for kind, below in arrivals:
                    kinds = later if below else active
                    if kinds and (counted := kinds.counted_as[kind]) is not None:
                        counts += 1 << below * self._row + counted * self._width
                choices[counts] = choices.get(counts, 0) | ending
            if len(choices) > 1:
                alike[frozenset(choices)].append(choices)
            else:
                settled += counts
                anyhow |= choices[counts]
        # Games that send nobody below go first, while the counts are few.
        bundles = [bundle for groups in alike.values() for bundle in _bundled(groups)]
        return [{settled: anyhow}, *sorted(bundles, key=max)]

    def _added(
        self, counts: Counts, groups: Sequence[Counts], spending: Spending, ceiling: int = 0
    ) -> Counts:
        """All that the groups can make of these counts, whose tie is within any `ceiling`."""
        spare = self._spare_bits
        for choices in groups:
            before, counts = counts, {}
            self._add(choices, before, counts, spending)
            if ceiling:
                counts = {
                    each: mask for each, mask in counts.items() if ceiling - each & spare == spare
                }
        return counts

    @property
    def _spare_bits(self) -> int:
        return self._tie // ((1 << self._width) - 1) << self._width - 1

    def _ceiling(self, ties: set[int]) -> int:
        """The largest count of each kind, with the spare bits set.

        Taking a tie from this borrows a spare bit exactly where the tie's count is larger.
        """
        fields = [(1 << self._width) - 1 << shift for shift in range(0, self._row, self._width)]
        present = union(ties)
        most = sum(max([tie & field for tie in ties]) for field in fields if present & field)
        return most | self._spare_bits

    def _add(self, these: Counts, those: Counts, into: Counts, spending: Spending) -> None:
        """Puts every sum of two counts in `into`. Sound because they come from different games."""
        if len(these) > len(those):
            these, those = those, these
        known = into.get
        for counts, endings in these.items():
            spending.spend(len(those))
            for other, more in those.items():
                other += counts
                into[other] = known(other, 0) | endings | more
            if len(into) * self._size > _BYTES_NOT_WORTH_A_LOOK:
                spending.hold(len(into) * self._size)

    def _by_tie(self, counts: Counts) -> dict[int, Counts]:
        """Those below that go with each tie, moved up a row for the next score."""
        below: defaultdict[int, Counts] = defaultdict(dict)
        tie, row = self._tie, self._row
        for each, endings in counts.items():
            below[each & tie][each >> row] = endings
        return below

    def _recounting(self, active: ActiveKinds, later: ActiveKinds) -> Callable[[Counts], Counts]:
        """Moves each kind to the one that it is now counted as, or drops it."""
        if later is active:
            return lambda counts: counts
        column = ((1 << self._rows * self._row) - 1) // self._tie * ((1 << self._width) - 1)
        moves: defaultdict[int, int] = defaultdict(int)
        for kind, counted in enumerate(later.counted_as):
            if counted is not None and active.counted_as[kind] == kind:
                moves[(kind - counted) * self._width] |= column << kind * self._width
        moved = cache(lambda each: sum([(each & mask) >> by for by, mask in moves.items()]))
        done: dict[int, Counts] = {}

        def recounted(counts: Counts) -> Counts:
            if id(counts) not in done:
                into = done[id(counts)] = {}
                for each, endings in zip(map(moved, counts), counts.values(), strict=True):
                    into[each] = into.get(each, 0) | endings
            return done[id(counts)]

        return recounted


def _merged(several: Iterable[Counts], spending: Spending) -> Counts:
    first, *others = several
    merged = dict(first) if others else first
    for counts in others:
        spending.spend(len(counts))
        for each, endings in counts.items():
            merged[each] = merged.get(each, 0) | endings
    return merged


def _one_each(states: Iterable[PrizeState]) -> Iterable[PrizeState]:
    return {state.active: state for state in states}.values()


def _bundled(groups: Sequence[Counts]) -> Iterator[Counts]:
    """Interchangeable groups of games, as a few bundles whose groups all end alike.

    With two ways to end, bundles of 1, 2, 4, ... make every count, as binary digits do. With more
    ways they grow more slowly, so that the largest always fits into the commonest way. Any of the
    groups could be in any bundle, so each bundle has the endings of them all.
    """
    endings = {counts: union([group[counts] for group in groups]) for counts in groups[0]}
    bundled = 0
    while bundled < len(groups):
        size = min(1 + bundled // (len(endings) - 1), len(groups) - bundled)
        yield {counts * size: each for counts, each in endings.items()}
        bundled += size


def _ways_on(
    tie: int, arrivals: Counts, after_tie: Mapping[int, Sequence[PrizeState]]
) -> dict[PrizeState, list[int]]:
    """For each later state, the arrivals that lead to it when they join this tie."""
    if len(after_tie) < len(arrivals):
        joining = [whole - tie for whole in after_tie if whole - tie in arrivals]
    else:
        joining = [fresh for fresh in arrivals if tie + fresh in after_tie]
    ways: defaultdict[PrizeState, list[int]] = defaultdict(list)
    for fresh in joining:
        for after in after_tie[tie + fresh]:
            ways[after].append(fresh)
    return ways
