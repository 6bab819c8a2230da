"""A whole tournament's awards, as a file."""

from collections.abc import Iterator

from clinch import InputError
from clinch.report.words import listed
from clinch_service.exports.export import Export, file_format
from clinch_service.exports.sheet import Cash, Cell, Sheet, Table
from clinch_service.ledger.all_awards import AllAwards, SureAward

_PARTIAL = "PARTIAL RESULTS - Not every section is locked - prizes are NOT final"


def export_awards(awards: AllAwards, *, kind: str, format: str, title: str) -> Export:
    if kind not in ("awards", "trophies"):
        raise InputError("should be one of awards, trophies", "kind")
    write, media_type, extension = file_format(format)
    sheets = [*(_awards if kind == "awards" else _trophies)(awards)]
    return Export(write(title, sheets), media_type, extension)


def _sheet(awards: AllAwards, heading: str, tables: list[Table], currency: str | None) -> Sheet:
    lost = awards["unreadable"]
    final = not lost and all(each["state"] == "locked" for each in awards["sections"])
    notices = [f"Without {listed(lost)}, whose report cannot be made."] if lost else []
    banner = "FINAL AWARDS" if final else _PARTIAL
    return Sheet("All sections", heading, banner, notices, tables, currency=currency)


def _trophies(awards: AllAwards) -> Iterator[Sheet]:
    rows: Iterator[list[Cell]] = (
        [x["name"], x["least"], x["most"], ", ".join(x["sections"])] for x in awards["trophies"]
    )
    headers = ["Trophy", "Least", "Most", "For"]
    yield _sheet(
        awards, "trophies to order", Table.of_filled_columns("Trophies", headers, rows), None
    )


def _awards(awards: AllAwards) -> Iterator[Sheet]:
    """One sheet for each currency, since those cannot be added up."""
    for total in awards["totals"]:
        currency = total["currency"]
        sections = [each for each in awards["sections"] if each["currency"] == currency]
        cash: list[list[Cell]] = [
            [name, Cash(x["fund"]), Cash(x["awarded"]), Cash(x["paid"])]
            for name, x in (*((each["name"], each) for each in sections), ("In all", total))
        ]
        people: list[list[Cell]] = [
            [person["name"], Cash(each["amount"]), ", ".join(x["section_name"] for x in own)]
            for person in awards["people"]
            for each in person["cash"]
            if each["currency"] == currency and each["amount"]
            if (own := [x for x in person["awards"] if x["currency"] == currency and x["cash"]])
        ]
        tables = [
            Table("Cash", ["Section", "Fund", "Awarded", "Paid"], cash),
            *Table.of_filled_columns(
                "Awards",
                ["Section", "Winner", "Prize", "Cash", "Trophies", "Note"],
                (_row(award) for each in sections for award in each["awards"]),
            ),
            *Table.of_filled_columns("Cash by person", ["Name", "In all", "From"], people),
        ]
        yield _sheet(awards, f"awards in {currency}" if currency else "awards", tables, currency)


def _row(award: SureAward) -> list[Cell]:
    return [
        award["section_name"],
        award["name"],
        award["summary"],
        Cash(award["cash"]) if award["cash"] else None,
        ", ".join(award["trophies"]),
        None if award["settled"] else "Can still change",
    ]
