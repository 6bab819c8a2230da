"""Which columns of the standings hold what, where the headings alone do not tell."""

import re

from clinch import InputError
from clinch_service.formats import fields
from clinch_service.formats.cells import names_opponent
from clinch_service.formats.reading import check_rounds
from clinch_service.formats.tables.columns import NOT_FOR_PRIZES, heading_key
from clinch_service.formats.tables.table import Table


def round_columns(table: Table) -> list[int]:
    """The columns of the rounds, in order. One with a strange heading is known by its cells."""
    columns = table.columns("round", "figure")
    numbers = [int(re.findall(r"\d+", heading_key(table.header.cells[n]))[0]) for n in columns]
    unheaded = [
        column
        for column in table.columns("other", "which_round", "result", "opponent")
        if 2 * sum(map(names_opponent, table.values(column))) > len(table.rows)
    ]
    check_rounds(len(columns) + len(unheaded))
    if unheaded:
        return sorted(columns + unheaded)
    if sorted(numbers) != list(range(1, len(numbers) + 1)):
        listed = ", ".join(map(str, numbers))
        raise InputError(
            f"the columns are for rounds {listed}, not for each from 1", table.header.place
        )
    return [column for _, column in sorted(zip(numbers, columns, strict=True))]


def settle_columns(table: Table) -> list[str]:
    """Decide the columns whose heading alone does not tell, and say where there was a choice."""
    for column in table.columns("federation_figure", "member_id"):
        long = any(
            len(re.sub(r"\D.*", "", v)) >= fields.SHORTEST_MEMBER_ID for v in table.values(column)
        )
        if long:
            table.kinds[column] = "member_id"
        elif table.kinds[column] == "federation_figure":
            table.kinds[column] = "rating"
        elif all(value.isdigit() for value in table.values(column)):
            table.kinds[column] = "number"
    # In Britain a grade is a rating.
    for column in table.columns("grade"):
        if any(re.match(r"\d{3}", value) for value in table.values(column)):
            table.kinds[column] = "rating"
    for column in table.columns("name")[:-1]:
        if all(value.isdigit() for value in table.values(column)):
            table.kinds[column] = "number"
    # Beside a surname, "Name" is the first name, and the other way round.
    halves = {"first_name", "last_name"}.difference(table.kinds)
    if len(halves) == 1 and "name" in table.kinds:
        table.kinds[table.kinds.index("name")] = halves.pop()
    return _settle_score(table) + _settle_rating(table)


def _settle_score(table: Table) -> list[str]:
    place, headings = table.header.place, table.header.cells
    totals = table.columns("total")
    if any(table.values(column) != table.values(totals[0]) for column in totals[1:]):
        both = " and ".join(headings[column] for column in totals)
        raise InputError(f"{both} could each be the score; rename all but one", place)
    likely = _mentioning(table, r"\b(score|points|pts)\b|^(result|final)$")
    if totals or table.columns("round", "figure") or len(likely) != 1:
        return []
    table.kinds[likely[0]] = "total"
    return [f"{place}: {headings[likely[0]]} is taken as the score"]


def _settle_rating(table: Table) -> list[str]:
    place, headings = table.header.place, table.header.cells
    ratings = table.columns("rating") + [
        column
        for column in table.columns("other_rating")
        if any(re.match(r"\d{3}", value) for value in table.values(column))
    ]
    ratings = ratings or [
        column
        for column in _mentioning(table, r"rating|\b(rtg|rtng|elo|regular)\b")
        if not NOT_FOR_PRIZES.search(headings[column])
    ]
    if not ratings:
        return [f"{place}: no column is headed Rating, so every player counts as unrated"]
    # A program prints a column for each rating list, even one that nobody is on.
    used = [n for n in ratings if any(value.strip("0") for value in table.values(n))] or ratings[:1]
    chosen = min(used, key=lambda column: not headings[column].lower().startswith("pre"))
    for column in ratings:
        table.kinds[column] = "rating" if column == chosen else "other"
    return [f"{place}: of several ratings, {headings[chosen]} is used"] if used[1:] else []


def _mentioning(table: Table, words: str) -> list[int]:
    """The columns of no known kind that have figures, and one of these words in their heading."""
    return [
        column
        for column in table.columns("other", "result")
        if re.search(words, table.header.cells[column], re.IGNORECASE)
        and any(value[:1].isdigit() for value in table.values(column))
    ]
