"""Amounts as each country writes them: the currency's sign, and the marks between the digits."""

import re
from collections.abc import Iterable

from clinch_service.formats.text import DASHES

_SIGNS = {
    **{"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "rs": "INR", "kč": "CZK", "zł": "PLN"},
    **{"us$": "USD", "ca$": "CAD", "au$": "AUD", "nz$": "NZD", "hk$": "HKD", "rm": "MYR"},
    "kr": None,  # Several countries write it.
}
_NAMES = {"dollar": "USD", "euro": "EUR", "pound": "GBP", "rupee": "INR"}
_CODES = "USD|EUR|GBP|INR|CAD|AUD|NZD|SGD|HKD|CHF|CZK|PLN|HUF|RON|SEK|NOK|DKK|ISK|ZAR|AED|MYR|PHP"
_DOLLARS = ("CAD", "AUD", "NZD", "SGD", "HKD")

SIGN = rf"(?:[$€£₹]|(?<![a-z])(?:(?:us|ca|au|nz|hk)\$|(?:rs|rm|kč|zł|kr|euro|{_CODES})(?![a-z])))"
_SIGN_AFTER = rf"(?:{SIGN}|(?:{'|'.join(_NAMES)})s?\b)"
# 1,500 and 100,000 are thousands, but 200,100 is two prizes.
NUMBER = r"(?:\d{1,2}(?:,\d{3})+|\d{3},000|\d{1,9})(?:\.\d{1,3})?(?:k(?![a-zč]))?(?!\d)"
AMOUNT = (
    rf"(?:{SIGN} ?)?{NUMBER}"
    rf"(?: ?%|(?! \$) ?{_SIGN_AFTER}(?! ?\d+(?![\d.)]|st|nd|rd|th)|\d))?"
)
_WRAPPED = re.compile(
    r"(?i)\b(?:under|top|in|no|and|of)\n(?=\w)|\n(?=section:|\((?:\d{4}|under))|\([^()]{1,30}\)"
)
"""Where a line cannot have been meant to end."""
_ANY_SIGN = re.compile(_SIGN_AFTER, re.IGNORECASE)


def has_sign(text: str) -> bool:
    return _ANY_SIGN.search(text) is not None


def currencies(amounts: Iterable[str], text: str) -> set[str]:
    """The ISO 4217 codes. A bare $ is US dollars, unless other dollars are named."""
    signs = {sign.lower() for each in amounts for sign in _ANY_SIGN.findall(each)}
    signs |= {code.lower() for code in _DOLLARS if "$" in signs and re.search(rf"\b{code}\b", text)}
    codes = {s: _SIGNS.get(s, _NAMES.get(s.removesuffix("s"), s.upper())) for s in signs}
    if any(code in _DOLLARS for code in codes.values()):
        codes = {sign: code for sign, code in codes.items() if not re.match(r"\$|dol", sign)}
    return {code for code in codes.values() if code}


def plain(text: str) -> str:
    """The text with one kind of dash and of space, decimal points, and no thousands marks."""
    text = re.sub(r"\r\n?", "\n", text.translate(DASHES).lstrip("\ufeff"))
    text = re.sub(r"[^\S\n\t]", " ", text)
    text = re.sub(r"(?i)\b(rs|kr)\.[^\S\n]*(?=\d)", r"\1 ", text)
    text = re.sub(r"(?<=\d) ?/-|(?<=\d)[,.]--?(?!\d)", "", text)
    text = re.sub(r"\b\d{1,2}(?:,\d\d)+,\d{3}\b|\b\d{1,3}(?:['’]\d{3})+\b", _digits, text)
    if any(not re.search(r"(?i)[$£₹]|rs|usd|gbp|inr|dol|pou", s) for s in _ANY_SIGN.findall(text)):
        text = _continental(text)
    text = re.sub(r"[^\S\n]+", " ", text)
    # Text copied from a printed page has spaces on the wrong side of its punctuation.
    text = re.sub(r" (?=[,;:)/\n]|\.(?!\d))|(?<=[(/\n]) |(?<=\d,) (?=000\b)", "", text)
    return _WRAPPED.sub(lambda found: found[0].replace("\n", " "), text)


def _continental(text: str) -> str:
    # In the lines "1 500 €" and "2 300 €" the first figure is the place.
    numbered = all(re.search(rf"(?m)^ *{n} +\d", text) for n in (1, 2))
    start = r"(?<!top )(?<!der )(?<!ver )(?<![\d.,-])" + r"(?<!^)(?<!\n)" * numbered
    spaced = rf"(?i){start}\b\d{{1,3}}(?: \d{{3}})+\b(?![-+])"
    text = re.sub(spaced, _digits, text)
    text = re.sub(r"(?<![\d.])\d{1,3}(?:\.\d{3})+(?!\d)", _digits, text)
    return re.sub(r"(?<=\d),(?=\d\d\b)", ".", text)


def _digits(number: re.Match[str]) -> str:
    return re.sub(r"\D", "", number[0])
