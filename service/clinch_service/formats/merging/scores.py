"""Merging scores: each one ends as the file's, or the director is asked or told."""

from dataclasses import dataclass

from clinch import InputError, Result, Section
from clinch.report.words import listed
from clinch.section import Game, Player
from clinch.section.results import FORFEITS, ORDINARY_RESULTS
from clinch.section.values import MOST_ROUNDS, from_halves, to_halves
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.seating import Seating, halves_of, players_in
from clinch_service.formats.merging.update import Update


@dataclass
class Scores:
    """The points that players carry from unlisted rounds, once the file's rounds are merged."""

    section: Section
    before: Seating
    seating: Seating
    players: dict[int, Player]
    update: Update
    director: Director

    def __post_init__(self) -> None:
        self._latest = self.section.latest_round
        self._reached = self.seating.latest_round
        self._listed = {game.round for game in self.update.seating.games}
        self._earlier = range(1, min(self._listed, default=self._latest + 1))
        stated = self.update.players.keys() - self.director.blank_scores
        self._in_both = [ours for ours in self.section.players if ours.id in stated]

    def merge(self) -> None:
        if not self.update.reading.scores_known:
            self._fit_to_unlisted_rounds()
            return
        ours_listed = {game.round for game in self.section.games}
        # The file spells out rounds for which the section had only a score.
        spelt_out = any(player.score for player in self.section.players) and any(
            round_ < max(ours_listed) if ours_listed else not self._earlier
            for round_ in self._listed - ours_listed
        )
        if spelt_out and self.update.older:
            raise InputError("the file is from an earlier round than the section's scores")
        if not spelt_out:
            self._give_way()
        disputed = self._ask_about_games()
        expected = ours_listed.isdisjoint(self._earlier) or len(self._earlier) > self._latest
        for ours in self._in_both:
            short = self._short(ours.id)
            if not short or ours.id in disputed or self._carried(ours.id) + short < 0:
                continue
            if spelt_out or self._may_change(ours, short, expected):
                self._carry(ours.id, self._carried(ours.id) + short)
        self._tell_of_the_rest()

    def _carried(self, player: int) -> int:
        return to_halves(self.players[player].score)

    def _carry(self, player: int, halves: int) -> None:
        self.players[player] = self.players[player].changed(score=from_halves(halves))

    def _short(self, player: int) -> int | None:
        """The half points that the section lacks, from before the file's first listed round."""
        counted = self.seating.halves(player, self._earlier)
        return None if counted is None else self._stated(player) - counted - self._carried(player)

    def _stated(self, player: int) -> int:
        """The file's carried half points, less any adjustment that they plainly include."""
        theirs, adjustment = self.update.players[player], to_halves(self.players[player].adjustment)
        stated = to_halves(theirs.score)
        if not adjustment or theirs.adjustment:
            return stated
        counted = (self.seating.halves(player, self._earlier) or 0) + self._carried(player)
        return counted if stated == counted + adjustment else stated

    def _explained(self, player: int) -> int:
        """The half points that the file has just put into rounds which carried points stood for."""
        # Points that were typed in cannot stand for a game that was paired after them.
        typed = self.director.typed(player, "score")
        found = 0
        for round_ in range(1, self._reached + 1):
            now = self.seating.get(round_, player)
            before = self.before.halves(player, [round_])
            if before is not None and not (
                typed and round_ > self._latest and isinstance(now, Game)
            ):
                found += max(0, (self.seating.halves(player, [round_]) or 0) - before)
        return found

    def _give_way(self) -> None:
        """So that no point counts twice. It adds nothing to a total, so nobody need be asked."""
        for ours in self._in_both:
            if ours.score and (short := self._short(ours.id) or 0) < 0:
                carried = self._carried(ours.id)
                if twice := min(carried, -short, self._explained(ours.id)):
                    self._carry(ours.id, carried - twice)

    def _fit_to_unlisted_rounds(self) -> None:
        """With no scores to go by, only points that no unlisted round is left for give way."""
        past = range(1, self._latest)
        for ours in self._in_both:
            if ours.score and any(
                self.seating.get(n, ours.id) and not self.before.get(n, ours.id) for n in past
            ):
                room = sum(not self.seating.get(n, ours.id) for n in range(1, self._reached + 1))
                room *= self.section.games_per_round
                if ours.score > room:
                    self._carry(ours.id, 2 * room)
                    self.director.warnings.append(
                        f"{ours.name}: the file lists rounds that their points so far stood for, "
                        f"so those go from {ours.score} to {room}"
                    )

    def _ask_about_games(self) -> set[int]:
        """A score that is too high beside an opponent's that is too low is a game's other result.

        Gives the players whose scores wait for such a question.
        """
        short = {ours.id: halves for ours in self._in_both if (halves := self._short(ours.id))}
        games = [
            game
            for game in self.seating.games
            if game.round in self._earlier and game.white in short and game.black in short
        ]
        games.sort(key=lambda game: (self.director.entered(game), game.round), reverse=True)
        waiting: set[int] = set()
        for game in games:
            result = _other_result(game, short[game.white], short[game.black])
            if not (result and game.result):
                continue
            for side, player in enumerate(players_in(game)):
                short[player] -= result.halves[side] - game.result.halves[side]
            white, black = (self.players[player].name for player in players_in(game))
            here = "{} was entered here" if self.director.entered(game) else "the section has {}"
            text = (
                f"Round {game.round}, {white} v {black}: the file's scores mean {result}, "
                f"but {here.format(game.result)}."
            )
            if self.director.agrees("result", text, players_in(game), scores_of=players_in(game)):
                self.seating.put(game.model_copy(update={"result": result}))
            else:
                waiting.update(players_in(game))
        return waiting

    def _totals(self, player: int) -> tuple[int, int]:
        """The file's and the section's, over the rounds that the file has finished."""
        theirs, ours = self._stated(player), self._carried(player)
        for round_ in range(1, (max(self._listed, default=self._latest) or MOST_ROUNDS) + 1):
            halves = self.update.seating.halves(player, [round_])
            if halves is not None:
                theirs += halves
                ours += sum(halves_of(s, player) or 0 for s in self.seating.all_of(round_, player))
        return theirs, ours

    def _may_change(self, ours: Player, short: int, expected: bool) -> bool:
        def conflict(theirs: object, here: object) -> str:
            return f"{ours.name}: the file has a score of {theirs} where the section has {here}."

        text = conflict(*map(from_halves, self._totals(ours.id)))
        if expected and not self.update.older and not self.director.typed(ours.id, "score"):
            if self.update.reading.kind == "pairings" and not self.section.games:
                self.director.warnings.append(f"{text} The pairing sheet's is used.")
            return True
        # The totals move with each round, and with other answers. The question stays the same.
        stated = self.update.players[ours.id].score
        return self.director.agrees(
            "player",
            conflict(stated, stated - from_halves(short)),
            ours.id,
            worded=text + self._possible_causes(ours.id, short),
            scores_of=[ours.id],
        )

    def _possible_causes(self, player: int, short: int) -> str:
        if short < 0 and self.director.typed(player, "score"):
            return f" That counts {self.players[player].score} entered here as points so far."
        told = []
        for game in (s for n in reversed(self._earlier) for s in self.seating.all_of(n, player)):
            could_move = halves_of(game, player) != (2 if short > 0 else 0)
            if could_move and isinstance(game, Game) and self.director.entered(game):
                pair = " v ".join(self.players[each].name for each in players_in(game))
                told.append(f"{pair} ({game.result}) in round {game.round}")
        return f" First check what was entered here: {listed(told)}." if told else ""

    def _tell_of_the_rest(self) -> None:
        unexplained = [
            ours.name
            for ours in self._in_both
            if ours.id not in self.director.scores_in_question
            and (self._short(ours.id) is None or len(set(self._totals(ours.id))) > 1)
        ]
        if unexplained:
            self.director.warnings.append(
                "the file's scores are not used where they cannot be squared with the section's "
                f"games, so check the results of {listed(unexplained)}"
            )


def _other_result(game: Game, white_lacks: int, black_lacks: int) -> Result | None:
    """The result that goes furthest to give each side the half points that it lacks."""
    if game.result is None or white_lacks * black_lacks >= 0:
        return None
    step = min(abs(white_lacks), abs(black_lacks)) * (1 if white_lacks > 0 else -1)
    white = min(max(game.result.halves[0] + step, 0), 2)
    if white == game.result.halves[0] or sum(game.result.halves) != 2:
        return None
    choices = ORDINARY_RESULTS if game.result.played else (*FORFEITS, *ORDINARY_RESULTS)
    return next(result for result in choices if result.halves == (white, 2 - white))
