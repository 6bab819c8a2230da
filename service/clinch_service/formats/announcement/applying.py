"""An announcement applied to an event, with nobody to ask: each section gets its own part."""

from collections.abc import Iterator, Sequence

from clinch import Section, Tournament
from clinch.money import in_dollars
from clinch.tournament import Contest
from clinch_service.exports.setup_words import based_on_in_words
from clinch_service.formats.announcement.matching import matches
from clinch_service.formats.announcement.reader import AnnouncedPrizes, Announcement


def announced_event(
    event: Tournament, announcement: Announcement, warnings: list[str]
) -> Tournament:
    parts = announcement.sections
    found = matches([part.name for part in parts], [each.name for each in event.sections])
    taken: list[AnnouncedPrizes | None] = [None if n is None else parts[n] for n in found]
    based_on = announcement.based_on
    if len(parts) == 1 or not any(taken):
        # With nothing to tell the sections apart, each takes the first part.
        taken, based_on = [announcement] * len(taken), None
        warnings += _shown_back(announcement, ())
    else:
        for section, part in zip(event.sections, taken, strict=True):
            lines = (
                _shown_back(part, announcement.about_teams)
                if part
                else ["no part has its name, so its prizes stay"]
            )
            warnings += (f"{section.name}: {line}" for line in lines)
        if left := [
            part.name or "one with no name" for n, part in enumerate(parts) if n not in found
        ]:
            counted = ", and their entries are not counted" if based_on else ""
            warnings.append(f"no section is given for these parts{counted}: {', '.join(left)}")
        warnings += (f"check the team prizes against: {x}" for x in announcement.about_teams)
    if based_on and len(event.sections) == 1:
        based_on = based_on.changed(entries=event.sections[0].rules.entries)
    if based_on:
        warnings.append(f"understood, for the whole event: {based_on_in_words(based_on)}")

    def with_part(section: Section, part: AnnouncedPrizes | None) -> Section:
        setup = part and part.setup.taken_by(section, keep_rules=True, in_fund=bool(based_on))
        return section.changed(**dict(setup)) if setup else section

    names: dict[str | None, list[str]] = {}
    for section, index in zip(event.sections, found, strict=True):
        if index is not None or len(parts) == 1:
            names.setdefault(parts[index or 0].name, []).append(section.name)
    contests = {each.name: each for each in event.contests}
    contests |= {each.name: each for each in _contests(event, announcement, names, warnings)}
    # A bare $ is also how the notation marks any amount.
    currency = None if in_dollars(announcement.currency) else announcement.currency
    changes = {
        "sections": tuple(map(with_part, event.sections, taken)),
        "contests": tuple(contests.values()),
        "based_on": based_on or event.based_on,
        "currency": event.currency or currency,
    }
    return event.model_copy(update=changes)


def _shown_back(part: AnnouncedPrizes, about_teams: Sequence[str]) -> list[str]:
    return [
        *(f"understood: {line}" for line in part.understood),
        f"the announced prizes add up to {part.total:,}",
        *(f"NOT understood: {words}" for words in part.unplaced if words not in about_teams),
        *part.warnings,
    ]


def _contests(
    event: Tournament,
    announcement: Announcement,
    names: dict[str | None, list[str]],
    warnings: list[str],
) -> Iterator[Contest]:
    """`names` are the sections that take each part."""
    for each in map(Contest.parse, announcement.contests):
        if not all(part in names for part in each.sections or ()):
            warnings.append(f"{each.name} is left out, as its section is not given")
        elif not any(each.by in p.teams for section in event.sections for p in section.players):
            warnings.append(
                f"{each.name} is left out, as no player has a team of the kind {each.by}"
            )
        else:
            own: Sequence[str] = [name for part in each.sections or () for name in names[part]]
            yield each.changed(sections=own or None)
