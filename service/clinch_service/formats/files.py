"""Telling a file's format from its content, and reading files that belong together."""

from collections.abc import Iterable

from clinch import InputError, PrizeSetup
from clinch_service.formats.archive import is_zip, unpack
from clinch_service.formats.dbf import Part, is_dbf, read_part, read_report
from clinch_service.formats.merging.combine import combine
from clinch_service.formats.pgn import is_pgn, read_pgn
from clinch_service.formats.reading import Reading, at, check_sections, check_size
from clinch_service.formats.section_file import is_json, load_json, read_section_file, setup_in
from clinch_service.formats.sjson import is_sjson, read_sjson
from clinch_service.formats.tables.reader import read_tables
from clinch_service.formats.tables.sources import html_lines, is_html, text_lines
from clinch_service.formats.tables.workbook import workbook_lines
from clinch_service.formats.text import decode
from clinch_service.formats.trf import is_trf, read_trf

_NOT_READ = {
    b"%PDF": "is a PDF; export the table as text, HTML or a spreadsheet",
    b"\xd0\xcf\x11\xe0": "is an old or locked Office file; save it as .xlsx or CSV",
    b"\x93\xff\x89\x44": "is Swiss-Manager's own file; export a TRF or a crosstable from it",
    b"{\\rtf": "is rich text; save it as plain text",
}


def read_files(files: Iterable[tuple[str, bytes]], *, update: bool = False) -> list[Reading]:
    """The sections in these files, in order. A file's name is used only in messages.

    The parts of a rating report are read as one, and a pairing sheet or PGN is laid over the
    section with its players. With `update` the files are for a live section, so those two may also
    stand alone. Raises only InputError.
    """
    return combine(_read_each(files, packed=False), update=update)


def read_setup(name: str, data: bytes) -> PrizeSetup:
    """The `prizes` and `rules` of a JSON set-up or section file."""
    with at(name):
        check_size(len(data))
        return setup_in(load_json(decode(data)))


def _read_each(files: Iterable[tuple[str, bytes]], *, packed: bool) -> list[tuple[str, Reading]]:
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
            readings = _read_zip(data, packed) if is_zip(data) else _read_text(data)
            if not readings:
                raise InputError("has no section with players in it")
            found += ((name, reading) for reading in readings)
            check_sections(len(found))
    if report:
        found[report_at:report_at] = ((report[0].name, each) for each in read_report(report))
    return found


def _read_zip(data: bytes, packed: bool) -> list[Reading]:
    if packed:
        raise InputError("is a workbook or a zip inside a zip; unpack it first")
    members = unpack(data)
    if "xl/workbook.xml" in members:
        return read_tables(workbook_lines(data, members))
    if "mimetype" in members or "[Content_Types].xml" in members:
        raise InputError("is a document that cannot be read; save its table as .xlsx or CSV")
    return [reading for _, reading in _read_each(members.items(), packed=True)]


def _read_text(data: bytes) -> list[Reading]:
    for start, cause in _NOT_READ.items():
        if data.startswith(start):
            raise InputError(cause)
    text = decode(data)
    if not text.strip():
        raise InputError("is empty")
    if is_html(text):
        return read_tables(html_lines(text))
    if is_pgn(text):
        return read_pgn(text)
    if is_json(text):
        document = load_json(text)
        return read_sjson(document) if is_sjson(document) else read_section_file(document)
    return [read_trf(text)] if is_trf(text) else read_tables(text_lines(text))
