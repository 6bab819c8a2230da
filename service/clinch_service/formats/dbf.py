"""The US Chess rating report: three dBASE files, for the event, its sections and its players."""

import re
import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from clinch import InputError
from clinch_service.formats import fields
from clinch_service.formats.cells import read_cell
from clinch_service.formats.crosstable import Cell, Row, assemble
from clinch_service.formats.reading import (
    Reading,
    at,
    check_rounds,
    check_sections,
    each_that_reads,
)
from clinch_service.formats.rounds import round_robin_rounds
from clinch_service.formats.text import decode

_Record = defaultdict[str, str]


class Part(NamedTuple):
    name: str
    letter: str
    """H for the event, S for the sections, D for the players: each field's name begins with it."""
    records: list[_Record]


def is_dbf(data: bytes) -> bool:
    return data[:1] == b"\x03" and bool(re.match(rb"(?i)[A-Z_]\w+\x00", data[32:43]))


def read_part(name: str, data: bytes) -> Part:
    from dbfread import DBF

    count, start, size = struct.unpack_from("<IHH", data, 4)
    if len(data) < start + count * size or not size:
        raise InputError(f"is truncated: it is too short for its {count} records")
    # dbfread opens only files on disk.
    with TemporaryDirectory() as folder:
        (path := Path(folder, "part.dbf")).write_bytes(data)
        try:
            table = DBF(path, raw=True, ignore_missing_memofile=True)
            if size != 1 + sum(field.length for field in table.fields):
                raise ValueError("its fields do not add up to its records")
            records = [_record(each, table.encoding) for each in table]
        except (ValueError, struct.error) as error:
            raise InputError(f"the DBF file is damaged: {error}") from None
    letter = data[32:34].decode("ascii").upper()
    if letter not in ("H_", "S_", "D_"):
        raise InputError("is a DBF file, but not one of a US Chess rating report")
    return Part(name, letter[0], records)


def _record(raw: dict[str, bytes], code_page: str) -> _Record:
    """A field that the file lacks reads as a blank."""
    texts = {key.upper(): decode(value, code_page).strip("\0 ") for key, value in raw.items()}
    return defaultdict(str, texts)


def read_report(parts: Sequence[Part]) -> list[Reading]:
    found = {part.letter: part for part in parts}
    if len(found) < len(parts):
        raise InputError("give one rating report at a time, or a zip of each", parts[-1].name)
    if "D" not in found or "S" not in found:
        file, holds = ("TSEXPORT", "sections") if "D" in found else ("TDEXPORT", "players")
        raise InputError(
            f"is only part of a rating report: {file}.DBF, with the {holds}, is missing; "
            "give its three files together",
            parts[0].name,
        )
    sections = {record["S_SEC_NUM"].lstrip("0"): record for record in found["S"].records}
    rows: dict[str, dict[str, _Record]] = {number: {} for number in sections}
    with at(found["D"].name):
        check_sections(len(sections))
        # Asked first, since looking a field up adds it.
        rated = all("D_RATING" in record for record in found["D"].records)
        for position, record in enumerate(found["D"].records, 1):
            if (number := record["D_SEC_NUM"].lstrip("0")) not in rows:
                raise InputError(f"there is no section {number}", f"record {position}")
            rows[number][f"record {position}"] = record
        names = {number: each["S_SEC_NAME"] or number for number, each in sections.items()}
        return each_that_reads(
            (names[n], partial(_section, sections[n], rows[n], rated)) for n in sections
        )


def _row(record: _Record, place: str) -> Row:
    with at(place):
        number = fields.whole(record["D_PAIR_NUM"], "the pairing number")
        member_id = fields.member_id(record["D_MEM_ID"])
        row = Row(place, number, fields.person(record["D_NAME"]) or member_id or "")
        row.details = {
            "pairing_number": number,
            "rating": fields.rating(record["D_RATING"]),
            "member_id": member_id,
        }
    for round_, key in enumerate(sorted(key for key in record if key.startswith("D_RND")), 1):
        with at(f"{row.label}, round {round_}"):
            row.cells.append(read_cell(record[key]))
    return row


def _section(record: _Record, players: dict[str, _Record], rated: bool) -> Reading:
    with at(f"section {record['S_SEC_NAME'] or record['S_SEC_NUM']}"):
        kind = record["S_TRN_TYPE"].upper()
        rows = [_row(player, place) for place, player in players.items()]
        rounds = fields.whole(record["S_TOT_RNDS"], "the number of rounds")
        check_rounds(rounds)
        if (stated := fields.whole(record["S_LST_PAIR"] or "0", "the last player")) > len(rows):
            raise InputError(
                f"should have {stated} players but has {len(rows)}: it looks truncated"
            )
        if kind == "R" and _by_opponent(rows):
            rounds = _in_rounds(rows)
        reading = assemble(
            rows,
            "US Chess rating report",
            double=kind == "2",
            name=record["S_SEC_NAME"],
            rounds=rounds,
            system="round_robin" if kind == "R" else None,
        )
    if rated:
        return reading
    note = "the report has no ratings, so every player counts as unrated"
    return replace(reading.warned_first(note), ratings_known=False)


def _by_opponent(rows: list[Row]) -> bool:
    """Whether a round robin has a column for each opponent, and not for each round."""
    cells = (each for row in rows for each in enumerate(row.cells, 1))
    named = [column == cell.opponent for column, cell in cells if cell and cell.opponent]
    numbers = sorted(row.number for row in rows)
    return bool(named) and all(named) and numbers == list(range(1, len(rows) + 1))


def _in_rounds(rows: list[Row]) -> int:
    """Put each game in its round by Berger's tables, and give the number of rounds."""
    rounds = round_robin_rounds(len(rows))
    cells = {(row.number, n): cell for row in rows for n, cell in enumerate(row.cells, 1) if cell}
    for row in rows:
        row.cells = [Cell(0)] * rounds
    by_number = {row.number: row for row in rows}
    for (player, other), cell in cells.items():
        if player != other and (other in by_number or cell.opponent):
            low, high = sorted((player, other))
            round_ = (low + (low if high > rounds else high) - 2) % rounds + 1
            # A forfeit is written with no opponent, but here its column names one.
            both = cell.forfeit and cells.get((other, player), Cell(0)).forfeit
            by_number[player].put(round_, cell._replace(opponent=other) if both else cell)
    return rounds
