"""The tournament file: its sections, its contests, and the terms that they share."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from clinch.cash.fund import advertised_total, entries
from clinch.errors import InputError
from clinch.section import BasedOn, Section
from clinch.section.prize_lists import MOST_PLACES
from clinch.section.record import Record
from clinch.section.tiebreak_names import MOST_TIEBREAKS, TeamTiebreak
from clinch.section.values import MOST_MONEY, Count, Currency, Money, Name, Rating, TeamKind

MOST_SECTIONS = 200
MOST_CONTESTS = 100

TeamSize = Annotated[Count, Field(ge=1, le=100)]


class Contest(Record):
    """Prizes for teams of one kind, on top of their players' own."""

    name: Name
    by: TeamKind
    sections: tuple[Name, ...] | None = Field(default=None, min_length=1, max_length=MOST_SECTIONS)
    """Those whose players count. None for all."""
    best: TeamSize
    """A team's score is the sum of so many of its highest."""
    least: TeamSize = 1
    mixed: bool = False
    max_average_rating: Rating | None = None
    cash: tuple[Money, ...] = Field(default=(), max_length=MOST_PLACES)
    trophies: tuple[Name, ...] = Field(default=(), max_length=MOST_PLACES)
    tiebreaks: tuple[TeamTiebreak, ...] = Field(
        default=("modified_median", "solkoff", "sonneborn_berger", "cumulative"),
        max_length=MOST_TIEBREAKS,
    )
    coin_toss: tuple[Name, ...] = Field(default=(), max_length=200)
    """Teams in order, best first. It parts only those whom the tiebreaks leave level."""

    @model_validator(mode="after")
    def _a_team_can_compete(self) -> Self:
        if self.mixed and self.least > 2:
            raise InputError("cannot be more than 2, as a mixed team is a pair", "least")
        return self


class Tournament(Record):
    """A tournament file, checked. Build one with `Tournament.parse`; it never changes."""

    name: Name = "Tournament"
    currency: Currency | None = None
    based_on: BasedOn | None = None
    sections: tuple[Section, ...] = Field(max_length=MOST_SECTIONS)
    contests: tuple[Contest, ...] = Field(default=(), max_length=MOST_CONTESTS)

    def sections_of(self, contest: Contest) -> list[Section]:
        return [x for x in self.sections if contest.sections is None or x.name in contest.sections]

    @model_validator(mode="after")
    def _contests_name_their_sections(self) -> Self:
        sections, names = [each.name for each in self.sections], set()
        for index, contest in enumerate(self.contests):
            if contest.name in names:
                raise InputError(
                    f"two contests are named {contest.name}", f"contests[{index}].name"
                )
            names.add(contest.name)
            for name in (each for each in contest.sections or () if sections.count(each) != 1):
                cause = "two sections are" if name in sections else "no section is"
                raise InputError(f"{cause} named {name}", f"contests[{index}].sections")
        return self


def event_terms(based_on: BasedOn | None, sections: Sequence[Section]) -> BasedOn | None:
    """An event's based-on, with its entries and its fund counted over all but its side events."""
    if based_on is None or based_on.goal is None:
        return based_on
    sections = [each for each in sections if not each.rules.outside_fund]
    entered = sum((entries(each, based_on) for each in sections), Decimal(0))
    funds = (Fraction(x.rules.advertised_fund or 0) or advertised_total(x) for x in sections)
    cents = round(100 * sum(funds, Fraction(0)))
    counted = {
        "entries": Decimal(f"{entered.normalize():f}"),
        "event_fund": min(Decimal(cents) / 100, Decimal(MOST_MONEY)),
    }
    return based_on.changed(
        **{key: x for key, x in counted.items() if getattr(based_on, key) is None}
    )
