"""The one function behind every screen, export and command, so that they cannot disagree."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from clinch.awards import Awarder
from clinch.cash.separation import TooTangledError
from clinch.errors import InputError
from clinch.outcomes import Budget, Proof, Task, forecast
from clinch.outcomes.chances import estimates
from clinch.outcomes.prospects import Forecast
from clinch.report import banners
from clinch.report.draft import Draft
from clinch.report.first_place import playoff_to_come
from clinch.report.model import Message, Report
from clinch.report.section_messages import (
    history_gaps,
    progress_messages,
    what_if_message,
)
from clinch.report.setup_messages import setup_warnings
from clinch.section import Game, Result, Section
from clinch.section.progress import progress

_USUAL_BUDGET = Budget()


def prize_report(
    section: Section,
    *,
    live: bool = False,
    budget: Budget = _USUAL_BUDGET,
    what_if: Mapping[Any, Result | str] | None = None,
) -> Report:
    """Who has won what, as far as the results so far decide it.

    "Clinched", "out" and a minimum hold however the open games are won, drawn or lost. Where the
    budget runs out the report is more cautious than it need be, and says so in `exact`.

    A `live` section is one that a director is still running: it waits for their lock, and for
    their word on the number of rounds. `what_if` supposes results for open boards of the latest
    round, or for games named as in `Section.with_results`. Raises InputError for a board that is
    not open, and (unless live) for a tie that is too tangled to settle.
    """
    section = section.with_boards()
    if not what_if:
        return report_with_proof(section, live, budget).report
    supposed, games = _suppose(section, what_if)
    report = report_with_proof(supposed, live, budget).report
    return banners.supposed(report, what_if_message(section, games))


class Reported(NamedTuple):
    report: Report
    awarder: Awarder
    found: Forecast | None = None
    """None unless clinch detection is running."""
    estimates_due: bool = False

    @property
    def proof(self) -> Proof | None:
        return Proof.of(self.awarder, self.found) if self.found else None


def report_with_proof(
    section: Section,
    live: bool,
    budget: Budget,
    proofs: Iterable[Proof] = (),
    task: Task = "everything",
) -> Reported:
    """For a caller who reports on one section again and again, and keeps each report's proof.

    It starts from the first of the `proofs` that still holds. Every board must have a number.
    """
    reached = progress(section, live=live)
    awarder = Awarder(section)
    messages = [*progress_messages(section, reached, live=live), *setup_warnings(section)]
    draft = Draft(awarder, messages)
    if reached.stage != "in_progress":
        draft.messages += history_gaps(awarder)
    limit, games = section.rules.clinch_limit, len(awarder.open_games)
    try:
        playoff = playoff_to_come(awarder) if reached.stage == "finished" else []
        if reached.stage == "finished" and not playoff:
            return Reported(draft.finished(live=live), awarder)
        if reached.stage != "in_progress":
            if limit != "all" and games > limit:
                report = draft.undecided("over_limit", banners.over_limit(games, limit))
                return Reported(report, awarder)
            proved = next(filter(None, (proof.carried_to(awarder) for proof in proofs)), None)
            found = forecast(awarder, budget, proved, task)
            tried = estimates(awarder, budget, task)
            due = tried is None and awarder.odds is not None
            return Reported(draft.final_round(found, playoff, tried), awarder, found, due)
    except TooTangledError as error:
        if not live:
            raise
        draft.messages.append(Message.public("too_tangled", f"CHECK PRIZE SETUP - {error.cause}."))
    return Reported(draft.undecided("in_progress", banners.IN_PROGRESS), awarder)


def _suppose(section: Section, results: Mapping[Any, Result | str]) -> tuple[Section, list[Game]]:
    """The section with these results, and the games that have them."""
    last = section.latest_round
    keyed = {key if isinstance(key, tuple) else (last, key): x for key, x in results.items()}
    still_open = {
        (game.round, game.board, game.game)[:n] for game in section.open_games for n in (2, 3)
    }
    for key in keyed:
        if key not in still_open:
            raise InputError("there is no open game on it", f"round {key[0]}, board {key[1]}")
    supposed = section.with_results(keyed)
    changed = [
        (was, now) for was, now in zip(section.games, supposed.games, strict=True) if was != now
    ]
    for was in (was for was, _ in changed if was.result):
        cause = f"game {was.game} has ended {was.result}, so suppose a result for the other alone"
        raise InputError(cause, f"round {was.round}, board {was.board}")
    return supposed, [now for _, now in changed]
