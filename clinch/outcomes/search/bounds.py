"""Sound bounds for the scores that the search had no time for.

They rest on two facts that hold under every tie rule. Nobody is paid more than the best prize left
to them. And a player with no limit, to whom only one list is still open, takes one of its prizes,
or ties with somebody who takes the last.
"""

from collections import defaultdict
from collections.abc import Sequence

from clinch.cash.pool import linked
from clinch.cash.prizes import CashPrizes
from clinch.masks import union
from clinch.outcomes.position import GameGroup, Position
from clinch.outcomes.search.award_ranges import NO_SHARE
from clinch.outcomes.search.search import CashRangeSearch


class _MostLeft:
    """The prizes of one allocator that can still be left, as the scores go by."""

    def __init__(self, prizes: CashPrizes, left: int) -> None:
        self.prizes, self.left = prizes, left
        self._takers: dict[tuple[int, int], list[int]] = {}
        """For each list and group of games, how many prizes each ending has used up."""

    def take(self, prize_list: int, group: GameGroup | None, ending: int) -> None:
        if group is not None:
            # Games use up only as many prizes as their most sparing ending does.
            takers = self._takers.setdefault(
                (prize_list, group.first_bit), [0] * len(group.endings)
            )
            before = min(takers)
            takers[ending] += 1
            if min(takers) == before:
                return
        own = self.left & self.prizes.of_list[prize_list]
        self.left ^= own & -own


def enter_bounds(position: Position, search: CashRangeSearch) -> dict[int, tuple[int, ...]]:
    """Fills the rest of the findings. Returns the lists that may be open on those scores."""
    states, reached = search.states, [state.remaining for state in search.reached]
    bonus = max((each[0][-1] for each in reached), default=0)
    most_left = [
        _MostLeft(allocator.prizes, union(x for each in reached for x in each[index][:2]))
        for index, allocator in enumerate(states.allocators)
    ]
    arrivals: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for player, own in search.scores.items():
        for ending, score in enumerate(own):
            arrivals[score].append((player, ending))

    open_lists = {}
    for score in reversed(search.to_do):
        lists = tuple(each.prizes.lists_of(each.left) for each in most_left)
        if not (bonus or any(lists)):
            break
        open_lists[score] = lists
        here = {states.kind_of[player] for player, _ in arrivals[score]}
        _enter_score(position, search, score, here, most_left, bonus)
        for player, ending in arrivals[score]:
            kinds = states.kinds[states.kind_of[player]]
            for each, left, (admitted, limit) in zip(most_left, lists, kinds, strict=True):
                if not limit and (admitted & left).bit_count() == 1:
                    only = (admitted & left).bit_length() - 1
                    each.take(only, position.group_of.get(player), ending)
        if any(min(search.scores[player]) == score for player, _ in arrivals[score]):
            bonus = 0
    return open_lists


def _enter_score(
    position: Position,
    search: CashRangeSearch,
    score: int,
    here: set[int],
    most_left: Sequence[_MostLeft],
    bonus: int,
) -> None:
    """Each kind gets anything from nothing to its best prizes, in a pool of any that are left."""
    most, pools = dict.fromkeys(here, bonus), dict.fromkeys(here, 0)
    for index, each in enumerate(most_left):
        prizes, kinds = each.prizes, search.states.kinds
        choices = prizes.masks([prizes.of_lists(kinds[k][index].lists) & each.left for k in here])
        found = zip(
            here,
            prizes.best(choices).tolist(),
            linked(choices[:, None])[:, 0].tolist(),
            strict=True,
        )
        for kind, best, pool in found:
            most[kind] += best
            pools[kind] |= position.prize_mask(x.prize for x in prizes.named(pool))
    active = search.states.start.active
    for kind in here:
        if (counted := active.counted_as[kind]) is not None:
            shares = NO_SHARE, (most[kind], 1, pools[kind])
            search.findings.enter_any_of(score, active, counted, shares, position.all_endings)
