"""A prize list: what it pays, and who may win it."""

import math
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from clinch.errors import InputError
from clinch.section.players import Player
from clinch.section.record import Record
from clinch.section.values import (
    Age,
    Count,
    Figure,
    Grade,
    Money,
    Name,
    Points,
    Rating,
    read_money,
)

MOST_PLACES = 500

TieRule = Literal["pool", "rank", "hort", "lowest_rated"]


class Prize(NamedTuple):
    """One advertised amount or one trophy."""

    list: str
    rank: int
    kind: Literal["cash", "trophy"]


class PrizeList(Record):
    name: Name
    cash: tuple[Figure, ...] = Field(default=(), max_length=MOST_PLACES)
    trophies: tuple[Name | None, ...] = Field(default=(), max_length=MOST_PLACES)
    priorities: tuple[Count | None, ...] = Field(default=(), max_length=MOST_PLACES)
    percent_of: Money | None = None
    stacks: bool = False

    min_rating: Rating | None = None
    max_rating: Rating | None = None
    min_age: Age | None = None
    max_age: Age | None = None
    min_grade: Grade | None = None
    max_grade: Grade | None = None
    tag: Name | None = None
    unrated: Literal["no", "also", "only"] | None = None

    on_scores: tuple[Points, ...] = Field(default=(), max_length=MOST_PLACES)
    """Makes it a plus-score list: each amount goes to everyone on the matching score."""
    upset: Literal["best", "sum"] | None = None
    """Makes it an upset list, ranked by a player's best upset or by all of them added up."""
    special: bool = False
    """Makes it a list (best game, say) whose winners the director names."""

    ties: TieRule | None = None
    """In place of the rules' own."""
    ties_too: Name | None = None
    """An award for all who are left with no trophy on the score that won the list's last."""
    everyone: Name | None = None
    """An award for all on a score from `min_score` to `max_score` who have no other trophy."""
    min_score: Points | None = None
    max_score: Points | None = None

    @property
    def awards(self) -> tuple[str | None, ...]:
        """The trophies, and after them the awards that any number of players may get."""
        return (*self.trophies, *filter(None, (self.ties_too, self.everyone)))

    @property
    def by_standing(self) -> bool:
        """Whether the list goes down the standings, as place and class lists do."""
        return not (self.on_scores or self.upset or self.special)

    @property
    def on_top(self) -> bool:
        """Whether the list is outside the rule of one prize for each player."""
        return self.stacks or not self.by_standing

    @property
    def is_place(self) -> bool:
        return self.by_standing and self.precedence[0] == 0

    @property
    def asks_age(self) -> bool:
        return self.min_age is not None or self.max_age is not None

    @property
    def asks_grade(self) -> bool:
        return self.min_grade is not None or self.max_grade is not None

    @property
    def asks_rating(self) -> bool:
        return self.min_rating is not None or self.max_rating is not None

    @property
    def precedence(self) -> tuple[float, ...]:
        """Sorts lists as rule 32B4 orders prizes of equal amount, the senior list first."""
        rating = _highest_first(self.min_rating, self.max_rating)
        if self.asks_age:
            return (3, *_highest_first(self.min_age, self.max_age), *rating)
        if self.asks_grade:
            return (4, *_highest_first(self.min_grade, self.max_grade), *rating)
        if self.tag is not None:
            return (5, *rating)
        if self.unrated == "only":
            return (2,)
        return (1, *rating) if self.asks_rating or self.unrated == "no" else (0,)

    def range_of(self, what: str) -> tuple[int | None, int | None]:
        """The bottom and top of "rating", "age" or "grade"."""
        return getattr(self, f"min_{what}"), getattr(self, f"max_{what}")

    def admits(self, player: Player) -> bool:
        """Whether the player fits the category. Withdrawal and the like are the section's say."""
        if player.rating is None:
            if self.unrated == "no" or (self.unrated is None and self.asks_rating):
                return False
        elif self.unrated == "only" or not _within(player.rating, self.min_rating, self.max_rating):
            return False
        return (
            _within(player.age, self.min_age, self.max_age)
            and _within(player.grade, self.min_grade, self.max_grade)
            and (self.tag is None or self.tag.casefold() in map(str.casefold, player.tags))
        )

    @model_validator(mode="before")
    @classmethod
    def _zero_to_zero_is_unrated(cls, data: Any) -> Any:
        """Directors who come from SwissSys type the unrated class as the range 0-0."""
        bounds = ("min_rating", "max_rating")
        if isinstance(data, dict) and all(data.get(bound) in (0, "0") for bound in bounds):
            return {**data, **dict.fromkeys(bounds), "unrated": "only"}
        return data

    @model_validator(mode="before")
    @classmethod
    def _amounts_are_money(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("percent_of") is None:
            cash = data.get("cash")
            for index, amount in enumerate(cash if isinstance(cash, list | tuple) else ()):
                try:
                    read_money(amount)
                except ValueError as error:
                    raise InputError(str(error), f"cash[{index}]") from None
        return data

    @model_validator(mode="after")
    def _ranges_can_be_met(self) -> Self:
        for what in ("rating", "age", "grade"):
            bottom, top = self.range_of(what)
            if bottom is not None and top is not None and top < bottom:
                raise InputError(
                    f"CHECK CLASS SETUP - {self.name} has its top {what} ({top}) "
                    f"below its bottom ({bottom}), so nobody could win it",
                    f"max_{what}",
                )
        if self.unrated == "only" and self.asks_rating:
            raise InputError(
                "a list for unrated players only cannot have a rating range", "unrated"
            )
        return self

    @model_validator(mode="after")
    def _awards_by_score_make_sense(self) -> Self:
        for key in ("ties", "ties_too", "everyone"):
            if getattr(self, key) and not self.by_standing:
                raise InputError("is only for a list that goes down the standings", key)
        if self.ties_too and not any(self.trophies):
            raise InputError(
                "needs a trophy in the list, whose winner the others tie with", "ties_too"
            )
        for key in ("min_score", "max_score"):
            if getattr(self, key) is not None and not self.everyone:
                raise InputError("goes with an award for everyone on those scores", key)
        if None not in (self.min_score, self.max_score) and (self.max_score or 0) < (
            self.min_score or 0
        ):
            raise InputError("is below the lowest score, so nobody could win it", "max_score")
        return self

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.percent_of is not None and self.cash and not any(self.cash):
            raise InputError("the percentages are all zero", "cash")
        if self.percent_of is not None and any(share > 100 for share in self.cash):
            raise InputError("a percentage cannot be over 100", "cash")
        if self.priorities and len(self.priorities) != len(self.trophies):
            raise InputError("needs one entry, a number or none, for each trophy", "priorities")
        if bool(self.on_scores) + bool(self.upset) + self.special > 1:
            raise InputError("a list can be only one of plus-score, upset and special")
        if len(set(self.on_scores)) < len(self.on_scores):
            raise InputError("names a score twice", "on_scores")
        if self.on_scores and (self.trophies or len(self.cash) not in (0, len(self.on_scores))):
            raise InputError(
                "needs one amount in cash for each score, and no trophies", "on_scores"
            )
        return self


def _within(value: int | None, bottom: int | None, top: int | None) -> bool:
    if value is None:
        return bottom is None and top is None
    return (bottom is None or value >= bottom) and (top is None or value <= top)


def _highest_first(bottom: int | None, top: int | None) -> tuple[float, float]:
    return (-math.inf if top is None else -top, math.inf if bottom is None else -bottom)
