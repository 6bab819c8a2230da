"""Watched files: the director saves in the pairing program, and the screens follow."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from clinch import InputError
from clinch.report.words import listed
from clinch.section.plain_words import in_words
from clinch_service.imports import watch_folder
from clinch_service.imports.applying import apply, headings_of, ledgers_of
from clinch_service.imports.proposal import Files, Proposal, propose, propose_into
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.history import in_short
from clinch_service.refusals import Refusal
from clinch_service.reporting.bounded import BoundedJobs
from clinch_service.store import watches
from clinch_service.store.log import Store
from clinch_service.store.optimistic import until_current
from clinch_service.store.tables import now
from clinch_service.store.watches import Watch

REST_SECONDS = 15
"""Longer than a program pauses while it saves. After that, a file is taken to be as meant."""

Outcome = Literal["done", "waits", "unread"]


class _MayBeCut(Exception):
    pass


class Watcher:
    def __init__(self, store: Store, jobs: BoundedJobs, folder: watch_folder.Reach) -> None:
        self._store = store
        self._jobs = jobs
        self._folder = folder

    async def follow(self, watch: Watch, *, saved: bool = False, rested: bool = False) -> Outcome:
        """Imports the file if it has changed. One that cannot be used changes only the warning.

        A file that has just been `saved` is imported anyway: what stood in its way may have gone.
        One that may be half written waits until it has `rested`.
        """
        try:
            files = await asyncio.to_thread(watch_folder.read, self._folder, watch.path)
        except (InputError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.cause
            await self._warn(watch, f"Nothing was changed. {watch.path}: {cause}")
            return "unread"
        try:
            digest = digest_of(files)
            if saved or digest != watch.digest:
                whole = rested or digest == watch.digest
                await until_current(partial(self._import, watch, files, digest, whole))
        except InputError as error:
            await self._warn(watch, f"Nothing was changed. {in_words(error)}")
        except _MayBeCut as doubt:
            await self._warn(
                watch,
                f"Nothing was changed yet. {watch.path} may be half written, as it does not tell "
                f"all about {doubt}. It is read once it has stayed the same for {REST_SECONDS} s.",
            )
            return "waits"
        return "done"

    async def _warn(self, watch: Watch, warning: str) -> None:
        if (watch.digest, watch.warning) != (None, warning):
            async with self._store.writing("") as transaction:
                await transaction.revise(watch.tournament_id)
                # With no digest, the file is read again even if it goes back to what it was.
                await watches.claim(transaction.connection, watch, digest=None, warning=warning)

    async def follow_now(self, tournament: str, wanted: Callable[[Watch], bool]) -> None:
        """Reads some of a tournament's watched files without waiting for them to be saved."""
        # A refusal is passing, and the next save makes up for it.
        with suppress(Refusal):
            async with self._store.reading() as connection:
                watched = await watches.listed(connection, tournament)
            for watch in filter(wanted, watched):
                await self.follow(watch, saved=True)

    async def _import(self, watch: Watch, files: Files, digest: str, whole: bool) -> None:
        ledgers = await ledgers_of(self._store, watch.tournament_id)
        headings = await headings_of(self._store, watch.tournament_id)
        if watch.section_id is None:
            job = partial(propose, files, ledgers, None, headings)
        elif watch.section_id in ledgers:
            job = partial(propose_into, files, ledgers[watch.section_id], headings)
        else:
            raise InputError("its section has been removed", watch.path)
        taken, remarks = _sift(await self._jobs.run(job, watch.path), watch, ledgers)
        if cut := next(filter(None, (each.looks_cut for each in taken)), None):
            raise InputError(cut, watch.path)
        if not whole and (unsure := [name for each in taken for name in each.unsure]):
            raise _MayBeCut(listed(unsure))
        async with self._store.writing(f"Watched file {Path(watch.path).name}") as transaction:
            _, news = await apply(transaction, watch.tournament_id, taken, ledgers)
            remarks += news.warnings if news else []
            await transaction.revise(watch.tournament_id)
            outcome = {"digest": digest, "read_at": now(), "warning": in_short(remarks) or None}
            if not await watches.claim(transaction.connection, watch, **outcome):
                raise Refusal(
                    "stale", "The file has been imported already, or is no longer watched."
                )


def digest_of(files: Files) -> str:
    """Of their content, whatever their names and order."""
    each = sorted(hashlib.sha256(data).digest() for _, data in files)
    return hashlib.sha256(b"".join(each)).hexdigest()


def _sift(
    proposals: list[Proposal], watch: Watch, ledgers: dict[str, Ledger]
) -> tuple[list[Proposal], list[str]]:
    """What can be taken with nobody to look at a preview, and what to tell the director."""
    taken, remarks = [], []
    for each in proposals:
        # After the first reading, a stranger is a damaged section or one that was removed here.
        ledger = ledgers.get(each.into or "")
        if ledger is None and watch.read_at:
            remarks.append(f"{each.description['name']} fits no section here; import it by hand")
            continue
        asked = (q for q in each.questions if not (ledger and q.key in ledger.declined))
        remarks += [f"{question.text} (import it by hand to answer)" for question in asked]
        remarks += each.warnings
        if not (ledger and ledger.locked):
            taken.append(each)
    return taken, remarks
