"""The line that keeps a partial report from passing for a final one."""

from collections.abc import Sequence

from clinch.errors import InputError
from clinch.report.model import Message, PrizeLine, Report

IN_PROGRESS = "PARTIAL RESULTS - Tournament in progress - prizes are NOT final"
AWAITING_LOCK = "PARTIAL RESULTS - All results in - awaiting the director's lock"
PLAYOFF = "PARTIAL RESULTS - Playoff for first place to come"
LOCKED = "FINAL AWARDS"
WHAT_IF = "WHAT IF - These results are supposed - prizes are NOT final"
_LAST_ROUND = "PARTIAL RESULTS - Final round in progress"


def over_limit(games: int, limit: int | str) -> str:
    """`limit` is a number of games, or words for several."""
    remain = "1 game remains" if games == 1 else f"{games} games remain"
    return f"{_LAST_ROUND} - {remain}; clinch detection starts at {limit}"


def final_round(prizes: Sequence[PrizeLine]) -> str:
    statuses = [prize.status for prize in prizes]
    clinched, pending = statuses.count("clinched"), statuses.count("pending")
    return f"{_LAST_ROUND} - {clinched} clinched, {pending} pending"


def supposed(report: Report, what_if: Message) -> Report:
    """A report on supposed results, marked so that it cannot pass for a real one."""
    messages = (what_if, *report.messages)
    return report.model_copy(update={"banner": WHAT_IF, "messages": messages})


def locked(report: Report) -> Report:
    """The report as the director locks it."""
    if report.state not in ("awaiting_lock", "complete", "locked") or report.banner == WHAT_IF:
        raise InputError("the awards cannot be locked until all results are in")
    return report.model_copy(update={"state": "locked", "banner": LOCKED})
