"""One round's pairing sheet."""

from collections import Counter
from dataclasses import replace
from itertools import compress

from clinch import InputError, Section
from clinch.report.words import listed
from clinch.section import Bye, Game, Player
from clinch_service.formats.double_rounds import both_games
from clinch_service.formats.reading import BLANK_SCORE, Reading, at, check_players, check_rounds
from clinch_service.formats.rounds import likely_round
from clinch_service.formats.tables.boards import Board, last_name, read_boards
from clinch_service.formats.tables.game_list import is_game_list, read_game_list
from clinch_service.formats.tables.table import Table


def read_pairings(table: Table, name: str | None, round_: int | None) -> Reading:
    warnings: list[str] = []
    boards = read_boards(table, warnings)
    if round_ is None and is_game_list(boards):
        return read_game_list(table, boards, name, warnings)
    boards = _with_return_games(boards, table.titles.double)
    _each_once(boards)
    per_round = 1 + (table.titles.double or any(b.results[1:] or b.bye > 1 for b in boards))
    taken_as = round_ or likely_round((p for b in boards for p in b.players), per_round)
    check_rounds(taken_as)
    players: list[Player] = []
    games: list[Game] = []
    byes: list[Bye] = []
    unsure: set[int] = set()
    blank: set[int] = set()
    worded: set[tuple[int, int]] = set()
    for board in boards:
        ids = range(len(players) + 1, len(players) + 1 + len(board.players))
        players += (p.model_copy(update={"id": n}) for n, p in zip(ids, board.players, strict=True))
        unsure.update(() if board.whole else ids)
        blank.update(compress(ids, board.blank_scores))
        with at(board.place):
            check_players(len(players))
            if board.results:
                games += _games(board, taken_as, ids[0], per_round)
                continue
        points = board.bye * (per_round if board.whole_round else 1)
        byes.append(Bye(round=taken_as, player=ids[0], points=points))
        if board.whole_round:
            worded.add((taken_as, ids[0]))
    half_done = [board.place for board in boards if len(board.results) == 1 and board.results[0]]
    if per_round == 2 and half_done:
        warnings.append(f"{listed(half_done)}: one result of two, so the second game is open")
    if blank and round_ != 1:
        warnings.append(f"{listed([p.name for p in players if p.id in blank])}: {BLANK_SCORE}")
    section = Section.parse(
        {
            "name": name,
            "rounds": table.titles.planned_rounds,
            "games_per_round": per_round,
            "players": players,
            "games": games,
            "byes": byes,
        }
    )
    return Reading(
        section,
        "pairing sheet",
        tuple(warnings),
        kind="pairings",
        round_known=round_ is not None,
        scores_known=round_ == 1
        or all("score" in p.model_fields_set or p.id in blank for p in players),
        blank_scores=frozenset(blank),
        ratings_known=any("rating" in player.model_fields_set for player in players),
        unsure=frozenset(unsure),
        last_name=last_name(table),
        looks_cut=boards[-1].looks_cut,
        worded_byes=frozenset(worded),
    )


def _games(board: Board, round_: int, white: int, per_round: int) -> tuple[Game, ...]:
    seats = {"round": round_, "board": board.number, "white": white, "black": white + 1}
    game = Game.parse({**seats, "result": board.results[0], "postponed": board.postponed})
    second = board.results[1] if board.results[1:] else None
    return both_games(game, (game.result, second)) if per_round == 2 else (game,)


def _with_return_games(boards: list[Board], double: bool) -> list[Board]:
    """Where a sheet has a row for each of a pairing's two games, the two rows as one."""
    pairings: dict[object, Board] = {}
    joined = []
    for board in boards:
        names = [player.name for player in board.players]
        first = pairings.pop((*names[::-1],), None) or (double and pairings.pop((*names,), None))
        if first and len(first.results) == len(board.results) == 1:
            result = board.results[0]
            turned = names[0] != first.players[0].name
            first.results += (result.turned() if result and turned else result,)
            first.whole &= board.whole
        else:
            joined.append(replace(board))
            pairings[(*names,)] = joined[-1]
    games = Counter(len(board.results) for board in joined)
    # One pairing that comes again among many that do not is a slip.
    return joined if double or not games[1] else boards


def _each_once(boards: list[Board]) -> None:
    seen: dict[object, str] = {}
    for board in boards:
        # After a re-entry, the row that was given up may still be listed as not paired.
        seated = board.players if board.results or board.bye else []
        keys: dict[object, str] = {(p.name, p.rating, p.member_id): p.name for p in seated}
        if len(keys) < len(seated):
            raise InputError(f"{seated[0].name} is their own opponent", board.place)
        if board.number is not None:
            keys[board.number] = f"board {board.number}"
        for key, what in keys.items():
            if key in seen:
                cause = f"{what} is in this round twice: here and at {seen[key]}"
                raise InputError(cause, board.place)
            seen[key] = board.place
