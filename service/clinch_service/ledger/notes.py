"""The report's notes, which hold up the auto-lock until the director answers or dismisses them."""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime

from typing_extensions import TypedDict

from clinch.report import Message, Report
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.events import Event, NoteDismissed, NoteRestored
from clinch_service.ledger.fold import Ledger
from clinch_service.refusals import Refusal

_NO_NOTE = {"rounds_assumed", "playoff", "ruling", "playoff_unplayed"}
"""The first two are obstacles of their own, and the others are the director's doing."""


class Dismissal(TypedDict):
    who: str
    at: datetime


class Note(Message):
    key: str
    dismissed: Dismissal | None


def notes(report: Report) -> dict[str, Message]:
    """By key."""
    names = {line.id: line.name for line in report.players}
    return {
        _key(message, names): message for message in report.messages if message.code not in _NO_NOTE
    }


def _key(message: Message, names: dict[int, str]) -> str:
    """Changes with all that the note says but the spelling of a name, and so ends a dismissal."""
    text = message.text
    if named := {names[player] for player in message.players}:
        text = re.sub("|".join(map(re.escape, sorted(named, key=len, reverse=True))), "", text)
    said = message.model_copy(update={"text": text})
    substance = said.model_dump_json(include={"code", "text", "players", "prizes", "amount"})
    return hashlib.sha256(substance.encode()).hexdigest()[:16]


def unread(ledger: Ledger, report: Report) -> list[Message]:
    return [note for key, note in notes(report).items() if key not in ledger.dismissed_notes]


def listed_notes(ledger: Ledger, report: Report) -> list[Note]:
    dismissed = {key: Dismissal(who=e.who, at=e.at) for key, e in ledger.dismissed_notes.items()}
    return [
        Note(**dict(note), key=key, dismissed=dismissed.get(key))
        for key, note in notes(report).items()
    ]


def dismiss(ledger: Ledger, report: Report, key: str) -> Sequence[Event]:
    if key in ledger.dismissed_notes:
        return []
    check_unlocked(ledger)
    if not (note := notes(report).get(key)):
        raise Refusal("stale", "The note has changed since you saw it. Look again.")
    return [NoteDismissed(key=key, text=note.text)]


def restore(ledger: Ledger, key: str) -> Sequence[Event]:
    if key not in ledger.dismissed_notes:
        return []
    check_unlocked(ledger)
    return [NoteRestored(key=key)]
