"""Bytes as text."""

import unicodedata

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
"""For `str.translate`: word processors put these in place of a typed hyphen."""


def decode(data: bytes, stated: str = "utf-8") -> str:
    """The text, with one kind of line end and each accented letter as one character.

    `stated` is the encoding that the file names for itself, if it does.
    """
    from bs4.dammit import UnicodeDammit

    if not data:  # The library would log that as text which it could not decode.
        return ""
    text = (
        UnicodeDammit(data, user_encodings=[stated, "utf-8", "windows-1252"]).unicode_markup or ""
    )
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
