"""The finishing order of the players who may win, for one outcome or for many at once."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from clinch import arrays
from clinch.arrays import PerOutcome, highest, lowest, stacked, unstacked, values_of, where
from clinch.section import Player, Section, Tiebreak, TieRuling
from clinch.section.values import to_halves
from clinch.standings.crosstable import Crosstable
from clinch.standings.method import StillLevel
from clinch.standings.playoff import played_off, playing_off
from clinch.standings.tiebreaks import METHODS
from clinch.standings.upsets import UpsetMethod, upset_score

NOBODY = -1
"""In place of a player, or of a player's key or turn."""

Figures = dict[int, PerOutcome]
"""One figure for each of some players."""


class Line(NamedTuple):
    """The players on one score, best first."""

    players: list[PerOutcome]
    """Who stands on each turn, by their index among those asked about."""
    turns: Figures


def score_groups(scores: Mapping[int, PerOutcome]) -> dict[int, list[int]]:
    """The players who can finish on each score, from the top score down."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for player, own in scores.items():
        for score in values_of(own):
            groups[score].append(player)
    return dict(sorted(groups.items(), reverse=True))


def may_lead(reach: Mapping[int, Sequence[int]]) -> list[int]:
    """All who may have the top score, given each player's scores from the least to the most."""
    top = max((scores[0] for scores in reach.values()), default=0)
    return [player for player, scores in reach.items() if scores[-1] >= top]


def last_resort(section: Section, player: Player) -> tuple[int, int, int]:
    """Sorts players whom nothing else parts: by pairing number, after rating if no tiebreaks."""
    rating = -1 if player.rating is None else player.rating
    return (0 if section.tiebreaks else -rating, player.number, player.id)


def tie_rulings(
    section: Section, kinds: Sequence[str] = ("coin_toss", "playoff")
) -> list[TieRuling]:
    """In the order in which they are applied."""
    rulings = [each for each in section.rulings if isinstance(each, TieRuling)]
    return [each for kind in kinds for each in rulings if each.kind == kind]


def ranked_with(
    section: Section,
    players: Iterable[int],
    opponents: Callable[[int], Iterable[int]],
    playing_off: Collection[int],
    level_with: Callable[[Collection[int]], Iterable[int]],
) -> set[int]:
    """These players, and the others whose places must be known in order to rank them.

    `playing_off` are all who may be in the announced playoff. `level_with` gives all who may finish
    level with any of some players.
    """
    related = set(players)
    tosses, playoffs = (
        [x.players for x in tie_rulings(section, [k])] for k in ("coin_toss", "playoff")
    )
    for rearranged in reversed([*tosses, playing_off, *playoffs]):
        if not related.isdisjoint(rearranged):
            related.update(rearranged)
    if any(METHODS[name].of_a_tie for name in section.tiebreaks):
        related.update(level_with(related))
    for name in section.tiebreaks:
        if METHODS[name].among_level:
            related |= set(level_with(related)).intersection(chain(*map(opponents, related)))
    return related


def bystanders(section: Section) -> list[Player]:
    """Those who win nothing, but stand in the official ranking."""
    return [p for p in section.players if not section.may_win(p) and p.replaced_by is None]


class Standings:
    """Tiebreaks are worked out only for the players whom somebody asks to have ordered."""

    def __init__(
        self,
        section: Section,
        players: Mapping[int, Player],
        scores: Figures,
        crosstable: Callable[[], Crosstable],
        playoff: Sequence[PerOutcome] = (),
    ) -> None:
        """`playoff` is how the announced one ends, as `played_off` takes it. With none, it leaves
        the order of the tiebreaks."""
        self._playoff = playoff
        self.scores = scores
        """The score that counts for prizes, in half points."""
        self._section = section
        self._players = players
        self._crosstable = crosstable
        self._tiebreaks: dict[tuple[str, int], PerOutcome] = {}
        self._upsets: dict[UpsetMethod, Figures] = {}

    @cached_property
    def crosstable(self) -> Crosstable:
        return self._crosstable()

    @cached_property
    def leaders(self) -> list[int]:
        return may_lead({player: (lowest(x), highest(x)) for player, x in self.scores.items()})

    def playoff_players(self) -> list[int]:
        """Of one outcome: the announced playoff's players, the best on tiebreak first."""
        if len(self.leaders) < 2:
            return []
        keys = self._before_playoffs(self.leaders)
        players = playing_off(self._section, self.scores[self.leaders[0]], len(self.leaders))
        return sorted(self.leaders, key=keys.__getitem__, reverse=True)[:players]

    def scores_for(self, upset: UpsetMethod | None) -> Figures:
        """What a list goes by: the scores, or the upset scores of those who can have one."""
        if upset is None:
            return self.scores
        if upset not in self._upsets:
            upsets = {player: upset_score(self.crosstable, player, upset) for player in self.scores}
            self._upsets[upset] = {player: each for player, each in upsets.items() if highest(each)}
        return self._upsets[upset]

    def keys(self, players: Collection[int], upset: UpsetMethod | None = None) -> Figures:
        """A number from 0 up for each player: the higher, the better placed.

        Its remainder by the number of `players` is the player's index among them.
        """
        keys = from_zero({player: self.scores_for(upset)[player] for player in players})
        if not all(isinstance(key, int) for key in keys.values()) or _tied(keys.values()):
            keys = then_by(keys, self._ranked(players)) if upset else self._ranked(players)
        return then_by(keys, {player: index for index, player in enumerate(players)})

    def line(self, here: Mapping[int, PerOutcome]) -> Line:
        """The order on one score. `here` says of each player whether they are on it."""
        keys = self.keys(here)
        table, shape = stacked([where(here[player], keys[player], NOBODY) for player in here])
        table = -np.sort(-table.T).T
        table = table[table.max(1) != NOBODY]
        order = np.where(table == NOBODY, NOBODY, table % len(here))
        turns = np.full((len(here) + 1, table.shape[1]), NOBODY, np.int16)
        np.put_along_axis(turns, order, np.arange(len(order))[:, None], 0)
        return Line(
            [unstacked(row, shape) for row in order],
            {player: unstacked(row, shape) for player, row in zip(here, turns, strict=False)},
        )

    def tiebreaks(self, players: Iterable[int]) -> tuple[Figures, list[Figures]]:
        """Keys by score and tiebreaks alone, and the values of each tiebreak in turn."""
        leaders = self.leaders if self._playoff else ()
        related = ranked_with(self._section, players, self._opponents, leaders, self._level_with)
        keys = from_zero({each: self._ranking[each] for each in related if each in self._ranking})
        values = []
        for name in self._section.tiebreaks:
            values.append(self._in_turn(name, keys))
            keys = then_by(keys, values[-1])
        return {player: key for player, key in keys.items() if player in self.scores}, values

    def _in_turn(self, name: Tiebreak, keys: Figures) -> Figures:
        method = METHODS[name]
        if method.of_a_tie:
            return method.of_a_tie(self.crosstable, keys)
        for player in keys:
            if method.among_level or (name, player) not in self._tiebreaks:
                level = partial(self._still_level, keys, player)
                self._tiebreaks[name, player] = self.tiebreak(name, player, level)
        return {player: self._tiebreaks[name, player] for player in keys}

    def _still_level(self, keys: Figures, player: int, opponent: int) -> PerOutcome:
        rivals = opponent in keys and opponent in self.scores and player in self.scores
        return rivals and keys[opponent] == keys[player]

    @cached_property
    def _ranking(self) -> Figures:
        """The scores of all who can be part of a tie that a tiebreak takes as a whole."""
        if not any(METHODS[name].of_a_tie for name in self._section.tiebreaks):
            return self.scores
        rows, others = self.crosstable.rows, bystanders(self._section)
        return self.scores | {p.id: rows[p.id].score + to_halves(p.adjustment) for p in others}

    @cached_property
    def _on_score(self) -> dict[int, list[int]]:
        return score_groups(self._ranking)

    def _level_with(self, players: Collection[int]) -> list[int]:
        scores = {x for p in players if p in self.scores for x in values_of(self.scores[p])}
        return [player for score in scores for player in self._on_score[score]]

    def tiebreak(self, name: Tiebreak, player: int, level: StillLevel) -> PerOutcome:
        return METHODS[name].value(self.crosstable, player, level)

    def _ranked(self, players: Collection[int]) -> Figures:
        keys = self._before_playoffs(players)
        if self._playoff and keys.keys() >= set(self.leaders):
            leaders = {player: keys[player] for player in self.leaders}
            keys |= played_off(self._section, self.scores, leaders, self._playoff)
        for ruling in tie_rulings(self._section, ["playoff"]):
            _rearrange(keys, ruling, self.scores)
        return {player: keys[player] for player in players}

    def _before_playoffs(self, players: Collection[int]) -> Figures:
        section = self._section
        level, _ = self.tiebreaks(players)
        best_first = sorted(level, key=lambda player: last_resort(section, self._players[player]))
        keys = then_by(level, {player: -turn for turn, player in enumerate(best_first)})
        for ruling in tie_rulings(section, ["coin_toss"]):
            _rearrange(keys, ruling, level)
        return keys

    def _opponents(self, player: int) -> list[int]:
        return [each for each, _ in self.crosstable.rows[player].games]


def _rearrange(keys: Figures, ruling: TieRuling, tied_on: Figures) -> None:
    """Puts a ruling's tied players, in its order, into the places that they hold between them."""
    for better, worse in combinations([player for player in ruling.players if player in keys], 2):
        one, other = keys[better], keys[worse]
        swap = (tied_on[better] == tied_on[worse]) & (one < other)
        keys[better], keys[worse] = where(swap, other, one), where(swap, one, other)


def _tied(scores: Collection[int]) -> bool:
    return len(set(scores)) < len(scores)


def then_by(keys: Figures, values: Figures) -> Figures:
    """Adds a last digit to the keys."""
    least, base = _range(values)
    if (max(map(highest, keys.values())) + 1) * base > arrays.LARGEST:
        keys, values = _renumbered(keys), _renumbered(values)
        least, base = _range(values)
    return {player: key * base + (values[player] - least) for player, key in keys.items()}


def from_zero(figures: Figures) -> Figures:
    """An arbiter's penalty can take a score below it."""
    least, _ = _range(figures)
    return figures if least >= 0 else {player: x - least for player, x in figures.items()}


def _range(figures: Figures) -> tuple[int, int]:
    least = min(map(lowest, figures.values()))
    return least, max(map(highest, figures.values())) - least + 1


def _renumbered(figures: Figures) -> Figures:
    found = np.unique(np.concatenate([np.ravel(figure) for figure in figures.values()]))
    return {player: arrays.plain(found.searchsorted(figure)) for player, figure in figures.items()}
