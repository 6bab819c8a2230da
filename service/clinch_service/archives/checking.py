"""Reading an archive. The log trusts its events, so each history is played through beforehand."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from clinch import InputError, Report
from clinch.section.record import input_error
from clinch_service.archives.layout import FORMAT, VERSION, Archive, ArchivedEvent, ArchivedSection
from clinch_service.formats.reading import at
from clinch_service.formats.text import decode as decode_text
from clinch_service.ledger import events
from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from clinch_service.refusals import Refusal
from clinch_service.store.log import event_row, listing

_NEWER = "is from a newer release of Clinchboard; upgrade to read it"


@dataclass(frozen=True)
class CheckedSection:
    """Rows as the tables take them, which cross between processes at little cost."""

    id: str
    listing: dict[str, Any]
    events: list[dict[str, Any]]
    setbacks: list[dict[str, Any]]


@dataclass(frozen=True)
class Checked:
    tournament: Archive
    """Without its sections."""
    sections: list[CheckedSection]


def check(name: str, data: bytes) -> Checked:
    """Raises InputError, with the file's name and the place in it."""
    with at(name):
        archive = _parse(data)
        ids = [archive.id, *(section.id for section in archive.sections)]
        if len(set(ids)) < len(ids):
            raise InputError("an id is used twice", "sections")
        sections = []
        for index, section in enumerate(archive.sections):
            with at(f"sections[{index}]"):
                sections.append(_section(archive, section))
    return Checked(archive.model_copy(update={"sections": ()}), sections)


def _parse(data: bytes) -> Archive:
    try:
        loaded = from_json(decode_text(data), allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"is not a whole tournament archive: {error}") from None
    if not isinstance(loaded, dict) or loaded.get("format") != FORMAT:
        raise InputError("is not a tournament archive. Import other files into a tournament")
    if isinstance(version := loaded.get("version"), int) and version > VERSION:
        raise InputError(_NEWER)
    return Archive.parse(loaded)


def _section(archive: Archive, section: ArchivedSection) -> CheckedSection:
    ledger, rows = Ledger(section.id, archive.id), []
    for index, archived in enumerate(section.events):
        with at(f"events[{index}]"):
            entry = _entry(archived, ledger)
            ledger = _played(ledger, entry)
            rows.append(event_row(section.id, entry))
    with at("after its last event"):
        ledger.section.changed()
        if any(game.board is None for game in ledger.section.games):
            raise InputError("a game has no board")
        players = {player.id for player in ledger.section.players}
        if absent := {each.event.player for each in ledger.payouts} - players:
            raise InputError(f"a payout is for the id {min(absent)}, which no player has")
    setbacks = [
        {
            "number": n,
            "dismissed": each.dismissed,
            "data": each.model_dump(mode="json", exclude={"dismissed"}),
        }
        for n, each in enumerate(section.setbacks, 1)
    ]
    return CheckedSection(section.id, listing(ledger), rows, setbacks)


def _entry(archived: ArchivedEvent, ledger: Ledger) -> Entry:
    if archived.version != ledger.version + 1:
        raise InputError(f"has version {archived.version}, where {ledger.version + 1} is due")
    try:
        event = events.decode(archived.kind, archived.schema_version, json.dumps(archived.data))
        if isinstance(event, events.AwardsLocked):
            Report.model_validate(event.report)
    except KeyError:
        raise InputError(f"{archived.kind[:40]!r} is unknown, or {_NEWER}") from None
    except ValidationError as error:
        raise input_error(error.errors()[0]) from None
    if isinstance(event, events.SectionCreated) != (archived.version == 1):
        raise InputError("a history starts with section_created, and has it once")
    return Entry(archived.version, archived.who, archived.at, event)


def _played(ledger: Ledger, entry: Entry) -> Ledger:
    """Telling an event in words looks up every game, ruling and payment that it names."""
    if ledger.locked and isinstance(entry.event, events.SectionEvent):
        raise InputError("changes a section whose awards are locked")
    try:
        next(narrate(ledger, [entry]))
        return fold(ledger, [entry])
    except Refusal as refusal:
        raise InputError(refusal.detail) from None
    except (LookupError, StopIteration, RuntimeError):
        raise InputError("refers to something that the section does not have") from None
