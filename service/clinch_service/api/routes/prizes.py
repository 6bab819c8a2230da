"""The prize editor: setting prizes, and trying them first."""

from decimal import Decimal
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

from clinch import Section, split_fund
from clinch.cash.fund import Fund
from clinch.report import Message, amounts, setup_warnings
from clinch.report.setup_messages import entries_warning
from clinch.section import Tiebreak
from clinch.section.record import Record
from clinch.section.values import Currency, Figure, Money, Name, from_cents
from clinch.tournament import Contest
from clinch.tournament.model import MOST_SECTIONS
from clinch.trophies.groups import trophy_groups
from clinch_service.api.guards import Director, DirectorWrites
from clinch_service.api.jobs import Jobs
from clinch_service.api.parameters import Id, TheService
from clinch_service.exports.setup_words import open_to
from clinch_service.formats import read_announcement
from clinch_service.formats.announcement import reader
from clinch_service.ledger.commands import SetPrizes
from clinch_service.ledger.events import Terms
from clinch_service.ledger.shapes import SetupFile, described_as
from clinch_service.store.writer import Written

router = APIRouter(prefix="/api", tags=["prizes"])


class Split(Record):
    fund: Money
    shares: str | list[Figure]


class Announced(Record):
    text: str
    currency: Currency | None = None
    """In which amounts are shown back."""
    sections: tuple[Name, ...] = Field(default=(), max_length=MOST_SECTIONS)


class Announcement(reader.Announcement):
    """Where the text has several sections, the prizes are those of the first."""

    contests: tuple[Annotated[dict[str, Any], described_as(Contest)], ...] = ()


class PrizesPreview(TypedDict):
    """The first four are by the lists' names. `cleared` is the set-up without its amounts."""

    amounts: dict[str, list[Decimal]]
    open_to: dict[str, str]
    eligible: dict[str, int]
    priorities: dict[str, list[int | None]]
    tiebreaks: tuple[Tiebreak, ...]
    bonus: Decimal
    total: Decimal
    warnings: list[Message]
    cleared: SetupFile


class SplitFund(TypedDict):
    amounts: list[Decimal]
    percents: list[str]
    total: Decimal


@router.put("/sections/{section}/prizes")
async def set_prizes(section: Id, command: SetPrizes, writer: DirectorWrites) -> Written:
    seen = await writer.store.as_seen(section, command.version)
    return await writer.section(section, lambda ledger: command.decide(ledger, seen))


@router.post("/sections/{section}/prizes/preview")
async def preview_prizes(
    section: Id, setup: SetPrizes, _: Director, service: TheService, jobs: Jobs
) -> PrizesPreview:
    ledger = await service.store.ledger(section)
    return await jobs.run(partial(_preview, ledger.section, ledger.inherited, setup), "the prizes")


def _preview(section: Section, terms: Terms, setup: SetPrizes) -> PrizesPreview:
    section = section.changed(**setup.applied_to(section)).as_awarded()
    cleared = section.cleared().to_json()
    section = section.under(terms.based_on, terms.currency)
    fund = Fund(section)
    contenders = [player for player in section.players if section.may_win(player)]
    # A plus-score amount is paid to any number of players, so it is in no total.
    fixed = sum(sum(fund.amounts[each.name]) for each in section.prizes if not each.on_scores)
    return {
        "amounts": amounts(section),
        "open_to": {each.name: open_to(each) for each in section.prizes},
        "eligible": {each.name: sum(map(each.admits, contenders)) for each in section.prizes},
        "priorities": _priorities(section),
        "tiebreaks": section.tiebreaks,
        "bonus": from_cents(fund.listed_cents(fund.bonus)),
        "total": from_cents(fund.nearest_cents(fixed + fund.bonus)),
        "warnings": [*setup_warnings(section), *entries_warning(section)],
        "cleared": cleared,
    }


def _priorities(section: Section) -> dict[str, list[int | None]]:
    """Each list's trophies, numbered in the order that the rules alone give them."""
    lists = tuple(each.changed(priorities=()) for each in section.prizes)
    groups = trophy_groups(section.changed(prizes=lists), ())
    prizes = (prize for group in groups for prize, trophy in group.places if trophy)
    numbers = {(prize.list, prize.rank): n for n, prize in enumerate(prizes, 1)}
    return {
        each.name: [numbers.get((each.name, rank)) for rank in range(1, len(each.trophies) + 1)]
        for each in lists
    }


@router.post("/split")
async def split(body: Split, _: Director, jobs: Jobs) -> SplitFund:
    return await jobs.run(partial(_split, body), "shares")


def _split(body: Split) -> SplitFund:
    parts = split_fund(body.fund, body.shares)
    percents = [f"{each / 1_000_000:.2f}" for each in split_fund(100_000_000, body.shares)]
    return {"amounts": parts, "percents": percents, "total": sum(parts, Decimal(0))}


@router.post("/announcement", response_model=Announcement)
async def announcement(body: Announced, _: Director, jobs: Jobs) -> dict[str, Any]:
    reading = partial(read_announcement, body.text, body.currency, body.sections)
    return (await jobs.run(reading, "the announcement")).model_dump(mode="json")
