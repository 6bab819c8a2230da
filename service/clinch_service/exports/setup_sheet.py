"""A prize set-up as it would be pinned on the wall."""

from collections.abc import Iterator
from itertools import zip_longest

from clinch import PrizeSetup, Report
from clinch.report.words import counted, money, ordinal, points
from clinch.section import BasedOn, PrizeList, Rules
from clinch.section.values import from_cents, to_cents, to_halves
from clinch.trophies.tiebreaks import METHODS
from clinch_service.exports.sheet import Cell, Sheet, Table

_WORDS = {
    "pool": "Tied players pool their cash prizes and share them.",
    "rank": "Cash goes by tiebreak and is not shared.",
    "hort": "Tied players share cash by the Hort system.",
    "up_cent": "Awards are rounded up to the cent.",
    "up_whole": "Awards are rounded up to a whole amount.",
    "down_cent": "Awards are rounded down to the cent.",
    "down_whole": "Awards are rounded down to a whole amount.",
    "organiser": "Odd units stay with the organiser.",
    "tiebreak": "Odd units go to the best tiebreaks.",
    "float_down": "What a prize limit withholds passes down the standings.",
    "tie_only": "What a prize limit withholds goes only to players in the same tie.",
    "highest_class_first": "A higher class's trophies come before a lower class's.",
    "first_prizes_first": "Every class's first trophy comes before any second.",
}


def setup_sheet(report: Report, setup: PrizeSetup) -> Sheet:
    """The report gives the amounts after percentages and based-on scaling."""
    paid = {(p.list, p.rank): p.amount for p in report.prizes if p.kind == "cash"}

    def rows(prize_list: PrizeList) -> Iterator[list[Cell]]:
        places = zip_longest(prize_list.cash, prize_list.trophies, prize_list.priorities)
        for rank, (cash, trophy, priority) in enumerate(list(places) or [(None,) * 3], 1):
            advertised: Cell = None if cash is None else from_cents(to_cents(cash))
            if cash is not None and prize_list.percent_of is not None:
                advertised = f"{cash}% of {prize_list.percent_of}"
            scores = prize_list.on_scores
            yield [
                prize_list.name,
                _open_to(prize_list),
                points(to_halves(scores[rank - 1])) if scores else ordinal(rank),
                advertised,
                paid.get((prize_list.name, rank)) if scaled else None,
                trophy,
                priority,
            ]

    scaled = setup.rules.based_on or any(each.percent_of is not None for each in setup.prizes)
    tables = Table.of_filled_columns(
        "Prizes",
        ["List", "Open to", "Place", "Advertised", "Pays", "Trophy", "Priority"],
        (row for each in setup.prizes for row in rows(each)),
    )
    has_trophies = any(any(each.trophies) for each in setup.prizes)
    footer = [f"Fund: {report.fund_cash}.", *_rules(setup.rules, has_trophies=has_trophies)]
    return Sheet(report.name, "prize set-up", tables=tables, footer=footer)


def _open_to(prize_list: PrizeList) -> str:
    parts = []
    for what, noun in (("rating", "rated"), ("age", "age"), ("grade", "grade")):
        bottom, top = getattr(prize_list, f"min_{what}"), getattr(prize_list, f"max_{what}")
        if bottom is not None and top is not None:
            parts.append(f"{noun} {bottom}" + (f" to {top}" if top != bottom else ""))
        elif bottom is not None or top is not None:
            parts.append(
                f"{noun} {top} or below" if bottom is None else f"{noun} {bottom} or above"
            )
    if prize_list.unrated == "only":
        parts.append("unrated")
    elif prize_list.asks_rating and prize_list.unrated == "also":
        parts[0] += " or unrated"
    elif not prize_list.asks_rating and prize_list.unrated == "no":
        parts.append("rated")
    how = {"best": "by best upset", "sum": "by upsets added up", None: ""}[prize_list.upset]
    notes = [
        how,
        "named by the director" * prize_list.special,
        "on top of other prizes" * prize_list.on_top,
    ]
    who = ", ".join(filter(None, [*parts, prize_list.tag])) or "everyone"
    return "; ".join(filter(None, [who, *notes]))


def _rules(rules: Rules, *, has_trophies: bool) -> Iterator[str]:
    if rules.advertised_fund is not None:
        yield f"Advertised fund: {money(rules.advertised_fund)}."
    if rules.based_on is not None:
        yield _based_on(rules.based_on)
    if rules.clear_winner_bonus:
        yield f"Clear winner bonus: {money(rules.clear_winner_bonus)}."
    yield _WORDS[rules.ties]
    yield _WORDS[rules.rounding]
    if rules.rounding.startswith("down"):
        yield _WORDS[rules.odd_units]
    if rules.unrated_limit is not None:
        yield f"Unrated players may win at most {money(rules.unrated_limit)}."
    yield _WORDS[rules.excess]
    yield f"Withdrawn players {'can' if rules.include_withdrawn else 'cannot'} win."
    if has_trophies:
        yield f"Among equal priorities: {_WORDS[rules.trophy_order].lower()}"
    if rules.mark_skipped:
        yield "On a tied score, a trophy moves up to a place that has none."
    if rules.tiebreaks is not None:
        yield f"Tiebreaks: {', '.join(METHODS[name].title for name in rules.tiebreaks) or 'none'}."
    elif has_trophies or rules.ties != "pool":
        yield "Tiebreaks: the usual US Chess order."


def _based_on(based_on: BasedOn) -> str:
    text = f"Based on {based_on.goal} entries"
    if based_on.goal is None:
        text = f"Prizes are paid at {based_on.percent}%"
    elif based_on.entries is not None:
        text += f", with {based_on.entries} counted"
    if based_on.class_only:
        text += "; place prizes are guaranteed"
    elif based_on.guaranteed_places:
        text += f"; {counted(based_on.guaranteed_places, 'place')} guaranteed"
    return text + "."
