"""Events for refunds and dismissed notes. No table changes, but older releases cannot read them."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
