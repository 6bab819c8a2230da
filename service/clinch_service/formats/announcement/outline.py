"""What only the announcement as a whole can tell: its fund, and what its headings head."""

from collections.abc import Iterator
from itertools import dropwhile, takewhile

from clinch_service.formats.announcement.tokens import PRIZE, Token, kinds_of, sentences, split_at

_LEADING = ("dollars", "guaranteed", "fund", "colon")
_BREAKS = ("comma", "stop")


def stated_fund(tokens: list[Token]) -> Token | None:
    """The amount that is the whole fund, and not a prize."""
    opening = True
    for index, token in enumerate(tokens):
        if token.kind == "amounts":
            lone = len(token.amounts) == 1 and "%" not in token.text
            if lone and _is_fund(tokens[:index], tokens[index + 1 :], opening):
                return token
            opening = False
    return None


def _is_fund(before: list[Token], after: list[Token], opening: bool) -> bool:
    lead = set()
    while before and before[-1].kind in _LEADING:
        lead.add(before.pop().kind)
    previous = before[-1].kind if before else "stop"
    following = after[0].kind if after else "stop"
    if "fund" in lead or following == "fund":
        return previous not in ("ordinals", "top_few")
    if previous not in (*_BREAKS, "fee", "aside") and not (previous == "word" and lead - {"colon"}):
        return False
    if following in ("based_on", "guaranteed", "guaranteed_part", "guaranteed_sum"):
        return opening or previous == "stop"
    return opening and (following == "colon" or (bool(lead - {"colon"}) and _prizes_begin(after)))


def _prizes_begin(tokens: list[Token]) -> bool:
    """True after the 500 of "$$500, 200-100" or "$$500 1st $200", but not of "$$500, 200, 100"."""
    one_by_one = bool(tokens) and tokens[0].kind == "comma"
    rest = tokens[1:] if tokens and tokens[0].kind in _BREAKS else tokens
    rest = [token for token in rest[:3] if token.kind != "colon"]
    kinds = [token.kind for token in rest]
    if kinds[:1] == ["amounts"]:
        return rest[0].is_series or not one_by_one or _is_first(rest[1:])
    return kinds[:2] == ["ordinals", "amounts"] and _is_first(rest)


def _is_first(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].kind == "ordinals" and tokens[0].numbers[0] == 1


def stray_amount(tokens: list[Token]) -> list[Token]:
    """An opening sentence that is one amount and no more, when first place is yet to come."""
    first, *rest = [sentence for sentence in split_at(tokens, "stop") if sentence] or [[]]
    lone = [token.kind for token in first] == ["amounts"] and not first[0].is_series
    return first if lone and rest and opens_places(rest[0][:1]) else []


def opens_places(tokens: list[Token]) -> bool:
    """Whether the very next words are the place prizes."""
    rest = list(dropwhile(lambda token: token.kind in (*_BREAKS, "colon"), tokens))
    first = rest[:1]
    return _is_row(rest) or any(_is_first([t]) or t.is_series or t.kind == "dollars" for t in first)


def _is_row(tokens: list[Token]) -> bool:
    return [token.kind for token in tokens[:3]] == ["amounts", "comma", "amounts"]


def has_places(tokens: list[Token]) -> bool:
    """Whether place prizes, in cash or in trophies, may be among the words."""
    by_count = any(token.kind == "trophy" and token.numbers for token in tokens)
    named = not kinds_of(tokens).isdisjoint(("dollars", "top_few"))
    in_a_row = any(_is_row(tokens[n : n + 3]) for n in range(len(tokens)))
    return by_count or named or in_a_row or any(_is_first([t]) or t.is_series for t in tokens)


def gives_places(tokens: list[Token]) -> bool:
    """Whether a clause is place prizes beyond doubt, as a fund or "1st Annual Open" is not."""
    words = [token for token in tokens if token.kind != "dollars"]
    return any(
        has_places(clause)
        and kinds_of(clause) & set(PRIZE)
        and not kinds_of(clause) & {"word", "team"}
        for sentence in sentences(words)
        for clause in (sentence, *split_at(sentence, "comma"))
    )


def under_unknown_headings(tokens: list[Token]) -> Iterator[Token]:
    """Words such as "Sponsored:" may change whom a prize is for, so they go with all they head."""
    lines = sentences(tokens)
    first_prize = next((token.start for token in tokens if token.kind in PRIZE), 0)
    for index, line in enumerate(lines):
        for end, token in enumerate(line):
            if token.kind != "colon" and token.text != "\n":
                continue
            lead = heading_before(line, end)
            if "word" not in kinds_of(lead):
                continue
            rest = [each for each in line[end + 1 :] if each.kind != "stop"]
            # With no colon and no prize above it, a line is the event's name unless it says "best".
            is_heading = len(lead) == end and ("top" in kinds_of(lead) or first_prize < token.start)
            if token.kind == "colon":
                yield from (*lead, token)
            if rest:
                yield from _headed_in_line(lead, rest)
            elif token.kind == "colon" or is_heading:
                yield from _headed_below(lines[index + 1 :], by_colon=token.kind == "colon")


def heading_before(tokens: list[Token], end: int) -> list[Token]:
    start = end
    while start and tokens[start - 1].kind not in (*_BREAKS, "colon", *PRIZE):
        start -= 1
    return tokens[start:end]


def _headed_in_line(lead: list[Token], rest: list[Token]) -> list[Token]:
    clause = split_at(rest, "comma")[0]
    if not kinds_of(clause) & {*PRIZE, "top_few"}:
        return []
    # "Top local: $50" is one prize, and what follows it stands by itself.
    return clause if "top" in kinds_of(lead) and kinds_of(clause) == {"amounts"} else rest


def _headed_below(lines: list[list[Token]], *, by_colon: bool) -> Iterator[Token]:
    """The lines of prizes that follow. If the first is a place, only places."""
    opening = [{"ordinals", "amounts"} & kinds_of(line[:1]) for line in lines[:1]]
    for line in takewhile(lambda line: kinds_of(line) & set(PRIZE), lines):
        if line[0].kind not in ("ordinals", "amounts") and (any(opening) or not by_colon):
            return
        yield from (token for token in line if token.kind != "stop")


def with_implied_trophies(tokens: list[Token]) -> list[Token]:
    """Where there is no cash, "Top 12, top 3 U1000" is about trophies."""
    if "amounts" in kinds_of(tokens):
        return tokens
    found = []
    for sentence in sentences(tokens):
        if sentence[0].kind == "top_few" and kinds_of(sentence).isdisjoint(("word", *PRIZE)):
            found.append(Token("trophies_to", "", sentence[0].start))
        found += sentence
    return found
