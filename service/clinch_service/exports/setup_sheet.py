"""A prize set-up as it would be pinned on the wall."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import zip_longest

from clinch import PrizeSetup, Report
from clinch.money import in_full, money
from clinch.report.words import listed, ordinal, points
from clinch.section import PrizeList
from clinch.section.values import from_cents, to_cents, to_halves
from clinch.standings.tiebreaks import METHODS
from clinch.tournament import Contest
from clinch_service.exports.setup_words import all_rules, awards_by_score, open_to
from clinch_service.exports.sheet import Cash, Cell, Sheet, Table, as_cash


def setup_sheet(report: Report, setup: PrizeSetup) -> Sheet:
    """The report gives the amounts after percentages and based-on scaling."""
    paid = {(p.list, p.rank): p.amount for p in report.prizes if p.kind == "cash"}

    def rows(prize_list: PrizeList) -> Iterator[list[Cell]]:
        places = zip_longest(prize_list.cash, prize_list.trophies, prize_list.priorities)
        blank = [] if prize_list.everyone else [(None,) * 3]
        for rank, (cash, trophy, priority) in enumerate(list(places) or blank, 1):
            advertised: Cell = None if cash is None else Cash(from_cents(to_cents(cash)))
            if cash is not None and prize_list.percent_of is not None:
                advertised = f"{cash}% of {money(prize_list.percent_of, report.currency)}"
            scores = prize_list.on_scores
            yield [
                prize_list.name,
                open_to(prize_list),
                points(to_halves(scores[rank - 1])) if scores else ordinal(rank),
                advertised,
                as_cash(paid.get((prize_list.name, rank))) if scaled else None,
                trophy,
                priority,
            ]
        for award, who in awards_by_score(prize_list):
            yield [prize_list.name, open_to(prize_list), who, None, None, award, None]

    scaled = setup.rules.based_on or any(each.percent_of is not None for each in setup.prizes)
    tables = Table.of_filled_columns(
        "Prizes",
        ["List", "Open to", "Place", "Advertised", "Pays", "Trophy", "Priority"],
        (row for each in setup.prizes for row in rows(each)),
    )
    fund = in_full(report.fund_cash or Decimal(0), report.currency)
    footer = [f"Fund: {fund}.", *all_rules(setup, report.currency)]
    return Sheet(report.name, "prize set-up", tables=tables, footer=footer)


def contest_setup_sheet(report: Report, contest: Contest) -> Sheet:
    places = enumerate(zip_longest(contest.cash, contest.trophies), 1)
    tables = Table.of_filled_columns(
        "Prizes",
        ["Place", "Cash", "Trophy"],
        ([ordinal(rank), as_cash(cash), trophy] for rank, (cash, trophy) in places),
    )
    footer = [f"Teams are by {contest.by}. Scores that count: the best {contest.best}."]
    if report.contest and report.contest.sections:
        footer.append(f"Sections: {listed(report.contest.sections)}.")
    if contest.mixed:
        footer.append("A team is a mixed pair, and its cash is split between the two.")
    elif contest.least > 1:
        footer.append(f"A team needs {contest.least} players.")
    if contest.max_average_rating is not None:
        footer.append(f"The mean rating may be at most {contest.max_average_rating}.")
    if contest.cash:
        footer.append("Cash is on top of the players' own. Teams on one score share it.")
    if contest.trophies and contest.tiebreaks:
        names = ", ".join(METHODS[name].title for name in contest.tiebreaks)
        footer.append(f"Tiebreaks, summed over the players who count: {names}.")
    return Sheet(report.name, "prize set-up", tables=tables, footer=footer)
