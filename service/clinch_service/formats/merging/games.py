"""Merging pairings, results and byes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from clinch import Result, Section
from clinch.report.words import listed
from clinch.section import Bye, Game, Player
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.reentries import links
from clinch_service.formats.merging.seating import Seat, Seating, game_number, players_in
from clinch_service.formats.merging.update import Update


@dataclass
class Rounds:
    """The section's games and byes, while a file changes them."""

    seating: Seating
    players: Mapping[int, Player]
    update: Update
    director: Director
    _corrected: list[str] = field(default_factory=list)

    def merge_results(self) -> None:
        """Bring up to date the games that both the section and the file have."""
        missing, unpaired = [], []
        for theirs in self.update.seating.games:
            ours = self.seating.same_game(theirs)
            if ours is None:
                unpaired.append(theirs)
                continue
            result = self._result(ours, theirs)
            game = ours if result is ours.result else ours.model_copy(update={"result": result})
            if not self.update.older:
                game = _placed(game, theirs)
            if theirs.postponed and not (game.postponed or game.result):
                game = game.model_copy(update={"postponed": True})
            if game is not ours:
                self.seating.put(game)
            if ours.result and not (theirs.result or self.director.entered(ours)):
                missing.append(game)
        if self._corrected:
            # Nothing in a file tells a correction from the mistake that it mended.
            self.director.warnings.append(
                f"the file changes {listed(self._corrected)}, which is taken as a correction; "
                "if this is an older file, import the newest one again"
            )
        if self.update.reading.kind == "results":
            self._report_unpaired([game for game in unpaired if game.result])
        elif missing and not self.director.side_by_side:
            self._offer_to_clear(missing)

    def merge_pairings(self, last_round: int) -> None:
        """Take over the file's other games and its byes, up to this round."""
        for theirs, ours in list(self._re_pairings()):
            known = all(player in self.players for seat in theirs for player in players_in(seat))
            if known and theirs[0].round <= last_round and self._may_replace(ours, theirs):
                for seat in theirs:
                    self.seating.put(seat)
            else:
                self.director.scores_in_question.update(*map(players_in, (*ours, *theirs)))

    def seat_absentees(self, section: Section) -> None:
        """Give a zero-point bye to each player whom the file's latest round leaves out."""
        latest = self.update.seating.latest_round
        waiting = not self.update.players.keys() <= self.players.keys()
        if self.update.older or waiting or all(game.round != latest for game in self.seating.games):
            return
        present = [player for player in self.players.values() if not player.withdrawn]
        absent = [
            player
            for player in present
            if not (self.seating.get(latest, player.id) or player.id in self.update.players)
        ]
        given_up = links(section)
        for player in (player for player in absent if player.id in given_up):
            self.seating.put(Bye(round=latest, player=player.id, points=Decimal(0)))
        absent = [player for player in absent if player.id not in given_up]
        names = listed([player.name for player in absent])
        if 2 * len(absent) > len(present):
            note = "that is most of the section, so the round does not count as fully paired"
        else:
            note = "they get no points for it, so enter any bye that they have"
            for player in absent:
                self.seating.put(Bye(round=latest, player=player.id, points=Decimal(0)))
                self.director.unsure.add(player.id)
        if absent:
            self.director.warnings.append(f"round {latest} in the file leaves out {names}: {note}")

    def free_boards(self) -> None:
        """Take its number from any game whose board the file has given to another."""
        boards = defaultdict(list)
        for game in self.seating.games:
            if game.game == 1:
                boards[game.round, game.board].append(game)
        for (_, board), games in boards.items():
            if board and len(games) > 1:
                for first in sorted(games, key=self._claim_to_board)[1:]:
                    for game in self.seating.pairing(first):
                        self.seating.put(game.model_copy(update={"board": None}))

    def _claim_to_board(self, game: Game) -> tuple[bool, bool]:
        theirs = self.update.seating.same_game(game)
        return game.board_assigned, theirs is None or theirs.board != game.board

    def _seated_here(self, seat: Seat) -> bool:
        return any(
            (seat.round, player) in self.director.entered_seats for player in players_in(seat)
        )

    def _result(self, ours: Game, theirs: Game) -> Result | None:
        result = theirs.result and theirs.turned(ours.white).result
        if result is None or result == ours.result:
            return ours.result
        # PGN comes from boards and broadcasts, which know no forfeits and get results wrong.
        hearsay = self.update.reading.kind == "results"
        if hearsay and ours.result and ours.result.halves == result.halves:
            return ours.result
        whole = self.update.reading.kind == "section"
        if self.director.entered(ours):
            here = f"{ours.result} was entered here" if ours.result else "it was cleared here"
        elif ours.postponed and not ours.result and (whole or self._seated_here(ours)):
            # Pairing programs want some result before they will pair the next round.
            here = "it is marked as postponed here"
        elif ours.result and (hearsay or self.update.older or self.director.side_by_side):
            here = f"the section has {ours.result}"
        else:
            if ours.result:
                self._corrected.append(f"{self._told(ours)} in round {ours.round} to {result}")
            return result
        text = f"Round {ours.round}, {self._pair(ours)}: the file has {result}, but {here}."
        agreed = self.director.agrees("result", text, players_in(ours), scores_of=players_in(ours))
        return result if agreed else ours.result

    def _offer_to_clear(self, games: list[Game]) -> None:
        told = [f"{self._told(game)} in round {game.round}" for game in games]
        text = f"The file has no result for {listed(told)}. It may be an older file."
        if self.director.agrees("result", text, told, "Clear what the section has?"):
            for game in games:
                self.seating.put(game.model_copy(update={"result": None}))

    def _report_unpaired(self, games: list[Game]) -> None:
        # A PGN file often holds other sections' games too. Those need no word.
        near = [game for game in games if not self.players.keys().isdisjoint(players_in(game))]
        if near:
            told = listed([f"{self._told(game)} in round {game.round}" for game in near])
            self.director.warnings.append(f"left out, as the section has no such game: {told}")

    def _re_pairings(self) -> Iterator[tuple[list[Seat], list[Seat]]]:
        """The file's seats that differ, with those that they displace, in independent groups."""
        seen: set[tuple[int, int]] = set()
        for first in self.update.seating:
            if self._agrees(first):
                continue
            theirs: dict[tuple[int, ...], Seat] = {}
            ours: dict[tuple[int, ...], Seat] = {}
            waiting = list(players_in(first))
            while waiting:
                if (key := (first.round, waiting.pop())) in seen:
                    continue
                seen.add(key)
                for seating, group in ((self.update.seating, theirs), (self.seating, ours)):
                    for seat in seating.all_of(*key):
                        group[*players_in(seat), game_number(seat)] = seat
                        waiting += players_in(seat)
            if theirs:
                yield [theirs[key] for key in sorted(theirs)], [ours[key] for key in sorted(ours)]

    def _agrees(self, seat: Seat) -> bool:
        if isinstance(seat, Game):
            return self.seating.same_game(seat) is not None
        ours = self.seating.get(seat.round, seat.player)
        # Most files do not tell who asked for a bye.
        return (
            isinstance(ours, Bye)
            and ours.points == seat.points
            and seat.requested in (None, ours.requested)
        )

    def _may_replace(self, ours: list[Seat], theirs: list[Seat]) -> bool:
        games = [seat for seat in (*ours, *theirs) if isinstance(seat, Game)]
        loses_result = any(isinstance(seat, Game) and seat.result for seat in ours)
        # A zero-point bye is also what a reader writes where the file says nothing.
        silent = all(isinstance(seat, Bye) and not seat.points for seat in theirs)
        guessed = any(isinstance(s, Bye) and s.player in self.director.unsure for s in theirs)
        doubtful = self.update.older or loses_result or guessed or (silent and not games)
        entered = any(
            isinstance(seat, Game) and (seat.postponed or self.director.entered(seat))
            for seat in ours
        )
        if not (entered or (ours and doubtful) or any(map(self._seated_here, (*ours, *theirs)))):
            return True
        new, old = ([self._told(seat) for seat in seats] for seats in (theirs, ours))
        here = f"The section has {listed(old)}" if ours else "That was removed here"
        text = f"Round {theirs[0].round}: the file has {listed(new)}. {here}."
        about = (new, old, [players_in(seat) for seat in theirs])
        return self.director.agrees("pairing" if games else "bye", text, about)

    def _name(self, player_id: int) -> str:
        return (self.players.get(player_id) or self.update.players[player_id]).name

    def _pair(self, game: Game) -> str:
        which = f", game {game.game}" if self.update.reading.section.games_per_round == 2 else ""
        return f"{self._name(game.white)} v {self._name(game.black)}{which}"

    def _told(self, seat: Seat) -> str:
        if isinstance(seat, Bye):
            given = " from the pairing" if seat.requested is False else ""
            return f"a {seat.points}-point bye{given} for {self._name(seat.player)}"
        return self._pair(seat) + (f" ({seat.result})" if seat.result else "")


def _placed(game: Game, theirs: Game) -> Game:
    """The game with the colours and the board that the file gives it, if it does."""
    if theirs.colours and not (game.colours and game.white == theirs.white):
        game = game.turned(theirs.white).model_copy(update={"colours": True})
    if theirs.board is not None and (game.board_assigned or game.board != theirs.board):
        game = game.model_copy(update={"board": theirs.board, "board_assigned": False})
    return game
