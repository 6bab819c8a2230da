"""Turns what the methods found about cash and about trophies into a forecast."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from clinch.masks import bits, union
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Forecast, PrizeProspects, Prospects, Span
from clinch.outcomes.ranges import CashRange, CashRanges, TrophyRaces
from clinch.section import Prize

_NO_CASH = CashRange({0: Span(0, 0)}, {}, 0, 0, 0)


def collated(position: Position, cash: CashRanges, trophies: TrophyRaces) -> Forecast:
    """With nothing yet known to be safe."""
    collation = _Collation(position, cash, trophies)
    exact = all(race.exact for race in trophies.races.values())
    return Forecast(collation.players(), collation.prizes(), cash.exact, exact)


class _Collation:
    def __init__(self, position: Position, cash: CashRanges, trophies: TrophyRaces) -> None:
        self._position = position
        self._cash = cash
        self._trophies = trophies

    def players(self) -> dict[int, Prospects]:
        racing: defaultdict[int, list[Prize]] = defaultdict(list)
        for prize, race in self._trophies.races.items():
            for player in race.contenders:
                racing[player].append(prize)
        players = sorted(self._cash.players.keys() | racing.keys())
        return {player: self._prospects(player, racing.get(player, ())) for player in players}

    def _prospects(self, player: int, trophies: Sequence[Prize]) -> Prospects:
        cash = self._cash.players.get(player, _NO_CASH)
        least, most = span = cash.span
        games = cash.games if least < most else 0
        any_points = self._position.any_points(player)
        points = bits(any_points)[::-1] if player in self._position.seats else ()
        by_points = {each: cash.by_points.get(each, span) for each in points}
        prospects = Prospects(least, most, by_points=by_points, by_game=cash.by_game, games=games)
        if not trophies:
            return prospects
        races = [self._trophies.races[prize] for prize in trophies]
        sure, possible = self._trophies.sure[player], union(x.contenders[player] for x in races)
        return replace(
            prospects,
            certain_trophies=frozenset(
                p for p in trophies if player in self._trophies.races[p].sure
            ),
            possible_trophies=frozenset(trophies),
            sure_of_a_trophy=sure == any_points,
            sure_beside_stacking=bool(self._position.awarder.stacking_awards)
            and self._trophies.sure_unstacked[player] == any_points,
            trophy_by_points={
                each: Span(sure >> each & 1, possible >> each & 1) for each in points
            },
            games=games | union(race.games_of.get(player, race.games) for race in races),
        )

    def prizes(self) -> Mapping[Prize, PrizeProspects]:
        sharing: defaultdict[int, list[int]] = defaultdict(list)
        in_doubt = 0
        for player, cash in self._cash.players.items():
            sharing[cash.sometimes].append(player)
            least, most = cash.span
            in_doubt |= cash.sometimes & ~(cash.always if least == most else 0)
        contenders: defaultdict[int, list[int]] = defaultdict(list)
        for prizes, players in sharing.items():
            for index in bits(prizes):
                contenders[index] += players
        games: defaultdict[int, int] = defaultdict(int)
        for prizes, bearing in self._cash.games.items():
            for index in bits(prizes & in_doubt):
                games[index] |= bearing

        prospects = {}
        for index, prize in enumerate(self._position.awarder.prizes):
            if race := self._trophies.races.get(prize):
                prospects[prize] = PrizeProspects.of(
                    race.contenders, race.certain, race.games, race.needed
                )
            else:
                certain = not in_doubt >> index & 1
                prospects[prize] = PrizeProspects.of(contenders[index], certain, games[index])
        return prospects
