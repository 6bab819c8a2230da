"""Sound bounds for the levels that the sweep had no time for.

They rest on two facts that hold under every tie policy. Nobody is paid more than the best prize
left to them. And a player with no limit, to whom only one list is still open, takes one of its
prizes, or ties with somebody who takes the last.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from clinch.cash.pool import linked_lists
from clinch.cash.purse import Purse, Used
from clinch.outcomes.awards import (
    NO_AWARD,
)
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.sweep.findings import Findings
from clinch.outcomes.sweep.stages import Stage, Stages


class Drain:
    """The fewest prizes of one payroll that can be gone, as the levels go by."""

    def __init__(self, purse: Purse, starts: Iterable[Used]) -> None:
        self.purse = purse
        self._gone = [min(counts) for counts in zip(purse.spent, *starts, strict=True)]
        self._takers: dict[tuple[int, int], list[int]] = {}
        """For each list and game, how many prizes each result has used up."""

    @property
    def used(self) -> Used:
        return tuple(map(min, self._gone, self.purse.spent))

    def take(self, prize_list: int) -> None:
        self._gone[prize_list] += 1

    def take_after(self, prize_list: int, game: int, result: int, results: int) -> None:
        """A game uses up only as many prizes as its most sparing result does."""
        takers = self._takers.setdefault((prize_list, game), [0] * results)
        before = min(takers)
        takers[result] += 1
        self._gone[prize_list] += min(takers) - before


def enter_bounds(
    position: Position,
    stages: Stages,
    levels: Levels,
    findings: Findings,
    reached: Iterable[Stage],
    levels_left: Sequence[int],
) -> dict[int, tuple[int, ...]]:
    """Fill the rest of the findings. Returns the lists that may be open on each of those levels."""
    reached = list(reached)
    bonus = max(stage.bonus for stage in reached)
    drains = [
        Drain(payroll.purse, (used for stage in reached for used in stage.carries[index][:2]))
        for index, payroll in enumerate(stages.payrolls)
    ]
    arrivals: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for player, own in levels.items():
        for result, level in enumerate(own):
            arrivals[level].append((player, result))

    open_lists = {}
    for level in levels_left:
        used = [drain.used for drain in drains]
        lists = tuple(d.purse.open_lists(gone) for d, gone in zip(drains, used, strict=True))
        if not (bonus or any(lists)):
            break
        open_lists[level] = lists
        here = {stages.kind_of[player] for player, _ in arrivals[level]}
        _enter_level(position, stages, findings, level, here, used, bonus)
        for player, result in arrivals[level]:
            profiles = stages.kinds[stages.kind_of[player]]
            for drain, left, (admitted, limit) in zip(drains, lists, profiles, strict=True):
                if not limit and (admitted & left).bit_count() == 1:
                    only = (admitted & left).bit_length() - 1
                    if len(levels[player]) == 1:
                        drain.take(only)
                    else:
                        game = position.seats[player].game
                        drain.take_after(only, game, result, len(position.results))
        if any(min(levels[player]) == level for player, _ in arrivals[level]):
            bonus = 0
    return open_lists


def _enter_level(
    position: Position,
    stages: Stages,
    findings: Findings,
    level: int,
    here: set[int],
    used: Sequence[Used],
    bonus: int,
) -> None:
    """Each kind gets anything from nothing to its best prizes, in a pool of any that are left."""
    most = dict.fromkeys(here, bonus)
    prizes = dict.fromkeys(here, 0)
    for index, (payroll, gone) in enumerate(zip(stages.payrolls, used, strict=True)):
        purse = payroll.purse
        left = purse.open_lists(gone)
        admitted = {kind: stages.kinds[kind][index][0] & left for kind in here}
        masks = set(admitted.values())
        best = {mask: purse.best(gone, mask) for mask in masks}
        pooled = {
            lists: sum(position.bit_of[item.prize] for item in purse.left(gone, lists))
            for lists in linked_lists(masks)
        }
        for kind, mask in admitted.items():
            most[kind] += best[mask]
            prizes[kind] |= sum(each for lists, each in pooled.items() if lists & mask)
    view = stages.start.view
    page = findings.page(level, view)
    for kind in here:
        if (stand_in := view.stand_in[kind]) is not None:
            for award in (NO_AWARD, (most[kind], 1, prizes[kind])):
                page.awards[stand_in][award] = findings.all_tokens
