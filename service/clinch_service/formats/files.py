"""Telling a file's format from its content, and reading files that belong together."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PureWindowsPath

from clinch import InputError, PrizeSetup
from clinch.section.values import LONGEST_NAME
from clinch_service.formats.archive import is_zip, unpack
from clinch_service.formats.dbf import Part, is_dbf, read_part, read_report
from clinch_service.formats.merging.combine import combine
from clinch_service.formats.pgn import is_pgn, read_pgn
from clinch_service.formats.reading import Reading, at, check_sections, check_size
from clinch_service.formats.section_file import is_json, load_json, read_section_file, setup_in
from clinch_service.formats.sjson import is_sjson, read_sjson
from clinch_service.formats.tables.columns import Chosen, is_header
from clinch_service.formats.tables.pages import html_lines, is_html
from clinch_service.formats.tables.reader import read_tables
from clinch_service.formats.tables.sources import likely_lines, text_lines
from clinch_service.formats.tables.table import Line
from clinch_service.formats.tables.unknown_columns import Column, first_columns
from clinch_service.formats.tables.workbook import workbook_lines
from clinch_service.formats.text import decode
from clinch_service.formats.trf import is_trf, read_trf

_NOT_READ = {
    b"%PDF": "is a PDF; export the table as text, HTML or a spreadsheet",
    b"\x93\xff\x89\x44": "is Swiss-Manager's own file; export a TRF or a crosstable from it",
    b"{\\rtf": "is rich text; save it as plain text",
}


def read_files(
    files: Iterable[tuple[str, bytes]],
    *,
    update: bool = False,
    rounds: int | None = None,
    headings: Chosen | None = None,
    interim: bool = False,
) -> list[Reading]:
    """The sections in these files, in order. A file's name never tells its format.

    The parts of a rating report are read as one, and a pairing sheet or PGN is laid over the
    section with its players. With `update` the files are for a live section, so those two may also
    stand alone. Without it, scores from before the last of the planned `rounds` are refused.
    With `interim`, those that only a title calls so are given, marked `rounds_to_come`.
    `headings` gives the kinds of columns that are not recognised. Raises only InputError.
    """
    found = _read_each(files, headings or {}, packed=False)
    return combine(found, update=update, rounds=rounds, interim=interim)


def columns_in(files: Iterable[tuple[str, bytes]], headings: Chosen) -> list[Column]:
    """Those of each file's first table, each heading once. Raises only InputError."""
    columns: dict[str, Column] = {}
    for name, data in files:
        with at(name):
            check_size(len(data))
            lines = workbook_lines(data, unpack(data) if is_zip(data) else {})
            if lines is None and not (is_zip(data) or is_dbf(data)):
                lines = _any_lines(_text(data), headings)
            columns |= {each["heading"]: each for each in first_columns(lines or (), headings)}
    return list(columns.values())


def _any_lines(text: str, headings: Chosen) -> Iterable[Line]:
    if is_html(text):
        return html_lines(text, headings)
    if is_pgn(text) or is_json(text) or is_trf(text):
        return ()
    known = any(is_header(line.cells, headings) for line in text_lines(text, headings))
    return text_lines(text, headings) if known else likely_lines(text)


def read_setup(name: str, data: bytes) -> PrizeSetup:
    """The `prizes` and `rules` of a JSON set-up or section file."""
    with at(name):
        check_size(len(data))
        return setup_in(load_json(decode(data)))


def _read_each(
    files: Iterable[tuple[str, bytes]], chosen: Chosen, *, packed: bool
) -> list[tuple[str, Reading]]:
    found: list[tuple[str, Reading]] = []
    report: list[Part] = []
    report_at = 0
    for name, data in files:
        with at(name):
            check_size(len(data))
            if is_dbf(data):
                report_at = report_at if report else len(found)
                report.append(read_part(name, data))
                continue
            readings = _read(data, chosen, packed)
            if not readings:
                raise InputError("has no section with players in it")
            found += ((name, reading) for reading in readings)
            check_sections(len(found))
    if report:
        found[report_at:report_at] = ((report[0].name, each) for each in read_report(report))
    return _named_apart(found)


def _named_apart(found: list[tuple[str, Reading]]) -> list[tuple[str, Reading]]:
    """Where several files name no section, each one's is named after the file."""
    unnamed = {
        index: " ".join(PureWindowsPath(name).stem.split())[:LONGEST_NAME]
        for index, (name, reading) in enumerate(found)
        if reading.unnamed
    }
    stems = list(unnamed.values())
    for index, stem in unnamed.items():
        if stem and stem.isprintable() and stems.count(stem) == 1 < len(stems):
            name, reading = found[index]
            section = reading.section.model_copy(update={"name": stem})
            found[index] = name, replace(reading, section=section, unnamed=False)
    return found


def _read(data: bytes, chosen: Chosen, packed: bool) -> list[Reading]:
    if is_zip(data) and packed:
        raise InputError("is a workbook or a zip inside a zip; unpack it first")
    members = unpack(data) if is_zip(data) else {}
    if (lines := workbook_lines(data, members)) is not None:
        return read_tables(lines, chosen)
    if not is_zip(data):
        return _read_text(_text(data), chosen)
    if "mimetype" in members or "[Content_Types].xml" in members:
        raise InputError("is a document that cannot be read; save its table as .xlsx or CSV")
    return [reading for _, reading in _read_each(members.items(), chosen, packed=True)]


def _text(data: bytes) -> str:
    for start, cause in _NOT_READ.items():
        if data.startswith(start):
            raise InputError(cause)
    text = decode(data)
    if not text.strip():
        raise InputError("is empty")
    return text


def _read_text(text: str, chosen: Chosen) -> list[Reading]:
    if is_html(text):
        return read_tables(html_lines(text, chosen), chosen)
    if is_pgn(text):
        return read_pgn(text)
    if is_json(text):
        document = load_json(text)
        return read_sjson(document) if is_sjson(document) else read_section_file(document)
    return [read_trf(text)] if is_trf(text) else read_tables(text_lines(text, chosen), chosen)
