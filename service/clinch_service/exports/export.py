"""Choosing what to export, and in which format."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from clinch import InputError, PrizeSetup, Report
from clinch.tournament import Contest
from clinch_service.exports import writers
from clinch_service.exports.columns import chosen_columns
from clinch_service.exports.report_sheets import pending_sheet, prizes_sheet, standings_sheet
from clinch_service.exports.setup_sheet import contest_setup_sheet, setup_sheet
from clinch_service.exports.sheet import Sheet

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_FORMATS = {
    "text": (writers.write_text, "text/plain; charset=utf-8", "txt"),
    "csv": (writers.write_csv, "text/csv; charset=utf-8", "csv"),
    "xlsx": (writers.write_xlsx, _XLSX, "xlsx"),
    "html": (writers.write_html, "text/html; charset=utf-8", "html"),
    "json": (writers.write_json, "application/json", "json"),
}
FORMATS = tuple(_FORMATS)
MEDIA_TYPES = tuple(media_type.partition(";")[0] for _, media_type, _ in _FORMATS.values())
KINDS = ("prizes", "pending", "standings", "setup")


class Entry(NamedTuple):
    report: Report
    """Already in its audience's view: an export hides nothing but the director's notes."""
    setup: PrizeSetup | Contest


class Export(NamedTuple):
    body: bytes
    media_type: str
    extension: str


def file_format(name: str) -> tuple[Callable[[str, Sequence[Sheet]], bytes], str, str]:
    """Its writer, media type and extension."""
    if name not in _FORMATS:
        raise InputError(f"should be one of {', '.join(FORMATS)}", "format")
    return _FORMATS[name]


def is_loadable(kind: str | None, format: str | None) -> bool:
    """A set-up as JSON is a section's own, without the tournament's fund and contests."""
    return (kind, format) == ("setup", "json")


def export(
    entries: Sequence[Entry],
    *,
    kind: str = "prizes",
    format: str = "text",
    title: str = "",
    columns: Sequence[str] | None = None,
    with_prizes: bool = True,
) -> Export:
    """One file for these sections. Only the standings can be had without prizes."""
    if kind not in KINDS:
        raise InputError(f"should be one of {', '.join(KINDS)}", "kind")
    write, media_type, extension = file_format(format)
    only = entries[0].setup if len(entries) == 1 else None
    if is_loadable(kind, format) and isinstance(only, PrizeSetup):
        # This one is the set-up file itself, which can be loaded again.
        setup = only.portable().to_json()
        return Export(json.dumps(setup, indent=2).encode() + b"\n", media_type, extension)

    with_prizes = with_prizes or kind != "standings"
    keys = chosen_columns(kind, columns, with_prizes=with_prizes)

    def sheet(entry: Entry) -> Sheet:
        if kind == "standings":
            return standings_sheet(entry.report, keys, with_prizes=with_prizes)
        if kind == "setup":
            if isinstance(entry.setup, Contest):
                return contest_setup_sheet(entry.report, entry.setup)
            return setup_sheet(entry.report, entry.setup)
        return (prizes_sheet if kind == "prizes" else pending_sheet)(entry.report, keys)

    sheets = [replace(sheet(entry), currency=entry.report.currency) for entry in entries]
    return Export(write(title, sheets), media_type, extension)
