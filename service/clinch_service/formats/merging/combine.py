"""Laying pairing sheets and PGN over the sections that they are given with."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from clinch import InputError
from clinch.section.values import MOST_ROUNDS
from clinch_service.formats.merging.directory import Directory
from clinch_service.formats.merging.matching import likeness
from clinch_service.formats.merging.merge import lay_over
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.reentries import rows_to_check
from clinch_service.formats.reading import Reading, at, check_rounds
from clinch_service.formats.rounds import fewest_rounds, in_round

_NOT_ALONE = {
    "results": (
        "PGN has no standings, and gives forfeits, byes and unfinished games all the result *"
    ),
    "pairings": "this pairing sheet has no scores",
}
_GIVE_MORE = "give it with the standings or crosstable of the same players, or to a live section"


def combine(
    found: Sequence[tuple[str, Reading]], *, update: bool, rounds: int | None, interim: bool
) -> list[Reading]:
    """The sections, in the order of the files. Each of `found` comes with its file's name."""
    sections = {n: reading for n, (_, reading) in enumerate(found) if reading.kind == "section"}
    parts = [n for n in range(len(found)) if n not in sections]
    parts.sort(key=lambda n: (found[n][1].kind, found[n][1].section.latest_round))
    directory: Directory[int] = Directory()
    for index, reading in sections.items() if parts else ():
        directory.add(index, reading.section)
    for index in parts:
        name, part = found[index]
        nearest = sorted(directory.closeness(part.section), key=itemgetter(0), reverse=True)
        best = next((n for _, n in nearest if likeness(sections[n].section, part)[0]), None)
        if best is not None:
            with at(name):
                sections[best] = _laid_over(sections[best], part, name)
        elif update or part.scores_known:
            sections[index] = part if update or part.section.fully_paired else _alone(part)
            if part.kind != "results":
                directory.add(index, part.section)
        else:
            raise InputError(f"{_NOT_ALONE[part.kind]}; {_GIVE_MORE}", name)
    return [
        sections[index] if update else _as_final(sections[index], found[index][0], rounds, interim)
        for index in sorted(sections)
    ]


def cautions(reading: Reading) -> list[str]:
    """Further warnings for a file that is taken as it stands, where a merge would give its own."""
    return [*rows_to_check(reading.section), *filter(None, [reading.looks_cut])]


def _as_final(reading: Reading, name: str, planned: int | None, interim: bool) -> Reading:
    """With no number of rounds, what a file has counts as the whole event, and would be paid."""
    section, notes = reading.section, cautions(reading)
    reached = section.latest_round or reading.after_round or reading.titled_round
    to_come = reading.rounds_to_come
    if planned and reached and not section.games:
        to_come = reached < planned or (to_come and reading.after_round != planned)
    unplanned = not (planned or section.rounds)
    if to_come and not section.games and interim and unplanned and reading.after_round:
        notes.append(
            f"{name}: the file shows a round to come, so its scores are not final; "
            f"give --rounds {reached} if that was the last"
        )
        return reading.warned(*notes)
    if to_come and not section.games:
        last = f", or --rounds {reached} if that was the last" if reading.after_round else ""
        raise InputError(
            f"the scores of {section.name} are not final, as the file shows a round to come; "
            f"give them with that round's pairing sheet{last}",
            name,
        )
    if to_come and unplanned:
        section = section.changed(rounds=min(section.latest_round + 1, MOST_ROUNDS))
        notes.append(f"{name}: the file shows a round to come, which is taken as the last")
    elif reading.after_round and unplanned:
        notes.append(f"{name}: the scores are those after round {reached}, taken as the last")
    return replace(reading.warned(*notes), section=section, rounds_to_come=to_come)


def _laid_over(base: Reading, part: Reading, name: str) -> Reading:
    if base.after_round and part.kind == "pairings" and not part.round_known:
        part = _as_round(part, base.after_round + 1)
    _check_round(base, part)
    director = Director(side_by_side=True)
    section = lay_over(base.section, part, director)
    no_later = section.latest_round <= base.section.latest_round
    results = any(game.result for game in part.section.games)
    if results and not (part.scores_known or base.section.games):
        director.warnings.append("its results are added to the scores in the standings")
    return replace(
        base,
        section=section,
        format=base.format if part.format in base.format else f"{base.format} with {part.format}",
        warnings=(*base.warnings, *(f"{name}: {warning}" for warning in director.warnings)),
        scores_known=base.scores_known or part.scores_known,
        after_round=None,
        # A sheet of an earlier round, or part of one, leaves the rounds to come as they were.
        rounds_to_come=part.rounds_to_come or (base.rounds_to_come and no_later),
        unsure=base.unsure | director.unsure,
        last_name=None,
        looks_cut=base.looks_cut or director.looks_cut,
    )


def _as_round(sheet: Reading, round_: int) -> Reading:
    check_rounds(round_)
    section = sheet.section.changed(
        games=[in_round(game, round_) for game in sheet.section.games],
        byes=[in_round(bye, round_) for bye in sheet.section.byes],
    )
    worded = frozenset((round_, player) for _, player in sheet.worded_byes)
    return replace(sheet, section=section, round_known=True, worded_byes=worded)


def _check_round(base: Reading, part: Reading) -> None:
    """Refuse games whose points would be counted twice or not at all."""
    round_, paired = part.section.latest_round, base.section.latest_round
    if part.kind == "results":
        if not paired or (part.round_known and round_ > paired):
            raise InputError("PGN gives results only to paired games; add that round's pairings")
    elif part.round_known and not part.scores_known:
        games = max(base.section.games_per_round, part.section.games_per_round)
        known = paired or base.after_round
        if not paired and round_ <= (known or fewest_rounds(base.section.players, games)):
            raise InputError(
                f"pairs round {round_}, which the scores in the standings already count; "
                "give the standings from before that round"
            )
        if known and round_ > known + 1:
            raise InputError(f"pairs round {round_}, but the standings end at round {known}")


def _alone(sheet: Reading) -> Reading:
    note = (
        f"{sheet.section.name} is read from a pairing sheet, which may leave out players with a "
        "bye; give it with the standings to be sure of them"
    )
    return sheet.warned(note)
