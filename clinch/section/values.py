"""Money, points and names, read as directors type them and written as decimal strings."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)

from clinch.money import decimals, is_currency

MOST_MONEY = 1_000_000_000
MOST_PLAYERS = 5_000
MOST_ROUNDS = 50
LONGEST_NAME = 200

_PLAIN = re.compile(r"-?(\d{1,12}([.,]\d{0,20})?|[.,]\d{1,20})", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}((,\d{3}){1,3}(\.\d+)?|( \d{3}){1,3}([.,]\d+)?)", re.ASCII)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3}){1,3},\d+", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}((['’]\d{3}){1,3}|(,\d\d){1,3},\d{3})(\.\d+)?", re.ASCII)
"""As the Swiss and Indians write."""
_DOTTED_WHOLE = re.compile(r"[1-9]\d{0,2}(\.\d{3}){1,3}", re.ASCII)
_SIGN = r"[A-Z]{0,2}[$£¥￥\u20a0-\u20c0฿]|[A-Z]{3}|(?i:kr|zł|kč|ft|lei|rs|rp|rm|fr|лв)\.?"
_SIGNED = re.compile(rf"(?:({_SIGN}|R) ?)?(\d[\d.,'’ ]*?)(?:[.,/][-–])?(?: ?({_SIGN}))?")


def read_number(value: object) -> Decimal:
    """A number that is not negative, with a decimal point or a decimal comma."""
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        raise ValueError("should be a number")
    text = format(value, "f") if isinstance(value, Decimal) else str(value).strip()
    if not text:
        raise ValueError("needs a number")
    if not _PLAIN.fullmatch(text):
        raise ValueError(f"{text[:40]!r} is not a number that can be used here")
    number = Decimal(text.replace(",", "."))
    if number < 0:
        raise ValueError(f"{text} is negative")
    return abs(number)


def read_figure(value: object) -> Decimal:
    """A figure from a prize list: an amount or a percentage, with its sign or separators."""
    if isinstance(value, str):
        value = _without_sign(" ".join(value.split())).strip("$€£% ")
        if _GROUPED.fullmatch(value):
            value = re.sub("['’,]", "", value)
        elif _THOUSANDS.fullmatch(value):
            value = value.replace(" " if " " in value else ",", "")
        elif _DOTTED_THOUSANDS.fullmatch(value):
            value = value.replace(".", "")
    figure = read_number(value)
    if figure > MOST_MONEY:
        raise ValueError(f"{figure} is more than the limit of {MOST_MONEY:,}")
    return figure


def _without_sign(text: str) -> str:
    """A currency's sign can settle whether the dot of "1.500" marks thousands. A $ cannot."""
    found = _SIGNED.fullmatch(text)
    if found is None:
        return text
    figure, sign = found[2], found[1] or found[3] or ""
    if re.fullmatch("[A-Z]{3}", sign) and not is_currency(sign):
        return text
    if is_currency(sign) and decimals(sign) == 3:
        if re.fullmatch(r"\d{1,3},\d{3}", figure):
            raise ValueError(f"{text} could be thousands or thousandths: write it with no comma")
        return re.sub(r"(?<=[.,]\d\d)0$", "", figure)
    settled = figure.count(".") > 1 or sign not in ("", "$", "£", "USD", "GBP")
    return figure.replace(".", "") if settled and _DOTTED_WHOLE.fullmatch(figure) else figure


def read_money(value: object) -> Decimal:
    """An amount in whole cents, such as 200, "33.34" or "$1,500"."""
    if isinstance(value, str) and "%" in value:
        raise ValueError(f"{value[:40]!r} is a percentage, where an amount is needed")
    amount = read_figure(value)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", str(amount)):
        raise ValueError(
            f"{amount} could be thousands or a fraction of a cent: "
            "write it with no thousands separator and at most two decimals"
        )
    if amount * 100 % 1:
        raise ValueError(f"{amount} is not a whole number of cents")
    return amount


def read_points(value: object) -> Decimal:
    """A score in whole and half points, such as 4, "3.5", "3,5" or "3½"."""
    if isinstance(value, str):
        value = re.sub(r"\s*½$|(^|\s+)1/2$", ".5", value.strip())
    points = read_number(value)
    if points > 2 * MOST_ROUNDS:
        raise ValueError(f"{points} is too high for a score")
    if points * 2 % 1:
        raise ValueError(f"{points} is not in whole or half points")
    return from_halves(int(points * 2))


def read_signed_points(value: object) -> Decimal:
    text = str(value).strip()
    return 0 - read_points(text[1:]) if text[:1] in ("-", "−") else read_points(text.lstrip("+"))


def read_birth(value: object) -> str:
    """A date such as 2014-03-09, or a year alone."""
    text = str(value).strip()
    try:
        born = date.fromisoformat(f"{text}-01-01" if len(text) == 4 else text)
    except ValueError:
        raise ValueError(f"{text[:40]!r} should be a date such as 2014-03-09, or a year") from None
    return text if len(text) == 4 else born.isoformat()


def from_halves(halves: int) -> Decimal:
    return Decimal(halves) / 2


def to_halves(points: Decimal) -> int:
    return int(points * 2)


def from_cents(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)


def to_cents(amount: Decimal) -> int:
    return int(amount * 100)


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


def _one_line(text: str) -> str:
    """Names go into terminals, sheets and databases, where control characters do harm."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)
    if not text.strip():
        raise ValueError("should not be blank")
    return unicodedata.normalize("NFC", text.strip())


def _read_currency(value: object) -> str:
    if not re.fullmatch("[A-Z]{3}", code := str(value).strip().upper()):
        raise ValueError(f"{str(value)[:40]!r} should be a currency's code, such as USD or EUR")
    return code


_AS_TEXT = PlainSerializer(lambda number: format(number, "f"), return_type=str, when_used="json")
_TYPED = WithJsonSchema({"type": ["string", "number"], "examples": ["1"]}, mode="validation")

Figure = Annotated[Decimal, PlainValidator(read_figure), _AS_TEXT, _TYPED]
Money = Annotated[Decimal, PlainValidator(read_money), _AS_TEXT, _TYPED]
Points = Annotated[Decimal, PlainValidator(read_points), _AS_TEXT, _TYPED]
SignedPoints = Annotated[Decimal, PlainValidator(read_signed_points), _AS_TEXT, _TYPED]
Birth = Annotated[str, PlainValidator(read_birth, json_schema_input_type=str)]

_WHOLE = BeforeValidator(_not_a_truth_value)
PlayerId = Annotated[int, Field(ge=0, le=10**15), _WHOLE]
Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS), _WHOLE]
Board = Annotated[int, Field(ge=1, le=99_999), _WHOLE]
OneOrTwo = Annotated[int, Field(ge=1, le=2), _WHOLE]
Rating = Annotated[int, Field(ge=0, le=9_999), _WHOLE]
Age = Annotated[int, Field(ge=0, le=150), _WHOLE]
Count = Annotated[int, Field(ge=0, le=99_999), _WHOLE]
Grade = Annotated[
    int,
    Field(ge=-1, le=20),
    _WHOLE,
    BeforeValidator(lambda grade: 0 if grade in ("K", "k") else grade),
]

Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(_one_line)]
TeamKind = Annotated[Name, AfterValidator(str.casefold)]
"""Such as "school", "club" or "doubles"."""
Currency = Annotated[str, PlainValidator(_read_currency, json_schema_input_type=str)]
Reason = Annotated[str, StringConstraints(max_length=500), AfterValidator(_one_line)]
