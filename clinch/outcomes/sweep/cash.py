"""Each player's cash, read from sweeps: one down the standings, and one down each upset list."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from clinch.cash.payroll import Payroll
from clinch.cash.purse import bits, union
from clinch.outcomes.budget import Meter
from clinch.outcomes.outlook import CashOutlook, Earnings
from clinch.outcomes.position import Levels, Position
from clinch.outcomes.prospects import Span
from clinch.outcomes.sweep.caution import enter_bounds
from clinch.outcomes.sweep.ledger import NO_CHANCE, Account, Chance, Ledger
from clinch.outcomes.sweep.stages import Stages
from clinch.outcomes.sweep.tallies import Sweep

_STEPS_FOR_UPSETS = 300_000


class Descent:
    """One sweep, finished off with bounds if need be."""

    def __init__(
        self,
        position: Position,
        payrolls: Sequence[Payroll],
        levels: Levels,
        meter: Meter,
        *,
        bonus: int = 0,
        floor: int,
    ) -> None:
        self._position = position
        self.levels = levels
        self._stages = stages = Stages(position, payrolls, levels, bonus)
        self.ledger = Ledger(position, stages)
        sweep = Sweep(position, stages, levels, self.ledger, floor)
        finished = sweep.run(meter)
        self._guessed = any(ties.guessed for ties in stages.ties)
        self.exact = finished and not self._guessed
        self._open_lists = {
            level: tuple(
                union(lists) for lists in zip(*(view.lists for view in pages), strict=True)
            )
            for level, pages in self.ledger.pages.items()
        }
        if not finished:
            rest = sweep.levels[sweep.done :]
            self._open_lists |= enter_bounds(
                position, stages, levels, self.ledger, sweep.reached, rest
            )
        self.lowest = min(self._open_lists, default=floor)
        """Nobody is paid below this level."""
        self._coupled = bool(bonus) or any(limit for kind in stages.kinds for _, limit in kind)
        self._bearing: dict[tuple[int, int], int] = {}
        self._arrivals: dict[int, dict[int, int]] = {}

    def account(self, player: int, result: int) -> Account | None:
        own = self.levels.get(player)
        if own is None or own[result] < self.lowest:
            return None
        return self.ledger.account(own[result], self._stages.kind_of[player])

    def in_play(self) -> set[int]:
        """Those who can finish on a level where a list may be open to them."""
        bonus, kind_of = self._stages.start.bonus, self._stages.kind_of
        return {
            player
            for player, own in self.levels.items()
            for level in own
            if level in self._open_lists and (bonus or self._lists(kind_of[player], level))
        }

    def bearing(self, player: int, result: int) -> int:
        """The games that may change what the player gets after this result of their own."""
        if self._guessed:
            return (1 << len(self._position.games)) - 1
        level, kind = self.levels[player][result], self._stages.kind_of[player]
        if (level, kind) not in self._bearing:
            self._bearing[level, kind] = self._games_above(level, kind)
        return self._bearing[level, kind]

    def _games_above(self, lowest: int, kind: int) -> int:
        """Follow the kind's lists up the standings.

        A list is affected only by its own players, until one of them has another list open too;
        from there up, every list that was in play on that level counts.
        """
        games = 0
        followed = self._lists(kind, lowest)
        for level in sorted(each for each in self._open_lists if each >= lowest):
            here = self._arrivals_on(level)
            if self._coupled or any(lists & followed and lists & lists - 1 for lists in here):
                followed = -1 if self._coupled else followed | union(here)
            games |= union(
                each for lists, each in here.items() if lists & followed or self._coupled
            )
        return games

    def _arrivals_on(self, level: int) -> dict[int, int]:
        """For each set of lists open to somebody who can finish on the level, their games."""
        if not self._arrivals:
            by_kind: defaultdict[tuple[int, int], int] = defaultdict(int)
            seats, kind_of = self._position.seats, self._stages.kind_of
            for player, own in self.levels.items():
                for each in own:
                    if each >= self.lowest:
                        moves = len(own) > 1 and min(own) < max(own)
                        by_kind[each, kind_of[player]] |= 1 << seats[player].game if moves else 0
            self._arrivals = {each: defaultdict(int) for each in self._open_lists}
            for (each, kind), games in by_kind.items():
                if each in self._arrivals:
                    self._arrivals[each][self._lists(kind, each)] |= games
        return self._arrivals[level]

    def _lists(self, kind: int, level: int) -> int:
        """The lists that may be open to a kind on a level, those of all payrolls in one mask."""
        lists = 0
        stages = self._stages
        for payroll, (admitted, _), left in zip(
            stages.payrolls, stages.kinds[kind], self._open_lists[level], strict=True
        ):
            lists = lists << len(payroll.purse.lists) | admitted & left
        return lists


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
        self._all_tokens = main.ledger.all_tokens
        self._token = main.ledger.token
        self.exact = all(descent.exact for descent in self._descents)
        self._alike: dict[object, Earnings] = {}

    def in_play(self) -> set[int]:
        """Nobody else is ever paid, or has a part in what another is paid."""
        position = self._position
        apart = position.paid_apart & position.scores.keys()
        return apart.union(*(descent.in_play() for descent in self._descents))

    def least(self, player: int) -> int:
        return min(
            self._after(player, result, tokens)[0].least for result, tokens in self._own(player)
        )

    def outlook(self) -> CashOutlook:
        outlook = CashOutlook()
        players = set(self._position.paid_apart)
        for descent in self._descents:
            players.update(p for p, own in descent.levels.items() if max(own) >= descent.lowest)
        position = self._position
        for player in players:
            own = self._own(player)
            accounts = tuple(
                [d.account(player, result) for result, _ in own for d in self._descents]
            )
            if player in position.paid_apart:
                outlook.players[player] = self._earnings(player, outlook)
            elif any(accounts):
                # Finished players with the same accounts and the same limit fare the same.
                alike = (accounts, position.awarder.rounding.limits.get(player))
                key = player if len(own) > 1 else alike
                if key not in self._alike:
                    self._alike[key] = self._earnings(player, outlook)
                outlook.players[player] = self._alike[key]
        outlook.exact = self.exact
        return outlook

    def _own(self, player: int) -> list[tuple[int, int]]:
        """Each result of the player's own game, with its token."""
        position = self._position
        if player not in position.seats or player not in position.scores:
            return [(0, self._all_tokens)]
        game = position.seats[player].game
        return [(result, self._token(game, result)) for result in range(len(position.results))]

    def _earnings(self, player: int, outlook: CashOutlook) -> Earnings:
        own = self._own(player)
        spans = []
        sometimes, always, all_games = 0, -1, 0
        for result, tokens in own:
            span, chance = self._after(player, result, tokens)
            spans.append(span)
            sometimes |= chance.sometimes
            always &= chance.always
            games = self._position.games_of([player]) if len(own) > 1 else 0
            for descent in self._descents:
                if descent.account(player, result):
                    games |= descent.bearing(player, result)
            outlook.games[chance.sometimes] |= games
            all_games |= games
        by_game = {}
        if len(own) == 1 and spans[0].least < spans[0].most:
            results = range(len(self._position.results))
            by_game = {
                game: tuple(
                    [self._after(player, 0, self._token(game, r), sure=False)[0] for r in results]
                )
                for game in bits(all_games)
            }
        return Earnings(tuple(spans), by_game, all_games, sometimes, always)

    def _after(
        self, player: int, result: int, tokens: int, *, sure: bool = True
    ) -> tuple[Span, Chance]:
        """The player's cash over the outcomes with these tokens, which include their own result."""
        position = self._position
        accounts = [descent.account(player, result) for descent in self._descents]
        chances = [account.chance(tokens) for account in accounts if account]
        scores = position.scores.get(player)
        fixed, prizes = position.fixed_sums(player, scores[result] if scores else None)
        chance = chances[0] if chances else NO_CHANCE
        if fixed or len(chances) > 1:
            chance = _added([*chances, Chance(Fraction(fixed), Fraction(fixed), prizes, prizes)])
            # Separate sweeps cannot tell whether their extremes can come together.
            if sure and sum(each.least < each.most for each in chances) > 1:
                self.exact = False
        most = chance.most
        rounding = position.awarder.rounding
        if rounding.odd_units_by_tiebreak:
            unit = rounding.step * position.awarder.fund.units_per_cent
            if sure and (chance.least % unit or most % unit):
                self.exact = False
            most += -most % unit
        return Span(position.paid(player, chance.least), position.paid(player, most)), chance


def _added(chances: Sequence[Chance]) -> Chance:
    least, most, sometimes, always = zip(*chances, strict=True)
    return Chance(sum(least, Fraction(0)), sum(most, Fraction(0)), sum(sometimes), sum(always))
