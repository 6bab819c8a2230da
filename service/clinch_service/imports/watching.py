"""Watched files: the director saves in the pairing program, and the screens follow."""

import asyncio
import hashlib
from functools import partial
from itertools import islice
from pathlib import Path

from clinch import InputError
from clinch_service.formats import MOST_BYTES
from clinch_service.imports.applying import apply, ledgers_of
from clinch_service.imports.proposal import Proposal, propose, propose_into
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.wording import some
from clinch_service.overtaking import until_current
from clinch_service.refusals import Refusal
from clinch_service.service import Service
from clinch_service.store import watches
from clinch_service.store.tables import now
from clinch_service.store.watches import Watch

_MOST_LISTED = 500


def locate(folder: Path | None, path: str) -> Path:
    """The file, provided that it lies under the folder once all links are followed."""
    if folder is None:
        raise InputError("start the service with --watch-folder to watch files", "path")
    try:
        file = (folder / path).resolve()
        if file.is_relative_to(folder) and file.is_file():
            return file
    except (OSError, ValueError, RuntimeError):
        pass
    raise InputError("is not a file in the watch folder", path)


def watchable(folder: Path) -> list[str]:
    names = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    shown = (name for name in names if not any(part.startswith(".") for part in name.parts))
    return sorted(name.as_posix() for name in islice(shown, _MOST_LISTED))


async def follow(service: Service, watch: Watch, *, saved: bool = False) -> None:
    """Imports the file if it has changed. One that cannot be used changes only the warning.

    A file that has just been `saved` is imported anyway: what stood in its way may have gone.
    """
    try:
        data = await asyncio.to_thread(_read, service.settings.watch_folder, watch.path)
        digest = hashlib.sha256(data).hexdigest()
        if saved or digest != watch.digest:
            await until_current(partial(_import, service, watch, data, digest))
    except (InputError, OSError) as error:
        cause = f"{watch.path}: {error.strerror}" if isinstance(error, OSError) else error
        async with service.store.writing("") as transaction:
            await transaction.revise(watch.tournament_id)
            # With no digest, the file is read again even if it goes back to what it was.
            warning = f"Nothing was changed. {cause}"
            await watches.claim(transaction.connection, watch, digest=None, warning=warning)


def _read(folder: Path | None, path: str) -> bytes:
    with locate(folder, path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


async def _import(service: Service, watch: Watch, data: bytes, digest: str) -> None:
    ledgers = await ledgers_of(service.store, watch.tournament_id)
    files = [(watch.path, data)]
    if watch.section_id is None:
        job = partial(propose, files, ledgers)
    elif watch.section_id in ledgers:
        job = partial(propose_into, files, ledgers[watch.section_id])
    else:
        raise InputError("its section has been removed", watch.path)
    taken, remarks = _sift(await service.workers.run(job, long=True), watch, ledgers)
    async with service.store.writing(f"Watched file {Path(watch.path).name}") as transaction:
        await apply(transaction, watch.tournament_id, taken, ledgers)
        await transaction.revise(watch.tournament_id)
        outcome = {"digest": digest, "read_at": now(), "warning": some(remarks, joint="; ") or None}
        if not await watches.claim(transaction.connection, watch, **outcome):
            raise Refusal("stale", "The file has been imported already, or is no longer watched.")


def _sift(
    proposals: list[Proposal], watch: Watch, ledgers: dict[str, Ledger]
) -> tuple[list[Proposal], list[str]]:
    """What can be taken with nobody to look at a preview, and what to tell the director."""
    taken, remarks = [], []
    for each in proposals:
        # After the first reading, a stranger is a damaged section or one that was removed here.
        if each.into is None and watch.read_at:
            remarks.append(f"{each.description['name']} fits no section here; import it by hand")
            continue
        remarks += [f"{question.text} (import it by hand to answer)" for question in each.questions]
        remarks += each.warnings
        if each.into is None or not ledgers[each.into].locked:
            taken.append(each)
    return taken, remarks
