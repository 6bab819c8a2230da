"""Children's names cut to a first name and an initial, wherever a text has them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any

from clinch.section import Player

_ADULT = 18
_BESIDE_A_NAME = {"Jr", "JR", "Sr", "II", "III", "IV", "GM", "FM", "CM", "WGM", "WFM", "WCM"}
_WORD = re.compile(r"\w+")


def may_be_a_child(player: Player) -> bool:
    """Most files give no ages, so only a stated age or birth makes an adult."""
    age = player.age_on(date.today())
    return age is None or age < _ADULT or player.grade is not None


def shortened(name: str) -> str:
    """Both "Arden, Pia Mae" and "Pia Mae Arden" are "Pia A."."""
    family, given = (_proper_words(part) for part in name.partition(",")[::2])
    if not given:
        given, family = family[:-1], family[-1:]
    return f"{given[0]} {family[0][0]}." if given and family else name


def _proper_words(text: str) -> list[str]:
    words = text.replace(",", " ").split()
    return [x for x in words if x[0].isalpha() and x.rstrip(".") not in _BESIDE_A_NAME]


class ShortNames:
    """Names are in explanations, rulings and pairs' names too, so every text is searched."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_first_word: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        for name in sorted(names, key=len, reverse=True):
            if shortened(name) != name and (first := _WORD.search(name)):
                self._by_first_word[first[0]].append((first.start(), name))

    def within(self, value: Any) -> Any:
        """`value` is what JSON can hold."""
        if isinstance(value, dict):
            return {key: self.within(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.within(each) for each in value]
        return self.text(value) if isinstance(value, str) else value

    def text(self, text: str) -> str:
        pieces, done = [], 0
        for word in _WORD.finditer(text):
            for offset, name in self._by_first_word.get(word[0], ()):
                start = word.start() - offset
                end = start + len(name)
                if start >= done and text.startswith(name, start) and not _WORD.match(text, end):
                    pieces += [text[done:start], shortened(name)]
                    # The initial's full stop also ends a sentence.
                    done = end + text.startswith(".", end)
                    break
        return "".join([*pieces, text[done:]])
