"""What a socket carries of a report: the winners and what is pending, not the player list."""

from collections import defaultdict
from typing import Any

from clinch.report import PlayerLine, PrizeLine, Report
from clinch.report.model import OpenGame

_NAMED_GAMES = 12


def brief(report: Report) -> dict[str, Any]:
    """`report` is a reader's view, so whatever it hides stays hidden."""
    heading = {"name": report.name, "state": report.state, "banner": report.banner}
    if "players" not in report.model_fields_set:
        return heading
    names = {line.id: line.name for line in report.players}
    clinched: defaultdict[int, list[str]] = defaultdict(list)
    for prize in report.prizes:
        for winner in prize.winners if prize.kind == "cash" else ():
            clinched[winner].append(prize.label)
    return {
        **heading,
        "round": report.round,
        "rounds": report.rounds,
        "remaining_games": report.remaining_games,
        "exact": report.exact,
        **({} if report.prizes else {"no_prizes": True}),
        "awards": [
            _award(line, clinched[line.id])
            for line in report.players
            if line.trophies or clinched[line.id] or line.certain_cash
        ],
        "pending": [_pending(prize) for prize in report.prizes if prize.status == "pending"],
        "open_boards": [
            game.board
            for game in report.open_games
            if game.round == report.round and not game.board_assigned
        ],
        "games": [_game(game, names, report.round) for game in report.open_games[:_NAMED_GAMES]],
        "messages": [
            {"code": message.code, "text": message.text}
            for message in report.messages
            if message.audience == "everyone"
        ],
    }


def _award(line: PlayerLine, prizes: list[str]) -> dict[str, Any]:
    cash = line.min_cash if line.min_cash == line.max_cash else None
    award: dict[str, Any] = {
        "id": line.id,
        "name": line.name,
        "score": line.score,
        "cash": cash,
        "summary": line.summary or ", ".join(prizes) or None,
    }
    if line.trophies:
        award["trophies"] = line.trophies
    if line.status == "pending":
        award["partial"] = True
    if cash and line.safe_cash != cash:
        award["barring"] = True
    return award


def _pending(prize: PrizeLine) -> dict[str, Any]:
    worth = {"amount": prize.amount} if prize.kind == "cash" else {"trophy": prize.trophy}
    return {"label": prize.label, **worth}


def _game(game: OpenGame, names: dict[int, str], latest_round: int) -> dict[str, Any]:
    usual = {"round": latest_round, "colours": True, "board_assigned": False}
    return {
        "board": game.board,
        "white": names[game.white],
        "black": names[game.black],
        **{name: getattr(game, name) for name in usual if getattr(game, name) != usual[name]},
    }
