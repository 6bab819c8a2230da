"""Amounts in a currency, as its users write them. The pages' currency.js keeps the same rules.

Babel is imported where it is used, so that a section with no currency does not wait for it.
"""

import math
import re
from copy import copy
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

_LANGUAGE_OF_UNIONS = {"EU": "de", "XA": "fr", "XO": "fr", "XP": "fr"}
_SCRIPTS_THAT_SIT_IN_ENGLISH = ("Latn", "Cyrl", "Grek")


def in_dollars(currency: str | None) -> bool:
    """Whether the US rules that name an amount apply."""
    return currency in (None, "USD")


def is_currency(code: str) -> bool:
    if len(code) != 3:
        return False
    from babel.core import get_global

    return code in get_global("all_currencies")


@cache
def decimals(currency: str | None) -> int:
    if currency is None:
        return 2
    from babel.numbers import get_currency_precision

    return get_currency_precision(currency)


def least_cents(currency: str | None) -> int:
    """The least that can be paid, in hundredths. A currency with thousandths goes by ten."""
    return 1 if decimals(currency) else 100


def money(amount: Fraction | Decimal, currency: str | None = None) -> str:
    """1,500, $33.34, 1.500,50 €; or 33.333… for a step of working that is not in whole cents."""
    exact = Fraction(amount)
    if exact.denominator == 1:
        return _written(Decimal(exact.numerator), 0, currency)
    thousandths = Decimal(math.floor(exact * 1000)).scaleb(-3)
    if (exact * 100).denominator == 1:
        return _written(thousandths, max(2, decimals(currency)), currency)
    text = _written(thousandths, 3, currency)
    return text if thousandths == exact else re.sub(r"(?<=\d)(?=\D*$)", "…", text)


def in_full(amount: Decimal, currency: str | None) -> str:
    """With all of the currency's decimals, as in a column or a receipt: $1,500.00, ¥1,500."""
    return _written(amount, max(decimals(currency), 2 if amount % 1 else 0), currency)


def sign(currency: str | None) -> tuple[str, str]:
    """What stands before an amount, and what after it."""
    before, _, after = _written(Decimal(1), 0, currency).partition("1")
    return before, after


@lru_cache(maxsize=4096)
def _written(amount: Decimal, places: int, currency: str | None) -> str:
    if currency is None:
        return f"{amount:,.{places}f}"
    locale = _home(currency)
    pattern = copy(locale.currency_formats["standard"])
    pattern.frac_prec = (places, places)
    text: str = pattern.apply(amount, locale, currency=currency, currency_digits=False)
    # Babel sets letters hard against digits, and "kr." would end a sentence with two stops.
    return re.sub(r"(?<=[^\W\d])(?=\d)", "\N{NO-BREAK SPACE}", text).removesuffix(".")


@cache
def _home(currency: str) -> "Locale":
    """A currency's code starts with its country's."""
    from babel import Locale, localedata
    from babel.core import get_global, parse_locale

    region = currency[:2]
    likely = get_global("likely_subtags").get(f"und_{region}", "en_Latn")
    language, _, script, *_ = parse_locale(likely)
    spoken = language if script in _SCRIPTS_THAT_SIT_IN_ENGLISH else "en"
    names = (_LANGUAGE_OF_UNIONS.get(region, f"{spoken}_{region}"), spoken, "en")
    return Locale.parse(next(filter(localedata.exists, names)))
