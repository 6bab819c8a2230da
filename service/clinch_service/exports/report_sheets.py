"""The prizes, the pending prizes and the standings of one report."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from clinch import Report
from clinch.money import in_full
from clinch.report import PrizeLine
from clinch.report.words import counted, listed
from clinch_service.exports.columns import player_table
from clinch_service.exports.sheet import Cell, Sheet, Table, as_cash

_UNDECIDED = ("in_progress", "over_limit")
DECIDING = ("final_round", "playoff")
"""The states in which some prizes may be clinched while others are pending."""


def prizes_sheet(report: Report, columns: Sequence[str]) -> Sheet:
    winners = [
        player
        for player in report.players
        if player.certain_cash or player.trophies or "?" in player.marks
    ]
    notices = []
    if report.state in DECIDING:
        notices.append("Only clinched prizes are shown.")
    held_back = any(message.code == "held_back" for message in report.messages)
    if not winners and report.prizes and not held_back:
        undecided = report.state in (*_UNDECIDED, *DECIDING)
        notices.append("No prize is decided yet." if undecided else "No prize is awarded.")
    if barring := [p.name for p in winners if p.certain_cash and p.safe_cash != p.min_cash]:
        notices.append(f"Barring a double forfeit or split result: {listed(barring)}.")
    tables = player_table("Winners", report, winners, columns) + _needed(report)
    return _with_banner(report, "prizes", notices, tables, _totals(report))


def _needed(report: Report) -> list[Table]:
    """How many of each award by score to have ready, in the views that say."""
    return Table.of_filled_columns(
        "Awards by score",
        ["Award", "List", "Least needed", "Most needed"],
        (
            [prize.trophy, prize.list, prize.least_needed, prize.most_needed]
            for prize in report.prizes
            if prize.most_needed is not None
        ),
    )


def pending_sheet(report: Report, columns: Sequence[str]) -> Sheet:
    pending = [prize for prize in report.prizes if prize.status == "pending"]
    names = {player.id: player.name for player in report.players}
    games = {
        game.board: f"{names[game.white]} v {names[game.black]}"
        for game in report.open_games
        if game.board_assigned
    }

    def row(prize: PrizeLine) -> list[Cell]:
        contenders = ", ".join(names[p] for p in prize.contenders if p not in prize.outside_class)
        if prize.by_score and prize.contenders:
            contenders = counted(len(prize.contenders), "player")
        boards = ", ".join(games.get(board, str(board)) for board in prize.boards)
        return [prize.label, as_cash(prize.amount), prize.trophy, contenders, boards]

    table = Table.of_filled_columns(
        "Pending prizes", ["Prize", "Cash", "Trophy", "Can be won by", "Boards"], map(row, pending)
    )
    players = [p for p in report.players if p.status == "pending" and p.max_cash is not None]
    tables = table + player_table("Players in the running", report, players, columns)
    notices = ["No prize is pending."] if report.prizes and not pending else []
    return _with_banner(report, "pending prizes", notices, tables, [])


def standings_sheet(report: Report, columns: Sequence[str], *, with_prizes: bool) -> Sheet:
    tables = player_table("Standings", report, report.players, columns)
    notices = []
    if report.remaining_games:
        notices.append(f"{counted(report.remaining_games, 'game')} still to finish.")
    if not with_prizes:
        notices += [message.text for message in report.messages if message.code == "what_if"]
        return Sheet(report.name, _heading(report, "standings"), None, notices, tables)
    return _with_banner(report, "standings", notices, tables, _totals(report))


def _with_banner(
    report: Report, what: str, notices: list[str], tables: list[Table], footer: list[str]
) -> Sheet:
    """Wherever prizes appear, so do the banner and the public messages."""
    if "prizes" not in report.model_fields_set:
        notices = ["The director has not made the prizes public."]
    elif not report.prizes:
        notices = [*notices, "No prizes are set up."]
    messages = [message.text for message in report.messages if message.audience == "everyone"]
    return Sheet(
        report.name, _heading(report, what), report.banner, notices + messages, tables, footer
    )


def _heading(report: Report, what: str) -> str:
    if not report.round:
        return what
    return f"{what}, round {report.round}" + (f" of {report.rounds}" if report.rounds else "")


def _totals(report: Report) -> list[str]:
    if report.total_cash is None or not (report.fund_cash or report.total_cash):
        return []
    word = "certain so far" if report.state in DECIDING else "awarded"
    shown = partial(in_full, currency=report.currency)
    fund = report.fund_cash or Decimal(0)
    parts = [f"Total cash {word}: {shown(report.total_cash)}", f"Fund: {shown(fund)}"]
    # Where the view hides what a limit withheld, the total would often be that very figure.
    hidden = any(m.code == "unawarded_limit" and m.amount is None for m in report.messages)
    if report.unawarded_cash and not hidden:
        parts.append(f"Unawarded: {shown(report.unawarded_cash)}")
    if report.rounding_cash:
        way = "over" if report.rounding_cash > 0 else "under"
        parts.append(f"Rounding pays {shown(abs(report.rounding_cash))} {way} the fund")
    if report.added_cash:
        parts.append(f"Added by rulings: {shown(report.added_cash)}")
    return [". ".join(parts) + "."]
