"""Plays the simulated last round by the commands that staff would give."""

import random
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import zip_longest

from clinch import InputError, Section
from clinch_service.demo.simulation import CONTEST, ROUNDS, simulated_sections
from clinch_service.ledger import commands
from clinch_service.ledger.commands import ChangeSettings
from clinch_service.ledger.contests import AskedContest, SetContests
from clinch_service.ledger.locking import Lock
from clinch_service.ledger.result_entry import EnterResult
from clinch_service.refusals import Refusal
from clinch_service.reporting.award_writes import write_on_awards
from clinch_service.service import Service
from clinch_service.store import tournaments
from clinch_service.store.tables import new_id
from clinch_service.store.writer import Writer

Step = Callable[[], Awaitable[object]]

# With this seed the clinches come a few at a time.
_SEED = 10


async def start(service: Service, pace: float) -> str:
    """Sets up the tournament, whose id it returns, and takes a step every `pace` seconds."""
    rng = random.Random(_SEED)
    writer = Writer(service.store, "Simulation")
    async with service.store.writing(writer.who) as transaction:
        tournament = await tournaments.create(transaction.connection, "Simulated Open")
        await transaction.revise(tournament, display_text="Every player and result is simulated.")
        scripts = []
        for number, finished in enumerate(simulated_sections(rng)):
            unplayed = finished.with_results(dict.fromkeys(_seats_to_play(finished)))
            ledger = await transaction.new_section(tournament, commands.create(unplayed))
            if number == 0:
                opened = ChangeSettings(public_view="everything").decide(ledger)
                await transaction.append(ledger, opened)
            scripts.append(list(_script(service, writer, ledger.id, finished, rng)))
        found, contest = await transaction.tournament(tournament), new_id()
        teams = SetContests(contests=(AskedContest(**dict(CONTEST)),))
        await transaction.record(
            tournament, teams.decide(found.facts, found.sections, lambda: contest)
        )
    # The contest's section is the last, and the contest is locked after it.
    scripts[-1].append(_lock(service, writer, contest))
    steps = deque(step for turn in zip_longest(*scripts) for step in turn)

    async def take_a_step() -> None:
        # A visitor at the console may have got there first, and what they did stands.
        with suppress(Refusal, InputError):
            if steps and (step := steps.popleft()):
                await step()

    service.scheduler.add_job(take_a_step, "interval", seconds=pace)
    return tournament


def _seats_to_play(finished: Section) -> dict[tuple[int, int], EnterResult]:
    """The last round, and one game before it, which holds the section in progress at first."""
    games = [game for game in finished.games if game.round == ROUNDS - 1][-1:]
    games += [game for game in finished.games if game.round == ROUNDS]
    return {(game.round, game.board or 0): EnterResult(result=game.result) for game in games}


def _script(
    service: Service, writer: Writer, section_id: str, finished: Section, rng: random.Random
) -> Iterator[Step | None]:
    """A section's turns. None is a turn spent waiting."""
    earlier, *last_round = _seats_to_play(finished).items()
    # The top boards tend to finish first, so that there is something to see early.
    last_round.sort(key=lambda entry: entry[0][1] + rng.gauss(0, 5))
    # Time to open the screens.
    yield from (None, None)
    for (round_, board), command in (earlier, *last_round):
        yield partial(writer.section, section_id, command.decide, round_, board)
    yield None
    yield _lock(service, writer, section_id)


def _lock(service: Service, writer: Writer, ledger_id: str) -> Step:
    return partial(write_on_awards, writer, service.reporter, ledger_id, None, Lock().decide)
