"""The fund splitter: from a total and percentages to amounts that add up exactly."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from clinch.errors import InputError
from clinch.section.prize_lists import MOST_PLACES
from clinch.section.values import from_cents, read_figure, read_money, to_cents

Typed = str | int | float | Decimal


def split_fund(fund: Typed, shares: str | Sequence[Typed]) -> list[Decimal]:
    """Split a fund in proportion to shares such as "50/30/20", which need not add up to 100.

    Each amount is rounded down, to a whole unit for a whole fund and otherwise to the cent. What
    that leaves goes to the first place that has a share.
    """
    cents = to_cents(_read(read_money, fund, "fund"))
    if isinstance(shares, str):
        shares = _separate(shares)
    if len(shares) > MOST_PLACES:
        raise InputError(f"has more than the limit of {MOST_PLACES} places", "shares")
    weights = [
        Fraction(_read(read_figure, share, f"share {place}"))
        for place, share in enumerate(shares, 1)
    ]
    if not (whole := sum(weights)):
        raise InputError("the percentages are all zero", "shares")
    step = 1 if cents % 100 else 100
    amounts = [cents * weight // (whole * step) * step for weight in weights]
    amounts[next(place for place, weight in enumerate(weights) if weight)] += cents - sum(amounts)
    return [from_cents(amount) for amount in amounts]


def _separate(shares: str) -> list[str]:
    # A comma separates only where nothing else does: "33,3/33,3/33,4" has decimal commas.
    parts = re.split(r"\s*[/;:]\s*|(?<=[\d%])-|,?\s+(?![%\s])", shares.strip())
    return parts if len(parts) > 1 else parts[0].split(",")


def _read(reader: Callable[[object], Decimal], value: Typed, place: str) -> Decimal:
    try:
        return reader(value)
    except ValueError as error:
        raise InputError(str(error), place) from None
