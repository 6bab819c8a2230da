"""The first tables."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(name: str, key: list[str], *columns: sa.schema.SchemaItem) -> sa.Table:
    return op.create_table(name, *columns, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"))


def _refers(table: str, to: str, *, nullable: bool = False) -> sa.Column[str]:
    key = sa.ForeignKey(f"{to}s.id", name=f"fk_{table}_{to}_id")
    return sa.Column(f"{to}_id", sa.Text, key, nullable=nullable)


def upgrade() -> None:
    service = _table("service", ["epoch"], sa.Column("epoch", sa.Text))
    op.bulk_insert(service, [{"epoch": secrets.token_hex(6)}])
    _table(
        "tournaments",
        ["id"],
        sa.Column("id", sa.Text),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("archived", sa.Boolean, nullable=False),
        sa.Column("display_sections", sa.JSON),
        sa.Column("display_text", sa.Text, nullable=False),
        sa.Column("tax_threshold", sa.Text),
    )
    _table(
        "sections",
        ["id"],
        sa.Column("id", sa.Text),
        _refers("sections", "tournament"),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("lock_at", sa.DateTime),
    )
    op.create_index("ix_sections_tournament_id", "sections", ["tournament_id"])
    _table(
        "events",
        ["section_id", "version"],
        _refers("events", "section"),
        sa.Column("version", sa.Integer, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("schema_version", sa.Integer, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    _table(
        "receipts",
        ["key"],
        sa.Column("key", sa.Text),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
    )
    _table(
        "grants",
        ["id"],
        sa.Column("id", sa.Text),
        sa.Column("key_hash", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        _refers("grants", "tournament", nullable=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
        sa.Column("expires_at", sa.DateTime),
        sa.UniqueConstraint("key_hash", name="uq_grants_key_hash"),
    )
    _table(
        "promises",
        ["section_id"],
        _refers("promises", "section"),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("report", sa.Text, nullable=False),
    )
    _table(
        "setbacks",
        ["section_id", "number"],
        _refers("setbacks", "section"),
        sa.Column("number", sa.Integer, autoincrement=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("dismissed", sa.Boolean, nullable=False),
    )
    _table(
        "setups",
        ["id"],
        sa.Column("id", sa.Text),
        _refers("setups", "tournament", nullable=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sa.Column("saved_at", sa.DateTime, nullable=False),
    )
    _table(
        "watches",
        ["id"],
        sa.Column("id", sa.Text),
        _refers("watches", "tournament"),
        _refers("watches", "section", nullable=True),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("digest", sa.Text),
        sa.Column("read_at", sa.DateTime),
        sa.Column("warning", sa.Text),
    )
