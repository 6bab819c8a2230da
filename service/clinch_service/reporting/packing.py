"""A section or a contest on its way to a worker.

Pickling takes about 20 ms for each 1,000 players, and would hold up the event loop after every
result, once for its section and again for each contest over it. So a section is pickled now and
then, and travels with the few games that have changed since.
"""

import pickle
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache

from clinch.section import Game, Section
from clinch.tournament import Contest
from clinch_service.ledger.events import Terms
from clinch_service.ledger.fold import Ledger

_MOST_CHANGES = 50


@dataclass(frozen=True)
class Parcel:
    pickled: bytes
    games: dict[int, Game] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)

    def open(self) -> Section:
        section = _unpickled(self.pickled)
        games = tuple(self.games.get(index, game) for index, game in enumerate(section.games))
        section = section.model_copy(update={"games": games})
        return section.under(self.terms.based_on, self.terms.currency)


@dataclass(frozen=True)
class ContestParcel:
    contest: Contest
    sections: list[Parcel]
    currency: str | None


@lru_cache(maxsize=32)
def _unpickled(pickled: bytes) -> Section:
    section: Section = pickle.loads(pickled)
    return section


class Packer:
    """Packs one ledger's successive states."""

    def __init__(self) -> None:
        self._sections: defaultdict[str, _SectionPacker] = defaultdict(_SectionPacker)

    def pack(self, ledger: Ledger) -> Parcel | ContestParcel:
        if ledger.contest is None:
            return self.section(ledger)
        sections = list(map(self.section, ledger.parts.values()))
        return ContestParcel(ledger.contest, sections, ledger.inherited.currency)

    def section(self, ledger: Ledger) -> Parcel:
        return replace(self._sections[ledger.id].pack(ledger.section), terms=ledger.inherited)


class _SectionPacker:
    def __init__(self) -> None:
        self._base = Section()
        self._parcel = Parcel(pickle.dumps(self._base))

    def pack(self, section: Section) -> Parcel:
        base = self._base
        # The fold shares whatever an event leaves alone, so identity is enough to tell.
        same = all(value is getattr(base, name) for name, value in section if name != "games")
        if same and len(section.games) == len(base.games):
            games = {i: game for i, game in enumerate(section.games) if game is not base.games[i]}
            if len(games) <= _MOST_CHANGES:
                return replace(self._parcel, games=games)
        self._base, self._parcel = section, Parcel(pickle.dumps(section))
        return self._parcel
