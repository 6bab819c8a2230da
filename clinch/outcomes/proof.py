"""What is proved stays proved.

A forecast covers every way that the open games can end, so it still holds once some of them have,
and after any change that the prizes cannot feel. A later forecast starts from it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from clinch.awards import Awarder
from clinch.masks import bits
from clinch.outcomes.fingerprint import fingerprint, ordinary_result
from clinch.outcomes.prospects import (
    NO_PROSPECTS,
    NO_TROPHY,
    Forecast,
    PrizeProspects,
    Prospects,
    Span,
)
from clinch.section import Prize, Result
from clinch.section.results import ORDINARY_RESULTS


@dataclass(frozen=True)
class Proof:
    """A forecast, with what it takes to tell whether it holds for another state of the section."""

    fingerprint: str
    games: Sequence[tuple[int, ...]]
    """The identity of each game that was open."""
    players: Mapping[int, Prospects]
    prizes: Sequence[tuple[Prize, PrizeProspects]]
    exact_cash: bool
    exact_trophies: bool
    contradicted: bool = False
    """Whether the self-check found a fault in it. It is then checked whenever it is used."""

    @classmethod
    def of(cls, awarder: Awarder, found: Forecast, contradicted: bool = False) -> "Proof":
        games = [game.identity for game in awarder.open_games]
        prizes, exact = list(found.prizes.items()), (found.exact_cash, found.exact_trophies)
        return cls(
            fingerprint(awarder, set(games)), games, found.players, prizes, *exact, contradicted
        )

    def carried_to(self, awarder: Awarder) -> Forecast | None:
        """What it says of the section as it is now; None if it no longer holds."""
        earlier = {identity: index for index, identity in enumerate(self.games)}
        if any(game.identity not in earlier for game in awarder.open_games):
            return None
        if fingerprint(awarder, earlier) != self.fingerprint:
            return None
        still_open = {earlier[game.identity]: n for n, game in enumerate(awarder.open_games)}
        ended: dict[int, Result] = {}
        gained: dict[int, int] = {}
        playing = Counter(p for game in awarder.open_games for p in (game.white, game.black))
        for game in awarder.section.games:
            if game.result and game.identity in earlier:
                if not (result := ordinary_result(awarder, game.result)):
                    return None
                ended[earlier[game.identity]] = result
                for player, halves in zip((game.white, game.black), result.halves, strict=True):
                    gained[player] = gained.get(player, 0) + halves

        # A list may have been renamed, and the games have fewer or other indexes.
        named = dict(zip((prize for prize, _ in self.prizes), awarder.prizes, strict=True))
        moved = still_open | {len(self.games): len(still_open)}
        games = cache(lambda mask: sum(1 << moved[n] for n in bits(mask) if n in moved))
        players = {}
        for player, was in self.players.items():
            was = (
                _after_own_games(was, gained[player], playing[player]) if player in gained else was
            )
            players[player] = replace(
                _after_other_games(was, ended),
                certain_trophies=frozenset(map(named.__getitem__, was.certain_trophies)),
                possible_trophies=frozenset(map(named.__getitem__, was.possible_trophies)),
                safe_trophies=frozenset(map(named.__getitem__, was.safe_trophies)),
                by_game={still_open[n]: x for n, x in was.by_game.items() if n in still_open},
                games=games(was.games),
            )
        prizes = {named[prize]: replace(x, games=games(x.games)) for prize, x in self.prizes}
        exact = (each and not ended for each in (self.exact_cash, self.exact_trophies))
        return Forecast(players, prizes, *exact)


def _after_own_games(was: Prospects, gained: int, still_open: int) -> Prospects:
    points = range(2 * still_open, -1, -1)
    cash = {each: was.by_points[gained + each] for each in points}
    trophies = {each: was.trophy_by_points.get(gained + each, NO_TROPHY) for each in points}
    (least, most), (sure, possible) = (Span.covering(x.values()) for x in (cash, trophies))
    return replace(
        was,
        least=least,
        most=most,
        possible_trophies=was.possible_trophies if possible else frozenset(),
        sure_of_a_trophy=bool(sure),
        by_points=cash if still_open else {},
        trophy_by_points=trophies if still_open and possible else {},
    )


def _after_other_games(was: Prospects, ended: Mapping[int, Result]) -> Prospects:
    span = Span(was.least, was.most)
    for game in was.by_game.keys() & ended.keys():
        span = span.within(was.by_game[game][ORDINARY_RESULTS.index(ended[game])])
    return replace(was, least=span.least, most=span.most, safe_exact=was.safe_exact and not ended)


def narrowed(found: Forecast, proved: Forecast | None) -> Forecast:
    """All that two forecasts of one position say between them."""
    if proved is None:
        return found
    players = {
        player: _both(each, proved.players.get(player, NO_PROSPECTS))
        for player, each in found.players.items()
    }
    prizes = {}
    for prize, one in found.prizes.items():
        other = proved.prizes[prize]
        contenders = one.contenders & other.contenders
        if prize.kind == "trophy":
            contenders = frozenset(p for p in contenders if prize in players[p].possible_trophies)
        needed = one.needed and one.needed.within(other.needed or one.needed)
        certain = "clinched" in (one.status, other.status)
        prizes[prize] = PrizeProspects.of(contenders, certain, one.games & other.games, needed)
    exact_cash = found.exact_cash or proved.exact_cash
    return Forecast(players, prizes, exact_cash, found.exact_trophies or proved.exact_trophies)


def _both(one: Prospects, other: Prospects) -> Prospects:
    whole = Span(other.least, other.most)
    span = whole.within(Span(one.least, one.most))
    possible = one.possible_trophies & other.possible_trophies
    by_game = dict(one.by_game if span.least < span.most else {})
    for game, spans in other.by_game.items() if span.least < span.most else ():
        by_game[game] = tuple(map(Span.within, spans, by_game.get(game, spans)))
    return Prospects(
        *span,
        safe=max(one.safe, other.safe),
        safe_exact=one.safe_exact or other.safe_exact,
        certain_trophies=one.certain_trophies | other.certain_trophies,
        possible_trophies=possible,
        safe_trophies=one.safe_trophies | other.safe_trophies,
        sure_of_a_trophy=one.sure_of_a_trophy or other.sure_of_a_trophy,
        sure_beside_stacking=one.sure_beside_stacking or other.sure_beside_stacking,
        by_points={n: x.within(other.by_points.get(n, whole)) for n, x in one.by_points.items()},
        trophy_by_points={
            n: x.within(other.trophy_by_points[n])
            for n, x in one.trophy_by_points.items()
            if possible
        },
        by_game={game: tuple(map(span.within, spans)) for game, spans in by_game.items()},
        games=one.games & other.games,
    )
