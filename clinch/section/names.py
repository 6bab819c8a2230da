"""Names and federation ids, which every program and every typist writes differently."""

import re
import unicodedata
from functools import lru_cache

_TITLES = frozenset({"gm", "im", "fm", "cm", "nm", "wgm", "wim", "wfm", "wcm"})
_STAND_IN = re.compile(r"\D*(?:0+|(\d)\1{4,})?\D*|(?:new|tba|tbd|temp|pending).*", re.I)


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """Without case, accents, punctuation or a chess title."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"\w+", re.sub("['’]", "", "".join(letters).casefold()))
    return tuple(words[1:] if len(words) > 2 and words[0] in _TITLES else words) or (name,)


def name_key(name: str) -> tuple[str, ...]:
    """The same for two ways of writing one name, such as "Arden, Pia" and "Pia ARDEN"."""
    return tuple(sorted(name_words(name)))


def is_stand_in(member_id: str) -> bool:
    """Whether an id is one that directors give to every new member: NEW, 00000000, 99999999."""
    return bool(_STAND_IN.fullmatch(member_id))
