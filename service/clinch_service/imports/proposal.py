"""What importing some files would do. This is a worker's job, and stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from clinch import InputError, Section, Tournament
from clinch.section import Rules
from clinch.section.plain_words import in_words
from clinch.section.record import Record
from clinch.section.values import Count, Name, OneOrTwo, Round
from clinch_service.formats import Merge, Question, Reading, choose_reading, merge, read_files
from clinch_service.formats.double_rounds import with_two_games
from clinch_service.formats.merging.combine import cautions
from clinch_service.formats.tables.columns import Chosen
from clinch_service.imports.destinations import destinations
from clinch_service.ledger import commands
from clinch_service.ledger.difference import difference
from clinch_service.ledger.events import Event, QuestionsDeclined, RulingMade, SectionCreated
from clinch_service.ledger.fold import Ledger, meeting
from clinch_service.ledger.history import narrate

Files = Sequence[tuple[str, bytes]]


class Choice(Record):
    """The director's decision on one of the files' sections."""

    index: Count
    into: str | None = None
    name: Name | None = None
    rounds: Round | None = None
    games_per_round: OneOrTwo | None = None
    """2 for a new section whose file does not show its double rounds yet."""
    version: int | None = None
    accept: tuple[str, ...] = ()
    decline: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proposal:
    into: str | None
    """None for a new section."""
    events: Sequence[Event]
    description: dict[str, Any]
    warnings: Sequence[str]
    questions: Sequence[Question] = ()
    changes: Sequence[str] = ()
    unsure: Sequence[str] = ()
    looks_cut: str | None = None
    """These two are as in `Merge`."""
    tournament: Tournament | None = None
    name_in_file: str = ""
    """The tournament file that it is from, and what that calls it."""

    @property
    def created(self) -> Section | None:
        return next((e.section for e in self.events if isinstance(e, SectionCreated)), None)

    def to_json(self, ledger: Ledger | None) -> dict[str, Any]:
        return {
            **self.description,
            "into": ledger and ledger.id,
            "version": ledger and ledger.version,
            "warnings": self.warnings,
            "changes": self.changes,
            "questions": [question.to_json() for question in self.questions],
        }


def propose(
    files: Files,
    ledgers: Mapping[str, Ledger],
    plan: Sequence[Choice] | None = None,
    headings: Chosen | None = None,
) -> list[Proposal]:
    """With no plan, each of the files' sections goes into the one that it matches, or is new."""
    readings = read_files(files, update=True, headings=headings)
    if plan is None:
        plan = _choices(readings, ledgers)
    taken: set[str | None] = set()
    for number, choice in enumerate(plan):
        if choice.index >= len(readings):
            raise InputError("the files have no such section", f"plan[{number}].index")
        if choice.into is not None and (choice.into in taken or choice.into not in ledgers):
            cause = "is named twice" if choice.into in taken else "is not in this tournament"
            raise InputError(cause, f"plan[{number}].into")
        taken.add(choice.into)
    proposals = [
        _update(ledgers[choice.into], readings[choice.index], choice)
        if choice.into is not None
        else _creation(readings[choice.index], choice)
        for choice in plan
    ]
    return _with_namesakes(proposals, ledgers)


def preview(
    files: Files,
    ledgers: Mapping[str, Ledger],
    plan: Sequence[Choice] | None = None,
    headings: Chosen | None = None,
) -> list[Proposal]:
    """As `propose`, but what the matched section refuses is offered as a new one, with the cause.

    A side event has the main event's players, and only the director can say that it is one.
    """
    if plan is not None:
        return propose(files, ledgers, plan, headings)
    readings = read_files(files, update=True, headings=headings)
    offers = [_offer(readings[each.index], each, ledgers) for each in _choices(readings, ledgers)]
    return _with_namesakes(offers, ledgers)


def _offer(reading: Reading, choice: Choice, ledgers: Mapping[str, Ledger]) -> Proposal:
    if choice.into is None:
        return _creation(reading, choice)
    try:
        return _update(ledgers[choice.into], reading, choice)
    except InputError as error:
        if reading.kind != "section":
            raise
        new = _creation(reading, choice)
        return replace(new, warnings=[f"This cannot update {in_words(error)}", *new.warnings])


def propose_into(files: Files, ledger: Ledger, headings: Chosen | None = None) -> list[Proposal]:
    """For files that are meant for this section, whatever others they hold."""
    reading = choose_reading(ledger.section, read_files(files, update=True, headings=headings))
    return [_update(ledger, reading, Choice(index=0))]


def _choices(readings: Sequence[Reading], ledgers: Mapping[str, Ledger]) -> list[Choice]:
    into = destinations(readings, ledgers.values())
    return [Choice(index=index, into=into.get(index)) for index in range(len(readings))]


def _with_namesakes(proposals: Sequence[Proposal], ledgers: Mapping[str, Ledger]) -> list[Proposal]:
    """Each new section with a warning, if another has its name."""
    names = {ledger.section.name.casefold() for ledger in ledgers.values()}
    warned = []
    for each in proposals:
        name = each.created and each.created.name
        note = f"another section is named {name} too; give one of them a new name"
        taken = name and name.casefold() in names
        warned.append(replace(each, warnings=[*each.warnings, note]) if taken else each)
        names.update([name.casefold()] if name else [])
    return warned


def _creation(reading: Reading, choice: Choice) -> Proposal:
    reading = with_two_games(reading) if choice.games_per_round == 2 else reading
    section = _as_chosen(_whole(reading), choice)
    warnings = [*reading.warnings, *cautions(reading)]
    if reading.kind != "section" and not reading.scores_known:
        cause = "has no standings, and no section here has its players; import those first"
        raise InputError(cause, f"{section.name} ({reading.format})")
    if reading.kind == "pairings":
        warnings.append("a pairing sheet may leave out players with a bye; check the player list")
    if reading.rounds_to_come and not section.rounds:
        warnings.append("the file shows a round to come, so its scores are not final")
    described = _described(section, reading, choice)
    return Proposal(
        None,
        commands.create(section),
        described,
        warnings,
        looks_cut=reading.looks_cut,
        tournament=reading.tournament,
        name_in_file=reading.section.name,
    )


def _update(ledger: Ledger, reading: Reading, choice: Choice) -> Proposal:
    live = ledger.section
    empty = not live.players and reading.kind == "section"
    try:
        merged = _filled(live, reading) if empty else _merged(ledger, reading, choice)
    except InputError as error:
        raise error.within(live.name) from None
    section = _as_chosen(merged.section, choice)
    rulings = (RulingMade(ruling=ruling) for ruling in section.rulings[len(live.rulings) :])
    events: list[Event] = [*difference(live, section, imported=True), *rulings]
    unaccepted = {question.key for question in merged.questions if not question.accepted}
    declined = unaccepted.intersection(choice.decline) - ledger.declined
    if declined and not ledger.locked:
        events.append(QuestionsDeclined(keys=tuple(sorted(declined))))
    told = narrate(ledger, ledger.next_entries(events, "", ledger.updated_at))
    locked = [f"{live.name} is locked; to take these changes, unlock it and save or import again"]
    return Proposal(
        into=ledger.id,
        events=events,
        description=_described(section, reading, choice),
        warnings=[
            *_since_the_preview(ledger, reading, choice, merged),
            *merged.warnings,
            *(locked if ledger.locked and events else ()),
        ],
        questions=merged.questions,
        changes=[text for _, text in told],
        unsure=merged.unsure,
        looks_cut=merged.looks_cut,
        tournament=reading.tournament,
        name_in_file=reading.section.name,
    )


def _since_the_preview(
    ledger: Ledger, reading: Reading, choice: Choice, merged: Merge
) -> list[str]:
    """Results that were entered meanwhile can raise questions which the director has not seen."""
    if choice.version is None or not merged.questions:
        return []
    late = {
        meeting(game): (game.round, game.board or 0, game.game)
        for game in ledger.section.games
        if ledger.result_version(game) > choice.version
    }
    if not late:
        return []
    previewed = replace(
        ledger,
        section=ledger.section.with_results(dict.fromkeys(late.values())),
        entered_by={game: who for game, who in ledger.entered_by.items() if game not in late},
    )
    seen = {question.key for question in _merged(previewed, reading, choice).questions}
    return [
        f"a result entered since the preview disagrees with the file, and is kept. {question.text}"
        for question in merged.questions
        if question.key not in seen and question.key not in (*choice.accept, *choice.decline)
    ]


def _merged(ledger: Ledger, reading: Reading, choice: Choice) -> Merge:
    games = (game for game in ledger.section.games if meeting(game) in ledger.entered_by)
    return merge(
        ledger.section,
        reading,
        entered_results=[(game.round, game.board or 0, game.game) for game in games],
        entered_seats=ledger.entered_seats,
        entered_fields=ledger.entered_fields,
        removed_players=ledger.removed_players,
        accepted=choice.accept,
        declined=ledger.declined.union(choice.decline),
    )


def _filled(live: Section, reading: Reading) -> Merge:
    """A section with no players takes the file whole, but for what the director has set already."""
    reading = with_two_games(reading) if live.games_per_round == 2 else reading
    file = _whole(reading)
    kept: dict[str, object] = {"name": live.name, "rounds": live.rounds or file.rounds}
    kept["currency"] = live.currency or file.currency
    if live.prizes or not file.prizes:
        kept |= {**dict(live.setup), "rulings": live.rulings}
    else:
        kept["rules"] = file.rules.changed(
            **dict(live.rules.settings.items() - Rules().settings.items())
        )
    return Merge(
        section=file.changed(**kept).with_boards(),
        questions=(),
        warnings=(*reading.warnings, *cautions(reading)),
        unsure=tuple(player.name for player in file.players if player.id in reading.unsure),
        looks_cut=reading.looks_cut,
    )


def _whole(reading: Reading) -> Section:
    """A file with no players is a set-up on its way from another section."""
    file = reading.section
    return file if file.players else file.changed(**dict(file.portable()))


def _as_chosen(section: Section, choice: Choice) -> Section:
    fields = choice.model_dump(include={"name", "rounds"}, exclude_none=True)
    return section.changed(**fields) if fields else section


def _described(section: Section, reading: Reading, choice: Choice) -> dict[str, Any]:
    return {
        "index": choice.index,
        "name": choice.name or reading.section.name,
        "format": reading.format,
        "players": len(section.players),
        "round": section.latest_round,
        "rounds": section.rounds,
        "games_per_round": section.games_per_round,
        "open_games": len(section.open_games),
        "has_prizes": bool(section.prizes),
    }
