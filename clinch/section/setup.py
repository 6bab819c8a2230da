"""A prize set-up: the lists, and the rules by which they are paid."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from clinch.errors import InputError
from clinch.section.prize_lists import PrizeList, TieRule
from clinch.section.record import Record
from clinch.section.tiebreak_names import MOST_TIEBREAKS, FideEdition, Tiebreak
from clinch.section.values import Count, Figure, Money

MOST_LISTS = 200
MOST_POOLED_LISTS = 32


DEFAULT_CLINCH_LIMIT = 10


def _read_clinch_limit(value: object) -> int | Literal["all"]:
    text = str(value).strip().lower()
    if text == "all":
        return "all"
    if not (text.isascii() and text.isdigit() and len(text) < 6):
        raise ValueError('should be a number of games or "all"')
    return int(text)


ClinchLimit = Annotated[
    int | Literal["all"],
    PlainValidator(_read_clinch_limit, json_schema_input_type=int | Literal["all"]),
]


ChanceModel = Literal["off", "rating", "even"]


class BasedOn(Record):
    percent: Figure | None = None
    goal: Figure | None = None
    entries: Figure | None = None
    guaranteed_percent: Figure | None = None
    """The least part of every prize that is paid, however few enter."""
    guaranteed_places: Count = 0
    class_only: bool = False
    event_fund: Money | None = None
    raised: bool = False
    """Whether entries past the goal raise the prizes in proportion."""
    reentry_weight: Figure | None = None
    """What each re-entry counts for among the entries, if not for a whole one."""

    @model_validator(mode="after")
    def _one_way_to_scale(self) -> Self:
        if (self.percent is None) == (self.goal is None):
            raise InputError("needs either percent or goal")
        for key in ("entries", "guaranteed_percent", "reentry_weight"):
            if self.percent is not None and getattr(self, key) is not None:
                raise InputError("goes with goal, not with percent", key)
        if self.guaranteed_percent is not None and self.guaranteed_percent > 100:
            raise InputError("should be at most 100", "guaranteed_percent")
        if self.goal == 0:
            raise InputError("should be more than 0", "goal")
        if self.percent is not None and self.percent > 1000:
            raise InputError("should be at most 1000", "percent")
        return self


class Playoff(Record):
    """If first place is tied on score, the top so many on tiebreak play off for their places."""

    players: Annotated[Literal[2, "all"], BeforeValidator(lambda n: 2 if n == "2" else n)] = 2
    perfect_only: bool = False


class Rules(Record):
    ties: Literal["pool", "rank", "hort"] = "pool"
    rounding: Literal["up_cent", "up_whole", "down_cent", "down_whole"] = "up_cent"
    odd_units: Literal["organiser", "tiebreak"] = "organiser"
    excess: Literal["float_down", "tie_only"] = "float_down"
    unrated_limit: Money | None = None
    clear_winner_bonus: Money | None = None
    include_withdrawn: bool = False
    based_on: BasedOn | None = None
    advertised_fund: Money | None = None
    """The total in the announcement, against which the lists are checked."""
    tiebreaks: tuple[Tiebreak, ...] | None = Field(default=None, max_length=MOST_TIEBREAKS)
    """None stands for the order of the section's file, or else the usual one of its system."""
    fide_edition: FideEdition = 2026
    trophy_order: Literal["highest_class_first", "first_prizes_first"] = "highest_class_first"
    mark_skipped: bool = False
    """Mark a place with no trophy "?", and move the next trophy up to it on a tied score."""
    clinch_limit: ClinchLimit = DEFAULT_CLINCH_LIMIT
    chances: ChanceModel = "off"
    playoff: Playoff | None = None
    bonus_on_tie: bool = False
    """Whether a tie for first leaves the bonus to the playoff's winner, or the best tiebreak."""
    least_share: Money | None = None
    """A pool is shared among fewer players, the best on tiebreak, rather than pay less."""
    age_on: date | None = None
    """The day on which ages are counted, for players who have a date of birth."""
    outside_fund: bool = False
    """A side event: the tournament's based-on neither counts its entries nor scales its prizes."""

    @property
    def settings(self) -> dict[str, object]:
        """What is set beside the section, and so stays when it takes other prizes."""
        return {name: getattr(self, name) for name in ("clinch_limit", "chances", "outside_fund")}

    @property
    def entries(self) -> Decimal | None:
        """The count of entries, where the director has stated it."""
        return self.based_on.entries if self.based_on else None

    def with_entries(self, entries: Decimal | None) -> Self:
        """With this count of entries, if the prizes are based on one."""
        if self.based_on is None or self.based_on.goal is None:
            return self
        return self.changed(based_on=self.based_on.changed(entries=entries))

    @property
    def rounds_up(self) -> bool:
        return self.rounding.startswith("up")


class PrizeSetup(Record):
    """What a director announces. It names no player, and `portable` moves it between sections."""

    prizes: tuple[PrizeList, ...] = Field(default=(), max_length=MOST_LISTS)
    rules: Rules = Rules()

    def portable(self) -> "PrizeSetup":
        """The set-up as another section may take it: with no count of entries, and in the fund."""
        rules = self.rules.with_entries(None).changed(outside_fund=False)
        return PrizeSetup(prizes=self.prizes, rules=rules)

    def taken_by(self, section: "PrizeSetup", *, keep_rules: bool, in_fund: bool) -> "PrizeSetup":
        """What a section has once it takes this set-up. Its entries and `settings` stay.

        With `keep_rules` so do the rules on which this is silent, but for the section's own
        based-on where it goes `in_fund`, which is the event's.
        """
        own = section.rules
        kept = own.to_json() if keep_rules else {}
        if in_fund:
            kept.pop("based_on", None)
        rules = Rules.parse(kept | self.rules.to_json() | own.settings)
        return PrizeSetup(prizes=self.prizes, rules=rules.with_entries(own.entries))

    def cleared(self) -> "PrizeSetup":
        """The same classes and rules, with no amounts, trophies or priorities."""
        blank: dict[str, object] = {
            "cash": (),
            "trophies": (),
            "priorities": (),
            "ties_too": None,
            "everyone": None,
        }
        blank |= dict.fromkeys(("min_score", "max_score"))
        prizes = tuple(prize_list.changed(**blank) for prize_list in self.prizes)
        return PrizeSetup(prizes=prizes, rules=self.rules)

    @model_validator(mode="after")
    def _lists_can_be_settled(self) -> Self:
        names: set[str] = set()
        for index, prize_list in enumerate(self.prizes):
            if prize_list.name in names:
                raise InputError(f"two lists are named {prize_list.name}", f"prizes[{index}].name")
            names.add(prize_list.name)
        pooled = sum(any(each.cash) and not each.on_top for each in self.prizes)
        if pooled > MOST_POOLED_LISTS:
            raise InputError(
                f"{pooled} cash lists are too tangled to settle in time: "
                f"the limit is {MOST_POOLED_LISTS}, not counting lists that stack",
                "prizes",
            )
        return self

    def ties_of(self, prize_list: PrizeList) -> TieRule:
        """Tiebreaks say nothing about upsets, so equal upsets always share."""
        return "pool" if prize_list.upset else prize_list.ties or self.rules.ties

    @model_validator(mode="after")
    def _tie_rules_can_meet(self) -> Self:
        paying = [(n, x) for n, x in enumerate(self.prizes) if any(x.cash) and x.by_standing]
        by_hort = [each for _, each in paying if each.is_place and self.ties_of(each) == "hort"]
        if by_hort and self.rules.least_share:
            cause = "is for pooled prizes; the Hort system has its own shares"
            raise InputError(cause, "rules.least_share")
        hort = next((each for each in by_hort if not each.stacks), None)
        for index, each in paying:
            rule, cause = self.ties_of(each), ""
            if each.ties == "hort" and not each.is_place:
                cause = f"the Hort system shares place prizes, and {each.name} is not open to all"
            elif hort and not each.stacks and rule != "hort" and (each.is_place or rule != "rank"):
                cause = (
                    f"{hort.name} is shared by the Hort system, under which every other prize goes "
                    f"whole on tiebreak; set {each.name} to that, or let it stack"
                )
            if cause:
                raise InputError(cause, f"prizes[{index}].ties")
        return self
