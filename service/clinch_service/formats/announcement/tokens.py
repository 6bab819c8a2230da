"""The announcement's words, each with its kind."""

import re
from decimal import Decimal
from typing import NamedTuple

from clinch import InputError
from clinch.section.values import read_figure, read_money
from clinch_service.formats.announcement.money import NUMBER, has_sign
from clinch_service.formats.announcement.vocabulary import KINDS

PRIZE = ("amounts", "trophy", "trophies_to")

_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in KINDS.items()]
_CARDINALS = "one two three four five six seven eight nine ten"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {word: n for words in (_CARDINALS, _ORDINALS) for n, word in enumerate(words.split(), 1)}
_WORDS |= {"winner": 1, "runner": 2, "twelve": 12, "fifteen": 15, "twenty": 20}
_NOT_CASH = re.compile(
    r" (?:in |of )?(?:gift|voucher|book|worth|credit|store|merchandise|coupon|lesson|scholarship"
    r"|lakh|lac|thousand|million)",
    re.IGNORECASE,
)
_COUNTED = re.compile(r" (?:players?|finishers?|places|prizes|awards|rated|graded)\b", re.I)


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def numbers(self) -> list[int]:
        return numbers_in(self.text)

    @property
    def is_series(self) -> bool:
        """Whether it is several amounts, as in 200-100."""
        return self.kind == "amounts" and len(self.amounts) > 1

    @property
    def is_bare(self) -> bool:
        """Whether it is one number with no sign, which only the words around it can make cash."""
        signed = has_sign(self.text) or re.search("[%k]", self.text, re.IGNORECASE)
        return self.kind == "amounts" and not signed and not self.is_series

    @property
    def amounts(self) -> list[Decimal]:
        """Its sums of money, or its percentages."""
        read = read_figure if "%" in self.text else read_money
        typed = re.findall(rf"(?<![\d.]){NUMBER}(?!st)", self.text.lower())
        try:
            return [read(each.rstrip("k")) * (1000 if "k" in each else 1) for each in typed]
        except ValueError as error:
            raise InputError(str(error), repr(self.text[:40])) from None

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.text, re.IGNORECASE) is not None


def numbers_in(text: str) -> list[int]:
    """Whether in figures or in words."""
    words = re.findall(r"\d{1,9}|[a-z]+", text.lower())
    return [_WORDS.get(word) or int(word) for word in words if word.isdigit() or word in _WORDS]


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    position, end = start, len(text) if end is None else end
    while position < end:
        if text[position] == " ":
            position += 1
            continue
        for kind, pattern in _PATTERNS:
            if found := pattern.match(text, position, end):
                token = Token(kind, found[0], position)
                if kind != "band" or _is_band(token):
                    break
        if token.kind == "amounts" and not _may_be_cash(token, text):
            token = token._replace(kind="word")
        tokens.append(token)
        position = token.end
    return tokens


def split_at(tokens: list[Token], kind: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def sentences(tokens: list[Token]) -> list[list[Token]]:
    """Each with the stop that ends it."""
    ends = [n + 1 for n, token in enumerate(tokens) if token.kind == "stop"]
    found = (tokens[a:b] for a, b in zip([0, *ends], [*ends, len(tokens)], strict=True))
    return [sentence for sentence in found if sentence]


def kinds_of(tokens: list[Token]) -> set[str]:
    return {token.kind for token in tokens}


def _may_be_cash(token: Token, text: str) -> bool:
    """With no sign, "2" is a count, "10-11" a date, "10.30" an hour and "90/30" a time control."""
    if _NOT_CASH.match(text, token.end):
        return False
    if has_sign(token.text) or token.says("[%k]") or text[: token.start].rstrip()[-1:] == "$":
        return True
    figures = [Decimal(each.replace(",", "")) for each in re.findall(NUMBER, token.text)]
    if _COUNTED.match(text, token.end) or token.says(r"\.(?!00|50)\d|^\d\d/\d\d?$"):
        return False
    return figures[0] > (12 if figures[1:] else 9) and figures == sorted(figures, reverse=True)


def _is_band(token: Token) -> bool:
    """Ratings run upwards and prizes downwards, and no prize is 2199."""
    one, other = token.numbers[:2]
    return one < other or (one % 100 == 99 and other % 100 == 0)
