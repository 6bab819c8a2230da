"""People's names, which every program and every typist writes differently."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

from clinch.section import Player

_TITLES = frozenset({"gm", "im", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm"})


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """Without case, accents, punctuation or a chess title."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"\w+", re.sub("['’]", "", "".join(letters).casefold()))
    return tuple(words[1:] if len(words) > 2 and words[0] in _TITLES else words) or (name,)


@lru_cache(maxsize=20_000)
def search_words(name: str) -> tuple[str, ...]:
    """In plain Latin letters, as on any keyboard. Different names may come out the same."""
    return tuple(anyascii(word).casefold() for word in name_words(name))


def same_person(one: Player, other: Player) -> bool:
    """For players from different sections or files, whose ids say nothing."""
    if one.member_id and other.member_id:
        return one.member_id == other.member_id
    return sorted(name_words(one.name)) == sorted(name_words(other.name))
