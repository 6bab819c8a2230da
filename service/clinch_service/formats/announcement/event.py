"""Which words are one section's, which are every section's, and which are the event's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from clinch_service.formats.announcement.money import AMOUNT, SIGN
from clinch_service.formats.announcement.outline import gives_places, has_places
from clinch_service.formats.announcement.sections import Part
from clinch_service.formats.announcement.tokens import PRIZE, Token, kinds_of, sentences
from clinch_service.formats.announcement.vocabulary import UNRATED
from clinch_service.formats.announcement.winners import winners_in

_RULES = {
    "playoff",
    "tie_rule",
    "tiebreaks",
    "least_share",
    "entry_weights",
    "everyone",
    "limit",
    "team_size",
}
_OF_THE_EVENT = {"based_on", "raised", "fund", "guaranteed_part", "guaranteed_sum"}
_MAY_BE_THE_EVENTS = {"limit", "group", "special", "upset"}
_TEAMS = {"team", "other_contest"}
_EVERY_SECTION = re.compile(r"\b(?:each|every|all|both|per) (?:section|division)s?\b", re.I)


@dataclass
class Words:
    """All that is said of one section."""

    name: str | None
    unknown: bool = False
    own: list[Token] = field(default_factory=list)
    shared: list[Token] = field(default_factory=list)
    spans: list[Token] = field(default_factory=list)
    """Its own stretches of the text, headings and all."""
    warnings: list[str] = field(default_factory=list)


def divide(text: str, parts: list[Part]) -> tuple[list[Words], list[Token]]:
    """The sections' words, and those that are about the event as a whole."""
    opening, *headed = parts
    if not headed or (
        len(headed) == 1 and len(headed[0].names) < 2 and not gives_places(opening.tokens)
    ):
        only = parts[-1]
        tokens = [token for part in parts for token in (*part.tokens, _stop(part.tokens))]
        warnings = [warning for part in parts for warning in part.warnings]
        name = next(iter(only.names), None)
        return [Words(name, only.unknown, tokens, warnings=warnings)], []

    everywhere = [each for part in parts for each in _take_for_every_section(text, part)]
    general = list(_take_closing(text, parts))
    unnamed = gives_places(opening.tokens)
    if not unnamed:
        general += sentences(opening.tokens)
    sections: dict[str | None, Words] = {}
    ends = [part.start for part in headed] + [len(text)]
    for part, end in zip(parts, ends, strict=True):
        if part is opening and not unnamed:
            continue
        names: list[str | None] = [*part.names] or [None]
        for name in names:
            words = sections.setdefault(name and _key(name), Words(name, part.unknown))
            words.own += [*part.tokens, _stop(part.tokens)]
            words.spans.append(Token("section", text[part.start : end].rstrip(" .;\n"), part.start))
            words.warnings += part.warnings + opening.warnings

    event = []
    for token in (token for sentence in general for token in (*sentence, _stop(sentence))):
        if token.kind in _RULES or _limits_by_section(token):
            everywhere.append([token])
        else:
            event.append(token)
    for sentence in everywhere:
        said = " ".join(token.text for token in sentence)
        named = [each for each in sections.values() if each.name and _names(said, each.name)]
        for words in named if len(sentence) == 1 and named else sections.values():
            words.shared += [*(_for(words, token) for token in sentence), _stop(sentence)]
    return list(sections.values()), event


def _stop(after: list[Token]) -> Token:
    return Token("stop", "", after[-1].end if after else 0)


def _take_for_every_section(text: str, part: Part) -> Iterator[list[Token]]:
    kept: list[Token] = []
    for sentence in sentences(part.tokens):
        doubles = any(token.says("mixed doubles") for token in sentence)
        if _EVERY_SECTION.search(text, sentence[0].start, sentence[-1].end) and not doubles:
            yield sentence
        else:
            kept += sentence
    part.tokens = kept


def _take_closing(text: str, parts: list[Part]) -> Iterator[list[Token]]:
    """What follows the last section's prizes is the event's, unless others have such words too."""
    *others, last = parts
    usual = kinds_of([t for p in others if p.names or gives_places(p.tokens) for t in p.tokens])
    kept: list[Token] = []
    for sentence in sentences(last.tokens):
        closing = not kinds_of(kept).isdisjoint((*PRIZE, "top_few"))
        kinds, said = kinds_of(sentence), text[sentence[0].start : sentence[-1].end].strip(" .\n")
        if closing and _is_the_events(sentence, usual):
            named = any(_names(said, name) for part in parts for name in part.names)
            if kinds & _RULES - {"entry_weights", "team_size"} and not named:
                others[0].warnings.append(f'"{said[:60]}" is taken to be for every section.')
            yield sentence
            continue
        if closing and (kinds & _MAY_BE_THE_EVENTS) - usual:
            others[0].warnings.append(f'"{said[:60]}" is taken to be for the last section alone.')
        kept += sentence
    last.tokens = kept


def _is_the_events(sentence: list[Token], usual: set[str]) -> bool:
    kinds = kinds_of(sentence)
    if any(token.says("mixed doubles") or _limits_by_section(token) for token in sentence):
        return True
    if kinds & _TEAMS:
        return not usual & _TEAMS and kinds.isdisjoint(("overall", "and", "comma"))
    pays = kinds & set(PRIZE) and (winners_in(sentence) or has_places(sentence))
    return bool((kinds & (_RULES | _OF_THE_EVENT)) - usual - {"limit"}) and not pays


def _key(name: str) -> str:
    return re.sub(r"under|\W", lambda found: "u" * (found[0] == "under"), name.lower())


def _pattern(name: str) -> str:
    bound = re.fullmatch(r"u(\d+)(?:unr\w*)?", _key(name))
    if bound:
        return rf"\b(?:u|under)[ -]?{bound[1]}\b"
    letter = re.fullmatch(r"(?i)class ([a-e])", name)
    return rf"\b(?:class )?(?-i:{letter[1].upper()})\b" if letter else rf"\b{re.escape(name)}\b"


def _names(text: str, name: str) -> bool:
    return re.search(_pattern(name), text, re.IGNORECASE) is not None


def _limits_by_section(token: Token) -> bool:
    """As in "Unrated may not win over $80 in U1200, $250 in U1600"."""
    limits = rf"(?s)^(?:no )?{UNRATED}.*(?:limit|max|win (?:over|more than)).*{SIGN}"
    return token.kind == "aside" and token.says(limits)


def _for(words: Words, token: Token) -> Token:
    """A list of limits becomes the one limit that it gives this section."""
    if not (words.name and _limits_by_section(token)):
        return token
    name, amount = _pattern(words.name), rf"((?={SIGN}){AMOUNT})"
    amount_first = token.says(rf"(?:limit(?:ed|s)?|max\w*|over|than)(?: of| to|:)?\s{SIGN}")
    pair = rf"{amount} (?:in )?(?:the )?{name}" if amount_first else rf"{name}:? {amount}"
    found = re.search(pair, token.text, re.IGNORECASE)
    return Token("limit", found[1], token.start + found.start(1)) if found else token
