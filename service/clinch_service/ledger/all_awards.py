"""A whole tournament's awards: by section, by person, and as trophies to order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from typing_extensions import TypedDict

from clinch import Report
from clinch.report import PlayerLine
from clinch.report.model import State
from clinch.section import Player
from clinch.section.names import name_key
from clinch_service.ledger.accounts import NOTHING, accounts
from clinch_service.ledger.calls import all_certain
from clinch_service.ledger.fold import Ledger
from clinch_service.ledger.locking import changed_since_lock, obstacle_among_many
from clinch_service.ledger.notes import unread
from clinch_service.ledger.payout_sheet import needed
from clinch_service.ledger.shapes import Notice
from clinch_service.player_names import same_person

Reported = tuple[Ledger, Report]


class SureAward(TypedDict):
    """What is sure so far. Unless it is `settled`, games in play can still change it."""

    section: str
    section_name: str
    id: int
    name: str
    summary: str | None
    currency: str | None
    cash: Decimal
    trophies: tuple[str, ...]
    settled: bool


class CashTotals(TypedDict):
    currency: str | None
    fund: Decimal
    awarded: Decimal
    paid: Decimal


class SectionAwards(CashTotals):
    """`obstacle` is why locking everything would leave it, and `notes` are those still unread."""

    id: str
    name: str
    version: int
    state: State
    banner: str | None
    round: int
    remaining_games: int
    certain: bool
    obstacle: Notice | None
    notes: list[str]
    awards: list[SureAward]


class CashInAll(TypedDict):
    currency: str | None
    amount: Decimal


class PersonAwards(TypedDict):
    """A pair's cash counts half for each. Any other team's is the team's."""

    name: str
    cash: list[CashInAll]
    awards: list[SureAward]


class TrophyOrder(TypedDict):
    name: str
    sections: list[str]
    least: int
    most: int


class AllAwards(TypedDict):
    """`unreadable` names the sections that are missing from every list and total."""

    sections: list[SectionAwards]
    people: list[PersonAwards]
    trophies: list[TrophyOrder]
    totals: list[CashTotals]
    unreadable: list[str]


def all_awards(reported: Sequence[Reported], unreadable: list[str]) -> AllAwards:
    sections = [_section(*each) for each in reported]
    return {
        "sections": sections,
        "people": _people(award for each in reported for award in _personal(*each)),
        "trophies": _trophies([report for _, report in reported]),
        "totals": [
            {
                "currency": currency,
                "fund": _sum(x["fund"] for x in sections if x["currency"] == currency),
                "awarded": _sum(x["awarded"] for x in sections if x["currency"] == currency),
                "paid": _sum(x["paid"] for x in sections if x["currency"] == currency),
            }
            for currency in dict.fromkeys(each["currency"] for each in sections)
        ],
        "unreadable": unreadable,
    }


def _sum(amounts: Iterable[Decimal | None]) -> Decimal:
    return sum(filter(None, amounts), Decimal("0.00"))


def _winners(report: Report) -> Iterator[PlayerLine]:
    return (line for line in report.players if line.min_cash or line.trophies)


def _award(ledger: Ledger, report: Report, line: PlayerLine) -> SureAward:
    safe = line.safe_cash == line.min_cash and len(line.safe_trophies) == len(line.trophies)
    return {
        "section": ledger.id,
        "section_name": report.name,
        "id": line.id,
        "name": line.name,
        "summary": line.summary,
        "currency": report.currency,
        "cash": _sum([line.min_cash]),
        "trophies": line.trophies,
        "settled": safe and line.status != "pending",
    }


def _section(ledger: Ledger, report: Report) -> SectionAwards:
    obstacle, changed = obstacle_among_many(ledger, report), changed_since_lock(ledger)
    notes = [] if ledger.locked else [note.text for note in unread(ledger, report)]
    offered = _sum(prize.amount for prize in report.prizes)
    return {
        "id": ledger.id,
        "name": report.name,
        "version": ledger.version,
        "state": report.state,
        "banner": report.banner,
        "round": report.round,
        "remaining_games": report.remaining_games,
        "certain": all_certain(report),
        "obstacle": {"code": obstacle.code, "text": obstacle.detail} if obstacle else None,
        "notes": [f"{changed}."] if changed else notes,
        "currency": report.currency,
        "fund": offered if report.fund_cash is None else report.fund_cash,
        "awarded": _sum(line.min_cash for line in report.players),
        "paid": _sum(account.paid for account in accounts(ledger, report)),
        "awards": [_award(ledger, report, line) for line in _winners(report)],
    }


def _personal(ledger: Ledger, report: Report) -> Iterator[tuple[str, Player, SureAward]]:
    """Each award with its player, and the id of the section that they play in."""
    sources = ledger.parts if ledger.contest else {ledger.id: ledger}
    rows = {
        (source.section.name, player.id, player.name): (id_, player)
        for id_, source in sources.items()
        for player in source.section.players
    }
    for line in _winners(report):
        award = _award(ledger, report, line)
        shares = [(report.name, line.id, line.name, award["cash"])]
        if line.team:
            paired = line.team.members if ledger.contest and ledger.contest.mixed else ()
            shares = [(x.section, x.id, x.name, x.share or NOTHING) for x in paired]
        for section, id_, name, cash in shares:
            # Locked awards can name a player as they no longer are.
            home, player = rows.get((section, id_, name)) or (section, Player(id=id_, name=name))
            yield home, player, {**award, "cash": cash}


def _people(awards: Iterable[tuple[str, Player, SureAward]]) -> list[PersonAwards]:
    """Two rows of one section are never one person. Across sections, as for the tax flag."""
    people: list[tuple[Player, dict[str, int], list[SureAward]]] = []
    index: defaultdict[object, list[int]] = defaultdict(list)
    for home, player, award in awards:
        keys = [(home, player.id), *filter(None, [player.member_id, name_key(player.name)])]
        for number in (number for key in keys for number in index[key]):
            first, rows, _ = people[number]
            if rows[home] == player.id if home in rows else same_person(first, player):
                break
        else:
            number = len(people)
            people.append((player, {}, []))
        people[number][1][home] = player.id
        people[number][2].append(award)
        for key in keys:
            index[key].append(number)
    return sorted(
        (_person(player.name, won) for player, _, won in people),
        key=lambda person: (-max(each["amount"] for each in person["cash"]), person["name"]),
    )


def _person(name: str, awards: list[SureAward]) -> PersonAwards:
    cash = (
        CashInAll(currency=each, amount=_sum(x["cash"] for x in awards if x["currency"] == each))
        for each in dict.fromkeys(award["currency"] for award in awards)
    )
    return {"name": name, "cash": list(cash), "awards": awards}


def _trophies(reports: Sequence[Report]) -> list[TrophyOrder]:
    orders: dict[str, TrophyOrder] = {}
    for report in reports:
        for name in dict.fromkeys(prize.trophy for prize in report.prizes if prize.trophy):
            least, most = needed(report, name)
            order = orders.setdefault(name, {"name": name, "sections": [], "least": 0, "most": 0})
            order["sections"].append(report.name)
            order["least"] += least
            order["most"] += most
    return list(orders.values())
