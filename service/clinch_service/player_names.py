"""People's names, which every program and every typist writes differently."""

from functools import lru_cache

from anyascii import anyascii

from clinch.section import Player
from clinch.section.names import is_stand_in, name_key, name_words


@lru_cache(maxsize=20_000)
def search_words(name: str) -> tuple[str, ...]:
    """In plain Latin letters, as on any keyboard. Different names may come out the same."""
    return tuple(anyascii(word).casefold() for word in name_words(name))


def same_person(one: Player, other: Player) -> bool:
    """For players from different sections or files, whose ids say nothing."""
    if all(each.member_id and not is_stand_in(each.member_id) for each in (one, other)):
        return one.member_id == other.member_id
    return name_key(one.name) == name_key(other.name)
