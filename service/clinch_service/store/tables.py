"""The tables. Alembic's head must match them."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
)

# No 0, 1, i, l or o: an id is in the address that people type from the display.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(8))


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """A time kept as UTC with no offset, since SQLite would drop one without converting."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

service = Table("service", metadata, Column("epoch", Text, primary_key=True))

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("display_sections", JSON(none_as_null=True)),
    Column("display_text", Text, nullable=False),
    Column("tax_threshold", Text),
    # What the tournament's own log adds up to, since every write needs it.
    Column("facts", Text, nullable=False, server_default="{}"),
)

# Contests too. The last four repeat what the log says, so that they can be had without a fold.
sections = Table(
    "sections",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id"), nullable=False, index=True),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("lock_at", Moment),
    Column("is_contest", Boolean, nullable=False, server_default=false()),
)


def _log(name: str, owner: str) -> Table:
    return Table(
        name,
        metadata,
        Column(f"{owner}_id", Text, ForeignKey(f"{owner}s.id"), primary_key=True),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("kind", Text, nullable=False),
        Column("schema_version", Integer, nullable=False),
        Column("data", Text, nullable=False),
        Column("who", Text, nullable=False),
        Column("at", Moment, nullable=False),
    )


events = _log("events", "section")
tournament_events = _log("tournament_events", "tournament")

# The first answer to each Idempotency-Key.
receipts = Table(
    "receipts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("at", Moment, nullable=False),
)

grants = Table(
    "grants",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key_hash", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("tournament_id", Text, ForeignKey("tournaments.id")),
    Column("name", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment),
)

# The clinches and safe amounts last shown for each section, against which setbacks are found.
promises = Table(
    "promises",
    metadata,
    Column("section_id", Text, ForeignKey("sections.id"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("report", Text, nullable=False),
    Column("unconfirmed", Text),
    Column("proof", Text),
)

setbacks = Table(
    "setbacks",
    metadata,
    Column("section_id", Text, ForeignKey("sections.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("data", JSON, nullable=False),
    Column("dismissed", Boolean, nullable=False),
)

setups = Table(
    "setups",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id")),
    Column("name", Text, nullable=False),
    Column("setup", JSON, nullable=False),
    Column("saved_at", Moment, nullable=False),
)

# What a director has said that a column with this heading holds. With no tournament, the owner's.
headings = Table(
    "headings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id")),
    Column("heading", Text, nullable=False),
    Column("kind", Text, nullable=False),
)

watches = Table(
    "watches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("tournament_id", Text, ForeignKey("tournaments.id"), nullable=False),
    Column("section_id", Text, ForeignKey("sections.id")),
    Column("path", Text, nullable=False),
    Column("digest", Text),
    Column("read_at", Moment),
    Column("warning", Text),
)
