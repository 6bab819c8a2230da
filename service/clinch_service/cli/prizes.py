"""`clinchboard prizes`: the report on a director's files, with no server."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from clinch import Budget, InputError, Section, Tournament, prize_report
from clinch.outcomes.engine import FEW_GAMES
from clinch.section import Rules
from clinch.tournament import contest_json, contest_report, event_terms
from clinch_service import formats
from clinch_service.exports import FORMATS, KINDS, Entry, export
from clinch_service.exports.export import is_loadable
from clinch_service.exports.report_sheets import DECIDING
from clinch_service.formats.announcement.applying import announced_event
from clinch_service.formats.reading import at
from clinch_service.reporting.refiner import PATIENT_SECONDS
from clinch_service.system.collector import calm_the_collector

_Fields = dict[str, Any]
# No screen is waiting here, and a few games can always be worked through in the end.
_PATIENT = Budget(seconds=PATIENT_SECONDS)
_REMINDER = "Check every award before you pay it."


def register(commands: Any) -> None:
    parser = commands.add_parser("prizes", help="report on tournament files, with no server")
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="any supported format; - reads standard input")
    add("--prizes", metavar="FILE", help="take the prizes and rules from this JSON file")
    add("--announcement", metavar="TEXT", help="take the prizes from an announcement")
    add("--currency", metavar="CODE", help="show and round amounts in it, such as EUR")
    add("--clinch-limit", metavar="N|all", help="the most open games to work through (10)")
    add("--rounds", metavar="N", help="the planned number of rounds")
    add("--what-if", metavar="BOARD=RESULT", action="append", default=[], help="such as 3=1-0")
    add("--explain", action="store_true", help="show the working of each award")
    add("--json", action="store_true", help="print each section's and contest's report on a line")
    add("--kind", choices=KINDS, help="export this in place of the usual report")
    add("--format", choices=FORMATS, help="export in this format (text)")
    add("--columns", metavar="A,B", help="the columns of the players' table")
    add("--without-prizes", action="store_true", help="leave the prizes out of the standings")
    add("-o", "--output", type=_target, metavar="FILE", help="write there, in its ending's format")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    format_ = _export_format(arguments)
    calm_the_collector()
    warnings: list[str] = []
    fields, rules = _changes(arguments)
    text = arguments.announcement
    what_if = _supposed(arguments.what_if)
    rounds = Section.parse({"rounds": arguments.rounds}).rounds
    files = [_read(name) for name in arguments.files]
    readings = formats.read_files(files, rounds=rounds, interim=True)
    if len(readings) > 1 and "rules" in fields and fields["rules"].entries is not None:
        warnings.append("the set-up's actual entries are one section's, so each has its own")
        fields["rules"] = fields["rules"].with_entries(None)

    sections = []
    for reading in readings:
        warnings += reading.warnings
        with _named(reading, arguments.files):
            sections.append(_changed(reading.section, fields, rules))
    currency = Section.parse({"currency": arguments.currency}).currency
    events = _events(readings, sections, currency)
    events = _announced(events, text, warnings)
    terms = {key: event_terms(each.based_on, each.sections) for key, each in events.items()}
    in_order = {key: iter(each.sections) for key, each in events.items()}
    entries = []
    loadable = is_loadable(arguments.kind, arguments.format)
    for reading in readings:
        key = id(reading.tournament)
        section = next(in_order[key])
        awarded = section.under(terms[key], events[key].currency)
        with _named(reading, arguments.files):
            report = prize_report(
                awarded, what_if=what_if, budget=_budget([section]), live=_is_interim(reading)
            )
        entries.append(Entry(report, section.setup if loadable and not text else awarded.setup))
    if what_if and any(each.contests for each in events.values()):
        warnings.append("contests are left out, as --what-if supposes results for sections alone")
    elif not loadable:
        live = any(map(_is_interim, readings))
        entries += (entry for each in events.values() for entry in _contests(each, live=live))

    options: _Fields = {
        "columns": arguments.columns and arguments.columns.replace(",", " ").split(),
        "with_prizes": not arguments.without_prizes,
    }
    if arguments.json:
        reports = (contest_json(x) if x.contest else x.to_json() for x, _ in entries)
        output = "".join(json.dumps(report) + "\n" for report in reports).encode()
    elif format_:
        output = export(entries, kind=arguments.kind or "prizes", format=format_, **options).body
    else:
        output = "\n".join(_for_the_director(entries, options, explain=arguments.explain)).encode()
    _write(output, warnings, arguments)


def _target(name: str) -> Path | None:
    return None if name == "-" else Path(name)


def _export_format(arguments: argparse.Namespace) -> str | None:
    """None for the usual report and for --json."""
    ending = arguments.output.suffix.lower()[1:] if arguments.output else ""
    named = ending if ending in FORMATS and not (arguments.json and ending == "json") else None
    format_: str | None = arguments.format or named or (arguments.kind and "text")
    if arguments.json and format_:
        raise InputError("prints the whole report; for an export use --format json", "--json")
    if arguments.explain and format_:
        raise InputError("in an export, name explanation among the --columns", "--explain")
    if format_ == "xlsx" and not arguments.output and sys.stdout.isatty():
        # Not by >, with which Windows PowerShell re-encodes it as text.
        raise InputError("send it to a file, as in: -o prizes.xlsx", "--format")
    return format_


def _write(output: bytes, warnings: Sequence[str], arguments: argparse.Namespace) -> None:
    if target := arguments.output:
        read = [name for name in (*arguments.files, arguments.prizes) if name not in (None, "-")]
        try:
            if target.exists() and any(map(target.samefile, read)):
                raise InputError("is one of the files to be read; name another", str(target))
            target.write_bytes(output)
        except OSError as error:
            raise InputError(f"cannot be written: {error.strerror}", str(target)) from None
    # Only now: a refusal must be the one message on standard error.
    for warning in warnings:
        print(f"clinchboard: {warning}", file=sys.stderr)
    if not target:
        sys.stdout.buffer.write(output)


def _is_interim(reading: formats.Reading) -> bool:
    """Bare scores count as final, except in a live section."""
    return reading.rounds_to_come and not reading.section.games


def _named(reading: formats.Reading, files: Sequence[str]) -> at:
    return at(files[0] if len(files) == 1 else reading.section.name)


def _events(
    readings: Sequence[formats.Reading], sections: Sequence[Section], currency: str | None
) -> dict[int, Tournament]:
    """Each tournament file, by identity, with its sections as options and other files left them.

    The sections of no such file make one event.
    """
    events: dict[int, Tournament] = {}
    for reading, section in zip(readings, sections, strict=True):
        whole = reading.tournament or Tournament(sections=())
        blank = whole.model_copy(update={"sections": (), "currency": currency or whole.currency})
        event = events.get(key := id(reading.tournament), blank)
        events[key] = event.model_copy(update={"sections": (*event.sections, section)})
    return events


def _announced(
    events: dict[int, Tournament], text: str | None, warnings: list[str]
) -> dict[int, Tournament]:
    if text is None:
        return events
    announcement = formats.read_announcement(text)
    return {key: announced_event(each, announcement, warnings) for key, each in events.items()}


def _contests(event: Tournament, *, live: bool) -> Iterator[Entry]:
    for contest in event.contests:
        sections = event.sections_of(contest)
        made = contest_report(
            contest, sections, budget=_budget(sections), currency=event.currency, live=live
        )
        yield Entry(made.report, contest)


def _budget(sections: Sequence[Section]) -> Budget:
    return _PATIENT if sum(len(each.open_games) for each in sections) <= FEW_GAMES else Budget()


def _read(name: str) -> tuple[str, bytes]:
    """One byte past the limit is enough for the reader to refuse the file."""
    if name == "-":
        return "standard input", sys.stdin.buffer.read(formats.MOST_BYTES + 1)
    try:
        with Path(name).open("rb") as file:
            return name, file.read(formats.MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", name) from None


def _changes(arguments: argparse.Namespace) -> tuple[_Fields, _Fields]:
    """The fields that the options replace in each section, and the rules that they then set."""
    fields: _Fields = {}
    rules: _Fields = {}
    if arguments.prizes is not None:
        setup = formats.read_setup(*_read(arguments.prizes))
        fields = {field: getattr(setup, field) for field in setup.model_fields_set}
    if arguments.clinch_limit is not None:
        try:
            rules["clinch_limit"] = Rules.parse(
                {"clinch_limit": arguments.clinch_limit}
            ).clinch_limit
        except InputError as error:
            raise InputError(error.cause, "--clinch-limit") from None
    if arguments.rounds is not None:
        fields["rounds"] = arguments.rounds
    return fields, rules


def _changed(section: Section, fields: _Fields, rules: _Fields) -> Section:
    if rules:
        fields = fields | {"rules": fields.get("rules", section.rules).to_json() | rules}
    changed = section.changed(**fields) if fields else section
    if changed.rules.entries is None and section.rules.entries is not None:
        # The count is a fact about the section, whatever prizes it is given.
        return changed.changed(rules=changed.rules.with_entries(section.rules.entries))
    return changed


def _supposed(typed: Sequence[str]) -> dict[int, str]:
    results = {}
    for each in typed:
        board, equals, result = each.partition("=")
        if not (equals and result and board.strip().isdecimal() and len(board) < 10):
            raise InputError(f"{each!r} should be a board and a result, as in 3=1-0", "--what-if")
        results[int(board)] = result
    return results


def _for_the_director(
    entries: Sequence[Entry], options: _Fields, *, explain: bool
) -> Iterator[str]:
    for entry in entries:
        report = entry.report
        yield export([entry], kind="prizes", **options).body.decode()
        if report.state in DECIDING and any(p.status == "pending" for p in report.prizes):
            yield export([entry], kind="pending", **options).body.decode()
        for player in report.players if explain else ():
            if steps := list(filter(None, [*player.explanation, player.limit_note])):
                yield "\n  ".join([player.name, *steps]) + "\n"
        for message in report.messages:
            if message.audience == "director":
                yield f"NOTE: {message.text}\n"
    if any(entry.report.total_cash for entry in entries):
        yield _REMINDER + "\n"
