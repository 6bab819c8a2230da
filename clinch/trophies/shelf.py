"""Handing out trophies (rule 33D): one for each player, the best-placed choosing first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clinch.section import Player, Prize, PrizeList, Section

Line = Iterable[tuple[Sequence[int], Callable[[], Sequence[int]]]]
"""Tied players from the top down, each tie with a way to order it should that be needed."""


class Slot(NamedTuple):
    prize: Prize
    trophy: str | None
    """None for a place that the list skips."""


@dataclass
class Deal:
    served: frozenset[int]
    """Those who came with a trophy from an earlier shelf."""
    holders: dict[Prize, int] = field(default_factory=dict)
    skipped: dict[Prize, int] = field(default_factory=dict)
    """Who stands on each skipped place."""


class Shelf:
    """Lists whose trophies are handed out together, in the order of their priorities."""

    def __init__(self, lists: Iterable[PrizeList], section: Section, players: Sequence[Player]):
        self.lists = sorted(
            (each for each in lists if any(each.trophies)), key=lambda each: each.precedence
        )
        firsts_first = section.rules.trophy_order == "first_prizes_first"
        keyed = [
            (priority, slot.prize.rank if firsts_first or each.is_place else 0, index, slot)
            for index, each in enumerate(self.lists)
            for priority, slot in _slots(each)
        ]
        self.slots = [slot for *_, slot in sorted(keyed)]
        self.open_to = {
            player.id: frozenset(each.name for each in self.lists if each.admits(player))
            for player in players
        }
        """The names of the lists that admit each player."""
        self.moves_up = section.rules.mark_skipped

    def deal(self, line: Line, scores: Mapping[int, int], served: Iterable[int]) -> Deal:
        """Go down the line, passing over those already `served` with a trophy."""
        deal = Deal(frozenset(served))
        left = list(self.slots)
        for tied, in_order in line:
            if not left:
                break
            lists = {slot.prize.list for slot in left}
            if any(self.open_to[p] & lists for p in tied if p not in deal.served):
                for player in in_order():
                    if player not in deal.served:
                        self._take(player, left, deal)
        if self.moves_up:
            self.move_up(deal, scores)
        return deal

    def _take(self, player: int, left: list[Slot], deal: Deal) -> None:
        lists = set(self.open_to[player])
        for slot in [slot for slot in left if slot.prize.list in lists]:
            if slot.prize.list in lists:
                left.remove(slot)
                if slot.trophy is not None:
                    deal.holders[slot.prize] = player
                    return
                # A skipped place uses up the player's turn in that list, and in no other.
                deal.skipped[slot.prize] = player
                lists.remove(slot.prize.list)

    def move_up(self, deal: Deal, scores: Mapping[int, int]) -> None:
        """A player on a skipped place takes the next trophy from a winner on the same score."""
        for each in self.lists:
            waiting: list[tuple[Prize, int]] = []
            for _, slot in _slots(each):
                prize, holder = slot.prize, deal.holders.get(slot.prize)
                if prize in deal.skipped and deal.skipped[prize] not in deal.holders.values():
                    waiting.append((prize, deal.skipped[prize]))
                elif holder is not None:
                    waiting = [one for one in waiting if scores[one[1]] == scores[holder]]
                    if waiting:
                        place, deal.holders[prize] = waiting.pop(0)
                        deal.skipped.pop(place, None)
                        waiting.append((prize, holder))


def shelves(section: Section, players: Sequence[Player]) -> list[list[Shelf]]:
    """The runs of shelves within which a player wins one trophy: place then class, and each
    stacking or upset list by itself."""
    shared = [each for each in section.prizes if not each.on_top]
    runs = [
        [
            [each for each in shared if each.is_place],
            [each for each in shared if not each.is_place],
        ],
        *([[each]] for each in section.prizes if each.on_top and not each.special),
    ]
    stocked = [
        [Shelf(lists, section, players) for lists in run if any(any(x.trophies) for x in lists)]
        for run in runs
    ]
    return [run for run in stocked if run]


def _slots(prize_list: PrizeList) -> list[tuple[int, Slot]]:
    """With their priorities. A blank one is 0, and a skipped place has the next trophy's."""
    slots: list[tuple[int, Slot]] = []
    priorities = prize_list.priorities or (None,) * len(prize_list.trophies)
    for rank in range(len(prize_list.trophies), 0, -1):
        trophy = prize_list.trophies[rank - 1]
        slot = Slot(Prize(prize_list.name, rank, "trophy"), trophy)
        if trophy is not None:
            slots.append((priorities[rank - 1] or 0, slot))
        elif slots:
            slots.append((slots[-1][0], slot))
    return slots[::-1]
