"""The steps of a merge, in order."""

from collections.abc import Collection, Sequence

from clinch import Section
from clinch.section import Player
from clinch.section.values import MOST_ROUNDS
from clinch_service.formats.merging.games import Rounds
from clinch_service.formats.merging.players import Roster, ask_about_absent_winners
from clinch_service.formats.merging.questions import Director, Merge
from clinch_service.formats.merging.ranking import take_ranking
from clinch_service.formats.merging.reentries import rows_to_check
from clinch_service.formats.merging.scores import Scores
from clinch_service.formats.merging.seating import Seating, players_in
from clinch_service.formats.merging.two_games import on_equal_terms
from clinch_service.formats.merging.update import Update, translate
from clinch_service.formats.reading import Reading
from clinch_service.formats.rounds import GameOrBye


def merge(
    section: Section,
    reading: Reading,
    *,
    entered_results: Collection[tuple[int, ...]] = (),
    entered_seats: Collection[tuple[int, int]] = (),
    entered_fields: Collection[tuple[int, str]] = (),
    removed_players: Collection[Player] = (),
    accepted: Collection[str] = (),
    declined: Collection[str] | None = None,
) -> Merge:
    """The section as a newer file would leave it, with the changes that need the director's word.

    What was entered by hand is given as (round, board) or (round, board, game) for results, (round,
    player id) for games and byes that were given or taken away, and (player id, field) for players.
    A file overrules it only through a question whose key is in `accepted`. Limits, tags, prizes and
    rulings never change, nor does any player's id. With `declined`, a newcomer who may be one of
    the section's players is left out until that question's key is in one of the two. Raises
    InputError for a file of another event.
    """
    director = Director(
        set(entered_results),
        set(entered_seats),
        set(entered_fields),
        removed_players,
        set(accepted),
        declined,
    )
    merged = lay_over(section, reading, director).with_boards()
    told = rows_to_check(section)
    director.warnings += (note for note in rows_to_check(merged) if note not in told)
    unsure = _in_doubt(section, merged, director)
    return Merge(
        section=ask_about_absent_winners(merged, director),
        questions=tuple(director.questions),
        warnings=(*director.warnings, *filter(None, [director.looks_cut])),
        looks_cut=director.looks_cut,
        unsure=unsure,
    )


def _in_doubt(old: Section, new: Section, director: Director) -> tuple[str, ...]:
    """The names of the unsure whose details, games or byes differ, or whose score is missing."""
    if not (among := director.unsure):
        return ()
    changed = {player.id for player in {*new.players} - {*old.players}} | director.blank_scores
    changed.update(bye.player for bye in {*old.byes} ^ {*new.byes})
    changed.update(*map(players_in, {*old.games} ^ {*new.games}))
    return tuple(p.name for p in new.players if p.id in among and p.id in changed)


def lay_over(section: Section, reading: Reading, director: Director) -> Section:
    """The section with the file's changes, as far as the director agrees to them."""
    section, fitting = on_equal_terms(section, reading, director)
    if fitting is None:
        return section
    reading = fitting
    director.warnings[:0] = reading.warnings
    before = Seating((*section.games, *section.byes))
    update = translate(section, before, reading, director)
    roster = Roster(section, {player.id: player for player in section.players}, update, director)
    rounds = Rounds(Seating(before), roster.players, update, director)
    planned = section.rounds
    rounds.merge_results()
    if reading.kind != "results":
        if update.older:
            director.warnings.append("the section is ahead of this file, which may be an older one")
        planned = _planned_rounds(section, update, director)
        roster.take_new_names()
        roster.add_newcomers()
        if reading.kind == "section":
            roster.merge_details()
            roster.merge_teams()
        rounds.merge_pairings(planned or MOST_ROUNDS)
        rounds.seat_absentees(section)
        Scores(section, before, rounds.seating, roster.players, update, director).merge()
        roster.ask_who_left_or_returned()
    rounds.free_boards()
    new_round = rounds.seating.latest_round > section.latest_round
    merged = section.changed(
        rounds=planned,
        fully_paired=reading.section.fully_paired if new_round else section.fully_paired,
        players=tuple(roster.players.values()),
        games=_in_order(rounds.seating.games, section.games),
        byes=_in_order(rounds.seating.byes, section.byes),
    )
    return take_ranking(section, merged, update, director)


def _planned_rounds(section: Section, update: Update, director: Director) -> int | None:
    needed = max((seat.round for seat in update.seating), default=0)
    theirs = update.reading.section.rounds
    if theirs is None and section.rounds is not None and needed > section.rounds:
        theirs = needed
    reached = max([section.latest_round, *(bye.round for bye in section.byes)])
    if theirs is None or theirs == section.rounds or theirs < max(reached, needed):
        return section.rounds
    if section.rounds is None:
        return theirs
    text = f"The file has {theirs} rounds, but {section.rounds} are planned here."
    return theirs if director.agrees("rounds", text) else section.rounds


def _in_order(seats: Sequence[GameOrBye], before: tuple[GameOrBye, ...]) -> tuple[GameOrBye, ...]:
    """By round, unless nothing has changed."""
    if len(seats) == len(before) and set(seats) == set(before):
        return before
    return tuple(sorted(seats, key=lambda seat: seat.round))
