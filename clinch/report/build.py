"""The one function behind every screen, export and command, so that they cannot disagree."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from clinch.awards import Awarder
from clinch.cash.separation import TooTangledError
from clinch.errors import InputError
from clinch.outcomes import Budget, Proof, Task, forecast
from clinch.outcomes.budget import USUAL_BUDGET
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
from clinch.report.setbacks import Exactness
from clinch.report.setup_messages import setup_warnings
from clinch.section import Game, Result, Section
from clinch.section.progress import progress


def prize_report(
    section: Section,
    *,
    live: bool = False,
    budget: Budget = USUAL_BUDGET,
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
    """A section's report or a contest's, and what a caller who will ask again needs to know."""

    report: Report
    exactness: Exactness = Exactness()
    estimates_due: bool = False
    proof: Callable[[], Proof] | None = None
    """While clinch detection is running in a section. It takes time to make."""


def with_estimates(
    draft: Draft, found: Forecast, budget: Budget, task: Task, playoff: Sequence[int] = ()
) -> Reported:
    """The report on a forecast, with estimates where they are on and the task has time for them."""
    tried = estimates(draft.awarder, budget, task)
    exactness = Exactness(found.exact_cash, found.exact_trophies, found.safe_exact)
    due = tried is None and draft.awarder.odds is not None
    return Reported(draft.final_round(found, playoff, tried), exactness, due)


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
    try:
        playoff = playoff_to_come(awarder) if reached.stage == "finished" else []
        if reached.stage == "finished" and not playoff:
            return Reported(draft.finished(live=live))
        if reached.stage != "in_progress":
            if section.over_clinch_limit:
                banner = banners.over_limit(len(awarder.open_games), section.rules.clinch_limit)
                return Reported(draft.undecided("over_limit", banner))
            return _last_round(draft, playoff, budget, proofs, task)
    except TooTangledError as error:
        if not live:
            raise
        draft.messages.append(Message.public("too_tangled", f"CHECK PRIZE SETUP - {error.cause}."))
    return Reported(draft.undecided("in_progress", banners.IN_PROGRESS))


def _last_round(
    draft: Draft, playoff: Sequence[int], budget: Budget, proofs: Iterable[Proof], task: Task
) -> Reported:
    carried = ((proof.carried_to(draft.awarder), proof.contradicted) for proof in proofs)
    proved, contradicted = next((each for each in carried if each[0]), (None, False))
    found = forecast(draft.awarder, budget, proved, task)
    # The self-check goes with the estimates. Without it, what it withheld would be shown again.
    made = with_estimates(draft, found, budget, "estimates" if contradicted else task, playoff)
    return made._replace(proof=partial(Proof.of, draft.awarder, found, bool(draft.doubted)))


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
