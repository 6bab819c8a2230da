"""The words before or after a prize that say who gets it: "1st X, A, B", "top 3 U1200"."""

from dataclasses import dataclass, field

from clinch.section.prize_lists import MOST_PLACES
from clinch_service.formats.announcement.categories import Category, category_of, each_grade
from clinch_service.formats.announcement.tokens import Token


@dataclass
class Winners:
    categories: list[Category] = field(default_factory=list)
    """Empty where only places are named."""
    ranks: list[int] = field(default_factory=list)
    follow_on: int = 0
    """As many places as this after those already given, in "medals to the next 5"."""
    words: list[Token] = field(default_factory=list)


PLACES = ("ordinals", "top_few", "next_few")


def winners_in(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind in PLACES or category_of(token)]


def winners_of(tokens: list[Token], *, each: bool) -> list[Winners]:
    phrases = _phrases(tokens)
    found: list[Winners] = []
    for phrase in phrases:
        # "A/B/C $50 each" is three classes, but in "A, B, C/D $50 each" C/D is one.
        winners = _phrase(phrase, slash_joins=not each or len(phrases) > 1)
        last = found[-1] if found else None
        follows = last and last.ranks and winners.ranks[:1] == [last.ranks[-1] + 1]
        if last and follows and not (last.categories and winners.categories):
            last.ranks += winners.ranks
            last.categories += winners.categories
            continue
        if last and last.categories and not winners.ranks and phrase[0].kind != "top":
            winners.ranks = [*last.ranks]
        if winners.categories or winners.ranks or winners.follow_on:
            found.append(winners)
    return found


def _phrases(tokens: list[Token]) -> list[list[Token]]:
    """A phrase ends at a comma, or where "top" or a place is said again."""
    phrases: list[list[Token]] = [[]]
    for token in tokens:
        kinds = {each.kind for each in phrases[-1]}
        named = any(map(category_of, phrases[-1]))
        ranked = not kinds.isdisjoint(("ordinals", "top_few", "top"))
        again = token.kind in ("top", "top_few") or (token.kind == "ordinals" and named)
        if token.kind == "comma" or (again and ranked and phrases[-1][-1].kind in ("and", "slash")):
            phrases.append([])
        if token.kind != "comma":
            phrases[-1].append(token)
    return [phrase for phrase in phrases if phrase]


def _phrase(tokens: list[Token], *, slash_joins: bool) -> Winners:
    winners = Winners(words=tokens)
    categories = winners.categories
    before = ""
    for token in tokens:
        category = category_of(token)
        last = categories[-1] if categories else None
        if token.kind in ("ordinals", "top_few"):
            first = 1 if token.kind == "top_few" else token.numbers[0]
            winners.ranks += range(max(first, 1), min(token.numbers[-1], MOST_PLACES) + 1)
        elif token.kind == "next_few":
            winners.follow_on = min(token.numbers[0], MOST_PLACES)
        elif token.kind == "each_grade" and category:
            categories += each_grade(category)
        elif token.kind == "also_unrated" and last:
            word = token.text[1:].strip(" .") if token.text[0] == "/" else "Unr"
            categories[-1] = last.with_unrated(word)
        elif category and last and (both := _as_one(last, before, category, slash_joins)):
            categories[-1] = both
        elif category:
            categories.append(category)
        before = "category" if category else token.kind
    return winners


def _as_one(one: Category, between: str, other: Category, slash_joins: bool) -> Category | None:
    """Two categories in a row, where they name one prize."""
    if between == "slash" and _is_unrated_or(one, other):
        return other.with_unrated("Unr")
    if between == "slash" and slash_joins:
        return one.joined(other)
    if between == "category" and _is_its_range(one, other):
        return Category(one.name, other.fields)
    return one.narrowed(other) if between == "category" and _overlap(one, other) else None


def _is_unrated_or(one: Category, other: Category) -> bool:
    """As in Unr/U1200, which is one prize just as U1200/Unr is."""
    return one.fields == {"unrated": "only"} and "max_rating" in other.fields


def _is_its_range(one: Category, other: Category) -> bool:
    """As in Expert (1900-2199), where the figures overrule what the word usually means."""
    same_top = one.fields.get("max_rating", -1) == other.fields.get("max_rating")
    is_range = not other.is_class and other.aspects == {"rating"} and "unrated" not in other.fields
    return is_range and (one.is_class or same_top)


def _overlap(one: Category, other: Category) -> bool:
    return bool(one.aspects and other.aspects) and one.aspects.isdisjoint(other.aspects)
