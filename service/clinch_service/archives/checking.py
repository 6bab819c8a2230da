"""Reading an archive. The log trusts its events, so each history is played through beforehand."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from clinch import InputError, Report
from clinch.section.record import input_error
from clinch_service.archives.layout import FORMAT, VERSION, Archive, ArchivedEvent, ArchivedSection
from clinch_service.formats.reading import at
from clinch_service.formats.text import decode as decode_text
from clinch_service.ledger import events, tournament_log
from clinch_service.ledger.events import Entry
from clinch_service.ledger.fold import Ledger, fold
from clinch_service.ledger.history import narrate
from clinch_service.ledger.tournament_log import Facts, TournamentEntry
from clinch_service.refusals import Refusal
from clinch_service.store.transaction import event_row, listing

_E = TypeVar("_E")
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
    """Without its logs."""
    sections: list[CheckedSection]
    """And then its contests."""
    events: list[dict[str, Any]]


def check(name: str, data: bytes) -> Checked:
    """Raises InputError, with the file's name and the place in it."""
    with at(name):
        archive = _parse(data)
        ids = [archive.id, *(section.id for section in (*archive.sections, *archive.contests))]
        if len(set(ids)) < len(ids):
            raise InputError("an id is used twice", "sections")
        sections, ledgers = [], {}
        for key, first in (("sections", events.SectionCreated), ("contests", events.ContestSet)):
            for index, section in enumerate(getattr(archive, key)):
                with at(f"{key}[{index}]"):
                    checked, ledgers[section.id] = _section(archive, section, first)
                    sections.append(checked)
        entries = _own_log(archive)
        _check_contests(Facts().after(each.event for each in entries), ledgers)
    bare = archive.model_copy(update={"sections": (), "contests": (), "events": ()})
    return Checked(bare, sections, list(map(event_row, entries)))


def _own_log(archive: Archive) -> list[TournamentEntry]:
    entries = []
    for index, each in enumerate(archive.events):
        with at(f"events[{index}]"):
            event = _event(each, index + 1, tournament_log.decode)
            entries.append(TournamentEntry(each.version, each.who, each.at, event))
    return entries


def _check_contests(facts: Facts, ledgers: Mapping[str, Ledger]) -> None:
    """A contest is told only of changes, so a copy that differed from its section always would."""
    contests = {id_: each for id_, each in ledgers.items() if each.contest and not each.removed}
    listed = {each.id: each for each in facts.contests}
    if {id_: x.contest for id_, x in contests.items()} != {x.id: x.rules for x in facts.contests}:
        raise InputError("are not those that the tournament's events list", "contests")
    for contest in contests.values():
        counted = {
            id_: each.section
            for id_, each in ledgers.items()
            if listed[contest.id].counts(id_) and not (each.contest or each.removed)
        }
        if counted != {id_: part.section for id_, part in contest.parts.items()}:
            raise InputError(f"{contest.section.name} does not agree with its sections", "contests")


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


def _section(
    archive: Archive, section: ArchivedSection, first: type
) -> tuple[CheckedSection, Ledger]:
    ledger, rows = Ledger(section.id, archive.id), []
    for index, archived in enumerate(section.events):
        with at(f"events[{index}]"):
            entry = _entry(archived, ledger, first)
            ledger = _played(ledger, entry)
            rows.append(event_row(entry))
    with at("after its last event"):
        ledger.section.changed()
        if any(game.board is None for game in ledger.section.games):
            raise InputError("a game has no board")
        if absent := {each.event.player for each in ledger.payouts} - ledger.names.keys():
            raise InputError(f"a payout is for the id {min(absent)}, which no player has")
    setbacks = [
        {
            "number": n,
            "dismissed": each.dismissed,
            "data": each.model_dump(mode="json", exclude={"dismissed"}),
        }
        for n, each in enumerate(section.setbacks, 1)
    ]
    return CheckedSection(section.id, listing(ledger), rows, setbacks), ledger


def _event(archived: ArchivedEvent, due: int, decode: Callable[[str, int, str], _E]) -> _E:
    if archived.version != due:
        raise InputError(f"has version {archived.version}, where {due} is due")
    try:
        event = decode(archived.kind, archived.schema_version, json.dumps(archived.data))
        if isinstance(event, events.SectionChanged) and not isinstance(
            event.event, events.PassedOn
        ):
            raise InputError(f"a contest is never told of {event.its_kind}")
        if isinstance(event, events.AwardsLocked):
            Report.model_validate(event.report)
    except KeyError:
        raise InputError(f"{archived.kind[:40]!r} is unknown, or {_NEWER}") from None
    except ValidationError as error:
        raise input_error(error.errors()[0]) from None
    return event


def _entry(archived: ArchivedEvent, ledger: Ledger, first: type) -> Entry:
    event = _event(archived, ledger.version + 1, events.decode)
    if first is events.SectionCreated:
        if isinstance(event, first) != (archived.version == 1):
            raise InputError("a history starts with section_created, and has it once")
        if isinstance(event, events.ContestEvent):
            raise InputError("is for a contest, not a section")
    elif isinstance(event, events.SectionEvent | events.SectionCreated):
        raise InputError("is for a section, not a contest")
    elif not (ledger.contest or isinstance(event, first)):
        raise InputError("a contest's history starts with contest_set")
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
