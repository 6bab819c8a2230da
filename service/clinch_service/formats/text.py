"""Bytes as text."""

import unicodedata

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
"""For `str.translate`: word processors put these in place of a typed hyphen."""


def decode(data: bytes) -> str:
    """The text, with one kind of line end and each accented letter as one character."""
    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
