"""Beside a section's promises: their proof, and those that a change has put in doubt."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("promises", sa.Column("unconfirmed", sa.Text))
    op.add_column("promises", sa.Column("proof", sa.Text))
