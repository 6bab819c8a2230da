"""Team names that may be one team's, written in two ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice

from clinch_service.player_names import search_words

_FILLERS = frozenset({"the", "of", "school", "sch", "chess", "club", "cc", "team"})
_SHORT_FOR = {
    "es": "elementary",
    "ms": "middle",
    "hs": "high",
    "jhs": "junior high",
    "st": "saint",
    "mt": "mount",
    "ft": "fort",
    "jr": "junior",
}
_KINDS = frozenset({"elementary", "primary", "middle", "junior", "high", "academy", "prep"})
_MOST_COMPARED = 50_000


def similar_names(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs to ask about, each in the order given. "Lincoln Middle" is never "Lincoln High"."""
    alike: defaultdict[tuple[str, ...], list[tuple[str, list[str]]]] = defaultdict(list)
    for name in names:
        words = _words(name)
        # Only names with the same initial and numbers are compared: PS 11 is not PS 111.
        alike[words[0][0], *filter(str.isdigit, words)].append((name, words))
    pairs = (pair for group in alike.values() for pair in combinations(group, 2))
    for (one, its), (other, theirs) in islice(pairs, _MOST_COMPARED):
        if _may_be_one(*sorted((its, theirs), key=len)):
            yield one, other


def _words(name: str) -> list[str]:
    words: list[str] = []
    initials = False
    for word in filter(None, search_words(name)):
        # "H.S." is "HS".
        initial = len(word) == 1 and word.isalpha()
        words.append(words.pop() + word if initial and initials else word)
        initials = initial
    spelled = " ".join(_SHORT_FOR.get(word, word) for word in words).split()
    return [word for word in spelled if word not in _FILLERS] or spelled or [name]


def _may_be_one(short: Sequence[str], long: Sequence[str]) -> bool:
    if "".join(short) == "".join(long):
        return True
    rest = long[len(short) :]
    return all(map(_same_word, short, long)) and all(
        any(len(word) > 1 and kind.startswith(word) for kind in _KINDS) for word in rest
    )


def _same_word(one: str, other: str) -> bool:
    """The same, cut short, or mistyped."""
    short, long = sorted((one, other), key=len)
    if short == long or (len(short) > 1 and long.startswith(short)):
        return True
    return len(short) > 4 and SequenceMatcher(None, short, long).ratio() > 0.82
