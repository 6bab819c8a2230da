"""Taking a newer file's tiebreak order, and its final ranking."""

from clinch import Section
from clinch.awards import Awarder
from clinch.report.words import listed
from clinch.section.official import with_official_ranks
from clinch.section.progress import progress
from clinch.section.tiebreak_names import OFFICIAL
from clinch.standings.tiebreaks import METHODS
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.update import Update


def take_ranking(before: Section, merged: Section, update: Update, director: Director) -> Section:
    if update.older or update.reading.kind != "section":
        return merged
    return _with_order(before, _with_ranks(merged, update), update, director)


def _with_ranks(section: Section, update: Update) -> Section:
    theirs = {each.id: each.official for each in update.players.values() if each.official}
    if not theirs:
        return section
    scores, file = section.scores(), update.reading.section
    # Plain standings tell no games, so they rank whichever games give their scores.
    bare = zip(update.players, file.scores().values(), strict=True)
    if not file.games and all(scores.get(player) == score for player, score in bare):
        return with_official_ranks(section, {player: x.rank for player, x in theirs.items()})
    players = (
        each.model_copy(update={"official": theirs.get(each.id)}) for each in section.players
    )
    return section.model_copy(update={"players": tuple(players)})


def _with_order(before: Section, section: Section, update: Update, director: Director) -> Section:
    """Once awards may have been promised on one order, only the director changes it."""
    ours, theirs = section.file_order, update.reading.section.file_order
    # A proposal alone is not worth a change to a section, nor a bare ranking to a named order.
    if not theirs.tiebreaks and (before.games or ours.tiebreaks or not theirs.proposed):
        return section
    if theirs.tiebreaks == (OFFICIAL,) and ours.tiebreaks not in ((), (OFFICIAL,)):
        return section
    taken = section.model_copy(update={"file_order": theirs})
    promised = progress(before, live=True).stage != "in_progress" and Awarder(before).orders_ties
    if not promised or _in_force(taken) == _in_force(section):
        return taken
    if ours.proposed != theirs.tiebreaks:
        director.warnings.append(
            f"the file parts ties by {listed([METHODS[x].title for x in theirs.tiebreaks])}, but "
            "the order in force is kept so late in the event; it can be changed with the prizes"
        )
    return section.model_copy(update={"file_order": ours.changed(proposed=theirs.tiebreaks)})


def _in_force(section: Section) -> tuple[object, ...]:
    by_fide = any(name not in METHODS for name in section.tiebreaks)
    return section.tiebreaks, by_fide and section.fide_edition
