"""Turns what the methods found into a forecast, by player, prize and board."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from clinch.masks import bits
from clinch.outcomes.outlook import CashOutlook, Earnings, TrophyOutlook
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import OwnResult, PrizeProspects, Prospects, Span
from clinch.section import Prize

_NO_EARNINGS = Earnings((Span(0, 0),), {}, 0, 0, 0)
_OWN_RESULTS: tuple[Mapping[OwnResult, int], ...] = (
    {"win": 0, "draw": 1, "loss": 2},
    {"win": 2, "draw": 1, "loss": 0},
)
"""For White and for Black, the index of each among the ordinary results."""


class Collation:
    def __init__(self, position: Position, cash: CashOutlook, trophies: TrophyOutlook) -> None:
        self._position = position
        self._cash = cash
        self._trophies = trophies
        self._numbers = [game.board or 0 for game in position.games]
        self._board_sets: dict[int, frozenset[int]] = {}

    def _boards(self, games: int) -> frozenset[int]:
        if games not in self._board_sets:
            self._board_sets[games] = frozenset([self._numbers[game] for game in bits(games)])
        return self._board_sets[games]

    def players(
        self, safe_cash: Mapping[int, int], safe_trophies: Collection[Prize]
    ) -> dict[int, Prospects]:
        racing: defaultdict[int, list[Prize]] = defaultdict(list)
        for prize, race in self._trophies.races.items():
            for player in race.contenders:
                racing[player].append(prize)
        players = {}
        for player in sorted(self._cash.players.keys() | racing.keys()):
            prospects = self._with_cash(player, safe_cash.get(player, 0))
            if player in racing:
                prospects = self._with_trophies(prospects, player, racing[player], safe_trophies)
            players[player] = prospects
        return players

    def _games_for_cash(self, player: int) -> int:
        earnings = self._cash.players.get(player, _NO_EARNINGS)
        least, most = earnings.span
        return earnings.games if least < most else 0

    def _with_cash(self, player: int, safe: int) -> Prospects:
        earnings = self._cash.players.get(player, _NO_EARNINGS)
        least, most = earnings.span
        by_result = {}
        if seat := self._position.seats.get(player):
            spans = earnings.by_own * (3 // len(earnings.by_own))
            by_result = {name: spans[index] for name, index in _OWN_RESULTS[seat.side].items()}
        return Prospects(
            least,
            most,
            safe,
            by_result=by_result,
            by_board={self._numbers[game]: spans for game, spans in earnings.by_game.items()},
            boards=self._boards(self._games_for_cash(player)),
        )

    def _with_trophies(
        self, prospects: Prospects, player: int, prizes: Sequence[Prize], safe: Collection[Prize]
    ) -> Prospects:
        races, served = self._trophies.races, self._trophies.served[player]
        certain = frozenset(prize for prize in prizes if races[prize].certain)
        possible, games = 0, self._games_for_cash(player)
        for prize in prizes:
            possible |= races[prize].contenders[player]
            games |= races[prize].games
        seat = self._position.seats.get(player)
        by_result = {
            name: Span(served >> index & 1, possible >> index & 1)
            for name, index in (_OWN_RESULTS[seat.side].items() if seat else ())
        }
        return replace(
            prospects,
            certain_trophies=certain,
            possible_trophies=frozenset(prizes),
            safe_trophies=frozenset(prize for prize in certain if prize in safe),
            sure_of_a_trophy=served == (0b111 if seat else 1),
            trophy_by_result=by_result,
            boards=self._boards(games),
        )

    def prizes(self) -> dict[Prize, PrizeProspects]:
        sharing: defaultdict[int, list[int]] = defaultdict(list)
        in_doubt = 0
        for player, earnings in self._cash.players.items():
            sharing[earnings.sometimes].append(player)
            least, most = earnings.span
            in_doubt |= earnings.sometimes & ~(earnings.always if least == most else 0)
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
                prospects[prize] = self._prize(race.contenders, race.certain, race.games)
            else:
                certain = not in_doubt >> index & 1
                prospects[prize] = self._prize(contenders[index], certain, games[index])
        return prospects

    def _prize(self, contenders: Collection[int], certain: bool, games: int) -> PrizeProspects:
        if not contenders:
            return PrizeProspects("unawarded", frozenset())
        if certain:
            return PrizeProspects("clinched", frozenset(contenders))
        return PrizeProspects("pending", frozenset(contenders), self._boards(games))
