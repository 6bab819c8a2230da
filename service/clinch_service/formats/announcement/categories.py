"""Who a prize is for: the words for a class, an age or a group, as a list's name and bounds."""

import re
from dataclasses import dataclass, field
from typing import Any

from clinch_service.formats.announcement.tokens import Token
from clinch_service.formats.fields import WOMEN

_OLDEST = 99
"""A bound up to here is an age, and above it a rating."""
_GROUPS = {"senior": "se|sr", "junior": "j|y|sch|kid|child", "veteran": "v"}
_CLASSES: dict[str, tuple[str, int | None, int | None]] = {
    "m": ("Master", 2200, None),
    "x": ("Expert", 2000, 2199),
    "a": ("Class A", 1800, 1999),
    "b": ("Class B", 1600, 1799),
    "c": ("Class C", 1400, 1599),
    "d": ("Class D", 1200, 1399),
    "e": ("Class E", None, 1199),
}


@dataclass(frozen=True)
class Category:
    name: str
    fields: dict[str, Any] = field(default_factory=dict)
    """Those of a prize list."""
    is_class: bool = False

    @property
    def aspects(self) -> set[str]:
        return {re.sub("m(in|ax)_", "", key).replace("unrated", "rating") for key in self.fields}

    @property
    def is_team(self) -> bool:
        return "by" in self.fields

    @property
    def by_standing(self) -> bool:
        return self.fields.keys().isdisjoint(("upset", "special"))

    def with_unrated(self, word: str) -> "Category":
        return Category(f"{self.name}/{word}", {**self.fields, "unrated": "also"})

    def narrowed(self, other: "Category") -> "Category":
        """Both at once: women under 1800. An age says what a senior is, in place of a tag."""
        fields = {**self.fields, **other.fields}
        if "age" in self.aspects | other.aspects and fields.get("tag", WOMEN) != WOMEN:
            del fields["tag"]
        return Category(f"{self.name} {other.name}", fields)

    def joined(self, other: "Category") -> "Category | None":
        """One class out of two neighbours, such as D/E."""
        high, low = sorted((self, other), key=lambda each: -each.fields.get("min_rating", 0))
        if not (self.is_class and other.is_class):
            return None
        if high.fields.get("min_rating") != low.fields.get("max_rating", 0) + 1:
            return None
        name = f"{self.name}/{other.name.removeprefix('Class ')}"
        return _class(name, low.fields.get("min_rating"), high.fields.get("max_rating"))


PLACE = Category("Place")


def category_of(token: Token) -> Category | None:
    text, numbers = token.text.lower(), token.numbers
    match token.kind:
        case "class":
            return _named_class(text)
        case "band":
            bounds = {"min_rating": min(numbers[:2]), "max_rating": max(numbers[:2])}
            return Category(f"{numbers[0]}-{numbers[1]}", bounds)
        case "under" | "over":
            return _open_ended(token.kind, text, numbers[0])
        case "grades" | "each_grade":
            grades = [0] * bool(re.search(r"\bk\b", text)) + numbers
            bounds = {"min_grade": grades[0], "max_grade": grades[-1]}
            return Category(token.text[0].upper() + token.text[1:], bounds)
        case "group":
            tag = next((tag for tag, words in _GROUPS.items() if re.match(words, text)), WOMEN)
            return Category("Girls" if text[0] == "g" else tag.title(), {"tag": tag})
        case "team":
            return team_of({"by": "club" if "club" in text else "school"})
        case "special":
            return Category(text.capitalize(), {"special": True})
    return _FIXED.get(token.kind)


def team_of(kind: dict[str, Any]) -> Category:
    return Category(f"{kind['by'].title()} team", kind)


def each_grade(grades: Category) -> list[Category]:
    return [
        Category(f"Grade {grade or 'K'}", {"min_grade": grade, "max_grade": grade})
        for grade in range(grades.fields["min_grade"], grades.fields["max_grade"] + 1)
    ]


_FIXED = {
    "unrated": Category("Unrated", {"unrated": "only"}),
    "upset": Category("Upset", {"upset": "best"}),
    "overall": PLACE,
}


def _class(name: str, bottom: int | None, top: int | None) -> Category:
    bounds = {"min_rating": bottom, "max_rating": top}
    return Category(name, {key: n for key, n in bounds.items() if n is not None}, is_class=True)


def _named_class(text: str) -> Category:
    word = re.sub(r"^(class(es)?|cl\.?) ?", "", text)
    name, bottom, top = _CLASSES["x" if word.startswith("exp") else word[0]]
    if re.search("below|under|lower", word):
        return _class(f"{name} and below", None, top)
    return _class(name, bottom, top)


def _open_ended(kind: str, text: str, bound: int) -> Category:
    what = "age" if bound <= _OLDEST else "rating"
    if kind == "over":
        return Category(f"{bound}+", {f"min_{what}": bound})
    if not re.search(r"\d ?(?:/|&|and|or) ?(?:below|under|lower|younger)", text):
        return Category(f"U{bound}", {f"max_{what}": bound - 1})
    return Category(f"{bound} and under", {f"max_{what}": bound})
