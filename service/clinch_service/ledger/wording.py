"""Small pieces of the sentences that staff read."""

from collections.abc import Sequence


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def some(items: Sequence[str], most: int = 4, joint: str = ", ") -> str:
    """The first few, and how many more there are."""
    rest = [f"and {len(items) - most} more"] if len(items) > most else []
    return joint.join([*items[:most], *rest])
