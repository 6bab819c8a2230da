"""A tournament's own log, and contests beside its sections. Also events for both."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("facts", sa.Text, nullable=False, server_default="{}"))
    op.add_column(
        "sections", sa.Column("is_contest", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "tournament_events",
        sa.Column("tournament_id", sa.Text, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("schema_version", sa.Integer, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
    )
