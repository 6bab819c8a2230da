"""Bytes as text."""

import unicodedata


def decode(data: bytes) -> str:
    """The text, with one kind of line end and each accented letter as one character."""
    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
