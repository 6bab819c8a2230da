"""Which trophies are handed out together, and in what order."""

import copy
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from clinch.section import Player, Prize, PrizeList, Section


class TrophyPlace(NamedTuple):
    prize: Prize
    trophy: str | None
    """None for a place that its list skips."""


class TrophyTier:
    """Lists whose trophies are handed out together, in the order of their priorities."""

    def __init__(self, lists: Iterable[PrizeList], section: Section) -> None:
        self.lists = sorted(lists, key=lambda each: each.precedence)
        firsts_first = section.rules.trophy_order == "first_prizes_first"
        # A second list that is open to all goes on where the first ends.
        keyed = [
            (priority, place.prize.rank if firsts_first and not each.is_place else 0, index, place)
            for index, each in enumerate(self.lists)
            for priority, place in _prioritised(each)
        ]
        self.places = [place for *_, place in sorted(keyed)]
        self.moves_up = section.rules.mark_skipped and not all(x.trophy for x in self.places)
        """Whether a trophy can then still change hands, to a player on a skipped place."""

    def places_of(self, name: str) -> list[TrophyPlace]:
        """One list's places, from the first down."""
        return sorted(place for place in self.places if place.prize.list == name)


class TrophyGroup:
    """Trophies of which a player may win only one. Each tier takes those who are left."""

    def __init__(self, tiers: Sequence[TrophyTier], players: Sequence[Player]) -> None:
        self.tiers = tiers
        self.places = [place for tier in tiers for place in tier.places]
        self.upset = tiers[0].lists[0].upset
        self.eligible = {
            each.name: frozenset([player.id for player in players if each.admits(player)])
            for tier in tiers
            for each in tier.lists
        }
        """Who may win from each list."""

    def deciding(self, prizes: Container[Prize]) -> Self:
        """The group without the places that can make no difference to these."""
        part, tiers = copy.copy(self), []
        players: frozenset[int] = frozenset()
        for whole in reversed(self.tiers):
            tier, kept = copy.copy(whole), []
            for place in reversed(tier.places):
                eligible = self.eligible[place.prize.list]
                if place.prize in prizes or tier.moves_up or not players.isdisjoint(eligible):
                    kept.append(place)
                    players |= eligible
            tier.places = kept[::-1]
            tiers.append(tier)
        part.tiers = tiers[::-1]
        part.places = [place for tier in part.tiers for place in tier.places]
        return part


def trophy_groups(section: Section, players: Sequence[Player]) -> list[TrophyGroup]:
    """Place trophies and then class trophies; and each stacking or upset list by itself."""
    lists = [each for each in section.prizes if any(each.trophies) and not each.special]
    shared = [each for each in lists if not each.on_top]
    groups = [
        [[x for x in shared if x.is_place], [x for x in shared if not x.is_place]],
        *([[each]] for each in lists if each.on_top),
    ]
    return [
        TrophyGroup([TrophyTier(tier, section) for tier in tiers if tier], players)
        for tiers in groups
        if any(tiers)
    ]


def _prioritised(prize_list: PrizeList) -> Iterator[tuple[int, TrophyPlace]]:
    """A blank priority is 0, and a skipped place has the next trophy's."""
    priorities = prize_list.priorities or (None,) * len(prize_list.trophies)
    priority = None
    for rank in range(len(prize_list.trophies), 0, -1):
        if trophy := prize_list.trophies[rank - 1]:
            priority = priorities[rank - 1] or 0
        if priority is not None:
            yield priority, TrophyPlace(Prize(prize_list.name, rank, "trophy"), trophy)
