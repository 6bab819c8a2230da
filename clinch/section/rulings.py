"""What a director decides by hand. Each ruling carries a reason, which the report shows."""

from typing import Annotated, Literal

from pydantic import Field

from clinch.section.record import Record
from clinch.section.values import Money, Name, PlayerId, Reason


class CashRuling(Record):
    """`assign_cash` adds unawarded money to a player's award; `override_cash` replaces it."""

    kind: Literal["assign_cash", "override_cash"]
    player: PlayerId
    amount: Money
    reason: Reason


class PrizeRuling(Record):
    """Gives one trophy, or one place of a special list, to a player (or, with null, to nobody)."""

    kind: Literal["give_prize"]
    list: Name
    rank: int = Field(ge=1)
    player: PlayerId | None
    reason: Reason


class TieRuling(Record):
    """Orders tied players, best first.

    A playoff outranks the tiebreaks. A coin toss only parts players whom they leave equal.
    """

    kind: Literal["playoff", "coin_toss"]
    players: tuple[PlayerId, ...] = Field(min_length=2, max_length=200)
    reason: Reason


Ruling = Annotated[CashRuling | PrizeRuling | TieRuling, Field(discriminator="kind")]
