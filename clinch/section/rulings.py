"""What a director decides by hand. Each ruling carries a reason, which the report shows."""

from typing import Annotated, Literal

from pydantic import (
    Discriminator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from clinch.section.record import Record, input_error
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


def _of_its_kind(data: object, check: ValidatorFunctionWrapHandler) -> object:
    """Pydantic begins a fault's place with the ruling's kind, which is no step in the data."""
    try:
        return check(data)
    except ValidationError as error:
        detail = error.errors()[0]
        raise input_error({**detail, "loc": detail["loc"][1:]}) from None


def named_in(ruling: CashRuling | PrizeRuling | TieRuling) -> tuple[int, ...]:
    if isinstance(ruling, TieRuling):
        return ruling.players
    return () if ruling.player is None else (ruling.player,)


Ruling = Annotated[
    CashRuling | PrizeRuling | TieRuling, Discriminator("kind"), WrapValidator(_of_its_kind)
]
