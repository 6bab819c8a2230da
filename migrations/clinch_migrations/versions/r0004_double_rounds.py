"""Remembered column headings. Also events for two games a round, and new keys in a section."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "headings",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("tournament_id", sa.Text, sa.ForeignKey("tournaments.id")),
        sa.Column("heading", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
    )
