"""The facts in a section's or contest's log. Every later release must read these formats."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, get_args

from pydantic import Field
from typing_extensions import TypeVar

from clinch.section import BasedOn, Bye, Game, Player, PrizeSetup, Result, Ruling, Section
from clinch.section.record import Record
from clinch.section.tiebreak_names import FileOrder
from clinch.section.values import Currency, Money, Name, OneOrTwo, PlayerId, Reason
from clinch.tournament import Contest

PublicView = Literal["clinched", "everything", "nothing"]
Method = Literal["cash", "cheque", "transfer", "other"]
Minutes = Annotated[int, Field(ge=1, le=7 * 24 * 60)]


class Fact(Record):
    kind: ClassVar[str]
    schema_version: ClassVar[int] = 1


class SectionCreated(Fact):
    kind = "section_created"
    section: Section


class SectionRemoved(Fact):
    kind = "section_removed"


class DetailsChanged(Fact):
    kind = "details_changed"
    name: str
    rounds: int | None
    fully_paired: bool
    system: str


class DetailsChangedV2(DetailsChanged):
    """Where the number of games a round changes too."""

    schema_version = 2
    games_per_round: OneOrTwo


class CurrencySet(Fact):
    kind = "currency_set"
    currency: Currency | None


class FileOrderSet(Fact):
    kind = "file_order_set"
    file_order: FileOrder


class Terms(Record):
    """What a tournament lays down for a section or contest that has none of its own."""

    currency: Currency | None = None
    based_on: BasedOn | None = None
    """With the entries and the fund counted over all sections."""


class TermsInherited(Fact):
    kind = "terms_inherited"
    terms: Terms
    cause: Name | None = None
    """The section whose change brought it about."""


class SettingsChanged(Fact):
    kind = "settings_changed"
    public_view: PublicView
    auto_lock_minutes: Minutes | None


class CallsInherited(Fact):
    """How far the prize-giving has come, while winners are kept from the public until called."""

    kind = "calls_inherited"
    called: tuple[str, ...] | None
    """The keys of its calls. None once nothing is held back."""


class PrizesSet(Fact):
    kind = "prizes_set"
    setup: PrizeSetup


class PlayersChanged(Fact):
    kind = "players_changed"
    players: tuple[Player, ...] = ()
    """Each new or changed player, whole."""
    removed: tuple[int, ...] = ()
    imported: bool = False


class PairingsChanged(Fact):
    kind = "pairings_changed"
    round: int
    unpaired: tuple[int, ...] = ()
    """The boards that were cleared before `games` were seated."""
    games: tuple[Game, ...] = ()
    byes_removed: tuple[int, ...] = ()
    byes: tuple[Bye, ...] = ()
    imported: bool = False


class ResultEntered(Fact):
    kind = "result_entered"
    round: int
    board: int
    result: Result | None
    replaces: Result | None = None
    reason: Reason | None = None
    imported: bool = False

    @property
    def place(self) -> tuple[int, int, int]:
        """The round, the board, and which of its games."""
        return self.round, self.board, 1


class ResultEnteredV2(ResultEntered):
    """Where a round has two games."""

    schema_version = 2
    game: OneOrTwo

    @property
    def place(self) -> tuple[int, int, int]:
        return self.round, self.board, self.game


class RulingMade(Fact):
    kind = "ruling_made"
    ruling: Ruling


class RulingWithdrawn(Fact):
    kind = "ruling_withdrawn"
    index: int


class QuestionsDeclined(Fact):
    kind = "questions_declined"
    keys: tuple[str, ...]
    """Of an import's questions, which a watched file then does not ask again."""


class NoteDismissed(Fact):
    kind = "note_dismissed"
    key: str
    text: str
    """As the director read it."""


class NoteRestored(Fact):
    kind = "note_restored"
    key: str


class AwardsLocked(Fact):
    kind = "awards_locked"
    report: dict[str, Any]
    """The awards themselves, so that a later release's rules cannot change them."""
    reason: Reason | None = None


class AwardsUnlocked(Fact):
    kind = "awards_unlocked"
    reason: Reason


class PaymentMade(Fact):
    kind = "payment_made"
    player: PlayerId
    amount: Money
    method: Method
    cheque: Name | None = None
    deduction: Money | None = None
    deduction_for: Name | None = None
    reason: Reason | None = None

    @property
    def net(self) -> Decimal:
        """What the player receives. The whole amount counts against their award."""
        return self.amount - (self.deduction or 0)


class RefundMade(Fact):
    """Money that a player gave back."""

    kind = "refund_made"
    player: PlayerId
    amount: Money
    method: Method
    cheque: Name | None = None
    reason: Reason | None = None


class TrophyHandedOver(Fact):
    kind = "trophy_handed_over"
    player: PlayerId
    trophy: Name
    reason: Reason | None = None


class PayoutVoided(Fact):
    kind = "payout_voided"
    payout: int
    """The version of the payment, refund or handover."""
    reason: Reason


class ContestSet(Fact):
    """A contest's first event, and each change to its rules or prizes."""

    kind = "contest_set"
    contest: Contest


class SectionJoined(Fact):
    """A section counts in the contest from now on. `SectionChanged` keeps this copy up to date."""

    kind = "section_joined"
    section: str
    file: Section
    public_view: PublicView


class SectionLeft(Fact):
    kind = "section_left"
    section: str


class SectionChanged(Fact):
    """An event in the log of one of the contest's sections, as that log stores it."""

    kind = "section_changed"
    section: str
    its_kind: str
    its_version: int
    data: dict[str, Any]

    @classmethod
    def of(cls, section: str, event: "PassedOn") -> Self:
        told = {"its_kind": event.kind, "its_version": event.schema_version}
        return cls(section=section, data=event.to_json(), **told)

    @cached_property
    def event(self) -> "Event":
        return _TYPES[self.its_kind, self.its_version].model_validate(self.data)


SectionEvent = (
    DetailsChanged
    | DetailsChangedV2
    | CurrencySet
    | FileOrderSet
    | PrizesSet
    | PlayersChanged
    | PairingsChanged
    | ResultEntered
    | ResultEnteredV2
    | RulingMade
    | RulingWithdrawn
)
"""The events that change the section file, and so may change the awards."""

PassedOn = SectionEvent | SettingsChanged
"""Those that a section's contests are told of."""

ContestEvent = ContestSet | SectionJoined | SectionLeft | SectionChanged

Payout = PaymentMade | RefundMade | TrophyHandedOver
DeskEvent = Payout | PayoutVoided

OtherEvent = (
    SectionCreated
    | SectionRemoved
    | SettingsChanged
    | TermsInherited
    | CallsInherited
    | QuestionsDeclined
    | NoteDismissed
    | NoteRestored
    | AwardsLocked
    | AwardsUnlocked
    | DeskEvent
)
Event = SectionEvent | ContestEvent | OtherEvent

_TYPES: dict[tuple[str, int], type[Event]] = {
    (each.kind, each.schema_version): each for each in get_args(Event)
}


_E = TypeVar("_E", bound=Event, default=Event, covariant=True)


@dataclass(frozen=True)
class Entry(Generic[_E]):
    """An event in its place in the log."""

    version: int
    who: str
    at: datetime
    event: _E


def result_entered(section: Section, game: Game, **fields: Any) -> ResultEntered:
    """In the earliest version that can tell the game from the section's others."""
    fields |= {"round": game.round, "board": game.board}
    if section.games_per_round == 1:
        return ResultEntered(**fields)
    return ResultEnteredV2(**fields, game=game.game)


def encode(event: Record) -> str:
    return event.model_dump_json(exclude_defaults=True)


def decode(kind: str, schema_version: int, data: str) -> Event:
    read = _read_once if kind in (SectionCreated.kind, SectionJoined.kind) else _read
    return read(kind, schema_version, data)


def _read(kind: str, schema_version: int, data: str) -> Event:
    return _TYPES[kind, schema_version].model_validate_json(data)


# Every replay starts from a whole section, which takes longer to read than the rest of its log.
_read_once = lru_cache(maxsize=64)(_read)
