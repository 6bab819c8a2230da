"""The archive file. It is a stored format: every later release must read it."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints

from clinch import PrizeSetup
from clinch.section.record import Record
from clinch.section.values import Money, Name, PlayerId

FORMAT = "clinchboard-tournament"
VERSION = 1
ENDING = ".clinchboard.json"


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("is not a likely time")
    return moment.astimezone(UTC)


Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,32}$")]
Time = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]


class ArchivedEvent(Record):
    version: int
    kind: str
    schema_version: int
    who: Line
    at: Time
    data: dict[str, Any]


class ArchivedSetback(Record):
    player: PlayerId
    name: Line
    text: Line
    why: Line
    version: int
    at: Time
    dismissed: bool


class ArchivedSection(Record):
    id: Id
    events: tuple[ArchivedEvent, ...] = Field(min_length=1)
    setbacks: tuple[ArchivedSetback, ...] = ()


class ArchivedSetup(Record):
    name: Name
    saved_at: Time
    setup: PrizeSetup


class Archive(Record):
    format: Literal["clinchboard-tournament"]
    version: Literal[1]
    id: Id
    name: Name
    created_at: Time
    archived: bool
    display_sections: tuple[Id, ...] | None
    display_text: Name | None
    tax_threshold: Money | None
    sections: tuple[ArchivedSection, ...] = Field(max_length=1000)
    """In their order. Those that were removed are here too, for their history."""
    contests: tuple[ArchivedSection, ...] = Field(default=(), max_length=1000)
    events: tuple[ArchivedEvent, ...] = ()
    """The tournament's own log."""
    setups: tuple[ArchivedSetup, ...] = ()
