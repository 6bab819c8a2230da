"""Entry fees, which have the shape of prizes: "Juniors $15" could be either."""

import re
from collections.abc import Iterator

from clinch_service.formats.announcement.tokens import Token, split_at

_ONLY_IN_PRIZES = {
    *("ordinals", "top", "top_few", "dollars", "fund", "based_on", "plus_score", "limit", "bonus"),
    *("trophy", "trophies_to", "upset", "special", "playoff", "tie_rule", "everyone", "ties_too"),
    *("least_share", "entry_weights", "team_size", "other_contest"),
}
_RATINGS = {"under", "over", "band", "class", "unrated"}


def fees_in(tokens: list[Token]) -> Iterator[Token]:
    """The tokens that are about fees, or may be. Those that say so themselves are left out."""
    among_fees = False
    for sentence in split_at(tokens, "stop"):
        fee = next((n for n, token in enumerate(sentence) if token.kind == "fee"), None)
        if fee is not None:
            yield from _leading_up_to(sentence[:fee])
            among_fees = not _speaks_of_prizes(sentence[fee + 1 :])
        elif _speaks_of_prizes(sentence):
            among_fees = False
        elif among_fees or _is_concession(sentence):
            yield from sentence


def _leading_up_to(before: list[Token]) -> list[Token]:
    """As in "$40 entry fee" and "$25 for juniors, $35 for adults"."""
    last_clause = split_at(before, "comma")[-1]
    for words in (before, last_clause):
        if not _speaks_of_prizes(words) and _RATINGS.isdisjoint(token.kind for token in words):
            return words
    return []


def _speaks_of_prizes(tokens: list[Token]) -> bool:
    kinds = [token.kind for token in tokens]
    return (
        not _ONLY_IN_PRIZES.isdisjoint(kinds)
        or any(re.search("prize", token.text, re.IGNORECASE) for token in tokens)
        or any(token.is_series for token in tokens)
        or kinds[:3] == ["amounts", "comma", "amounts"]
    )


def _is_concession(sentence: list[Token]) -> bool:
    """A prize goes to one junior, and a fee is for juniors."""
    many = any(re.fullmatch("(?i)(jun|sen)iors", token.text) for token in sentence)
    return many and _RATINGS.isdisjoint(token.kind for token in sentence)
