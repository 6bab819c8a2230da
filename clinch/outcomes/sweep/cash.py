"""Each player's cash, read from sweeps: one down the standings, and one down each upset list."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from clinch.masks import bits
from clinch.outcomes.budget import Meter
from clinch.outcomes.chances import NO_CHANCE, Chance, Chances
from clinch.outcomes.outlook import CashOutlook, Earnings
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import Span
from clinch.outcomes.sweep.descent import Descent

_STEPS_FOR_UPSETS = 300_000


class _Finish(NamedTuple):
    """Where one result of their own game leaves a player."""

    tokens: int
    chances: tuple[Chances | None, ...]
    """One for each descent."""
    fixed_sums: tuple[int, int]


class SweptCash:
    def __init__(self, position: Position, meter: Meter, floor: int = 0) -> None:
        """Only players who cannot finish below `floor` may be asked about."""
        self._position = position
        awarder = position.awarder
        upsets = [
            Descent(
                position,
                [payroll],
                position.upsets(payroll.upset),
                meter.part(0.25, _STEPS_FOR_UPSETS),
                floor=1,
            )
            for payroll in awarder.payrolls
            if payroll.upset
        ]
        standing = [payroll for payroll in awarder.payrolls if not payroll.upset]
        main = Descent(
            position, standing, position.scores, meter, bonus=awarder.fund.bonus, floor=floor
        )
        self._descents = [main, *upsets]
        self._findings = main.findings
        rounding = awarder.rounding
        self._odd_unit = (
            rounding.odd_units_by_tiebreak * rounding.step * awarder.fund.units_per_cent
        )
        self.exact = all(descent.exact for descent in self._descents) and not self._odd_unit
        """Final only once the players have been asked about."""

    def in_play(self) -> set[int]:
        """Nobody else is ever paid, or has a part in what another is paid."""
        position = self._position
        apart = position.paid_apart & position.scores.keys()
        return apart.union(*(descent.in_play() for descent in self._descents))

    def least(self, player: int) -> int:
        lows = (self._chance(finish, finish.tokens).least for finish in self._finishes(player))
        return min(self._position.paid(player, low) for low in lows)

    def outlook(self) -> CashOutlook:
        position = self._position
        players = set(position.paid_apart)
        for descent in self._descents:
            players.update(p for p, own in descent.levels.items() if max(own) >= descent.lowest)
        outlook = CashOutlook()
        alike: dict[object, Earnings] = {}
        for player in players:
            finishes = self._finishes(player)
            if player in position.paid_apart:
                outlook.players[player] = self._earnings(player, finishes, outlook)
            elif any(any(finish.chances) for finish in finishes):
                key = (*finishes, position.awarder.rounding.limits.get(player))
                if key not in alike:
                    alike[key] = self._earnings(player, finishes, outlook)
                outlook.players[player] = alike[key]
        outlook.exact = self.exact
        return outlook

    def _finishes(self, player: int) -> list[_Finish]:
        position = self._position
        scores: Sequence[int | None] = position.scores.get(player, [None])
        return [
            _Finish(
                self._findings.token(position.seats[player].game, result)
                if len(scores) > 1
                else self._findings.all_tokens,
                tuple([descent.chances(player, result) for descent in self._descents]),
                position.fixed_sums(player, score),
            )
            for result, score in enumerate(scores)
        ]

    def _earnings(self, player: int, finishes: Sequence[_Finish], outlook: CashOutlook) -> Earnings:
        position = self._position
        own_game = 1 << position.seats[player].game if len(finishes) > 1 else 0
        spans = []
        sometimes, always, all_games = 0, -1, 0
        for result, finish in enumerate(finishes):
            chance = self._chance(finish, finish.tokens)
            spans.append(self._span(player, chance))
            sometimes |= chance.sometimes
            always &= chance.always
            games = own_game
            for descent, chances in zip(self._descents, finish.chances, strict=True):
                if chances:
                    games |= descent.bearing(player, result)
            # Any game may move a tiebreak, and with it a share or a plus-score prize's odd unit.
            by_tiebreak = position.awarder.cash_by_tiebreak and not self.exact
            if by_tiebreak and (any(finish.chances) or chance.most):
                games = position.all_games
            outlook.games[chance.sometimes] |= games
            all_games |= games
        waiting = not own_game and spans[0].least < spans[0].most
        by_game = self._by_game(player, finishes[0]) if waiting else {}
        return Earnings(tuple(spans), by_game, all_games, sometimes, always)

    def _by_game(self, player: int, finish: _Finish) -> dict[int, tuple[Span, ...]]:
        findings, results = self._findings, range(len(self._position.results))
        narrowing = 0
        for chances in filter(None, finish.chances):
            narrowing |= findings.all_tokens & ~chances.with_both_extremes
        return {
            game: tuple(
                self._span(player, self._chance(finish, findings.token(game, result)))
                for result in results
            )
            for game in sorted({token // len(results) for token in bits(narrowing)})
        }

    def _chance(self, finish: _Finish, tokens: int) -> Chance:
        """Over the outcomes that have one of these results."""
        chances = [each.given(tokens) for each in finish.chances if each]
        fixed, prizes = finish.fixed_sums
        if not fixed and len(chances) <= 1:
            return chances[0] if chances else NO_CHANCE
        # Separate sweeps cannot tell whether their extremes can come together.
        self.exact &= sum(each.least < each.most for each in chances) <= 1
        return Chance(
            sum([each.least for each in chances], Fraction(fixed)),
            sum([each.most for each in chances], Fraction(fixed)),
            sum([each.sometimes for each in chances], prizes),
            sum([each.always for each in chances], prizes),
        )

    def _span(self, player: int, chance: Chance) -> Span:
        # Whoever is owed part of a unit may be the one to get the odd unit.
        most = chance.most + -chance.most % self._odd_unit if self._odd_unit else chance.most
        return Span(self._position.paid(player, chance.least), self._position.paid(player, most))
