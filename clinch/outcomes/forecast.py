"""What the open games of a last round can still change. Cash is in cents, after rounding."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from clinch.section import Prize


@dataclass(frozen=True)
class Budget:
    """What one calculation may spend before it settles for cautious bounds."""

    seconds: float = 2.0
    megabytes: int = 500
    superseded: Callable[[], bool] = lambda: False
    """Asked now and then; once it is true the budget counts as spent."""


@dataclass(frozen=True)
class Prospects:
    """One player's prospects. Where the forecast is not exact, every field errs towards doubt."""

    least: int
    most: int
    safe: int
    certain_trophies: frozenset[Prize] = frozenset()
    possible_trophies: frozenset[Prize] = frozenset()
    """Won in some outcome, so the certain ones are among them."""
    safe_trophies: frozenset[Prize] = frozenset()
    by_result: Mapping[Literal["win", "draw", "loss"], tuple[int, int]] = field(
        default_factory=dict
    )
    """Least and most cash after each result of the player's own open game."""
    needs: str | None = None


@dataclass(frozen=True)
class PrizeProspects:
    status: Literal["clinched", "pending", "unawarded"]
    contenders: frozenset[int]
    """Those who take or share it in some outcome: its winners, once it is clinched."""
    boards: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Forecast:
    players: Mapping[int, Prospects]
    """By player id. Those who win nothing in any outcome may be left out."""
    prizes: Mapping[Prize, PrizeProspects]
    exact: bool
