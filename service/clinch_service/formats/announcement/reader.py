"""An announcement as a prize set-up, with what was understood and what was not."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise, zip_longest
from typing import Annotated, Any

from pydantic import Field, WrapSerializer

from clinch import InputError, PrizeSetup, Section
from clinch.cash.fund import advertised, advertised_total
from clinch.money import money
from clinch.report.words import ordinal
from clinch.section import BasedOn, PrizeList
from clinch.section.record import Record
from clinch.section.values import Figure, Money, from_cents
from clinch_service.exports.setup_words import (
    awards_by_score,
    conditions,
    money_rules,
    tie_rule,
    tiebreaks_in_words,
)
from clinch_service.formats.announcement.columns import without_tables
from clinch_service.formats.announcement.contests import USUAL_BEST, contest, is_sound
from clinch_service.formats.announcement.event import Words, divide
from clinch_service.formats.announcement.matching import matches
from clinch_service.formats.announcement.money import currencies
from clinch_service.formats.announcement.parser import Parser
from clinch_service.formats.announcement.sections import MOST_PARTS, Part, parts_of
from clinch_service.formats.announcement.terms import Terms, is_reentries
from clinch_service.formats.announcement.tokens import Token, tokens_of
from clinch_service.formats.reading import at

MOST_CHARACTERS = 10_000

# A rule that is written out with its default would pass for one that the text states.
_ONLY_WHAT_IS_STATED = WrapSerializer(
    lambda record, _: record.to_json(), when_used="json-unless-none"
)
_TIES = {
    "rank": "Cash goes by tiebreak and is not shared.",
    "hort": "Tied players share cash by the Hort system.",
}
_NO_TIEBREAKS = (
    "Hort shares go by tiebreak, and no order was read here. Check the section's tiebreaks: "
    "unless you or its file name others, they are US Chess's."
)

_ELSEWHERE = "A re-entry in another section counts in full, until you set its part of an entry."


class AnnouncedPrizes(Record):
    setup: Annotated[PrizeSetup, _ONLY_WHAT_IS_STATED]
    total: Money
    """The lists added up, before any scaling and without the bonus."""
    advertised: Money | None
    """The fund that the text states, if it does."""
    understood: tuple[str, ...]
    """A line in plain words for each list and rule."""
    unplaced: tuple[str, ...]
    """The stretches of the text that are in no list or rule."""
    warnings: tuple[str, ...]
    entry_weights: dict[str, Figure] = Field(default_factory=dict)
    """Who counts as part of an entry. The based-on takes re-entries; the director sets others."""


class AnnouncedSection(AnnouncedPrizes):
    name: str | None = None
    """None for prizes under no heading."""


class Announcement(AnnouncedPrizes):
    """Where the text has several sections, the prizes are those of the first."""

    sections: tuple[AnnouncedSection, ...] = ()
    based_on: Annotated[BasedOn | None, _ONLY_WHAT_IS_STATED] = None
    """What is counted over several sections. It is in none of their own set-ups."""
    currency: str | None = None
    contests: tuple[dict[str, Any], ...] = ()
    about_teams: tuple[str, ...] = ()
    """Those of the sections' unplaced words against which the contests should be checked."""
    matches: tuple[int | None, ...] = ()
    """For each of the names that the reader was given, the index of its part."""


def read_announcement(
    text: str, shown_in: str | None = None, names: Sequence[str] = ()
) -> Announcement:
    """Raises InputError for a text that is too long, or that has no prize in it at all.

    `shown_in` is the currency of the sentences that show it back; `names` are a tournament's
    sections, to be matched to its parts.
    """
    with at("the announcement"):
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"is longer than the limit of {MOST_CHARACTERS:,} characters")
        text = without_tables(text.encode(errors="replace").decode())
        parts = parts_of(text)
        divided, general = divide(text, parts)
        if len(divided) > MOST_PARTS:
            raise InputError(f"has more than the limit of {MOST_PARTS} sections")
        event = Parser(teams_only=True).parse(general)
        parsers = [Parser().parse(words.own + words.shared) for words in divided]
        currency = _currency(text, parts, event.warnings)
        contests = _contests(divided, parsers, event)
        event.warnings += _fund_mismatch(event.terms.fund, parsers, contests, shown_in)
        for parser in parsers:
            parser.terms.weigh_reentries([parser.terms])
        event.terms.weigh_reentries([parser.terms for parser in parsers])
        sections = [
            _section(text, words, parser, event, divided, shown_in)
            for words, parser in zip(divided, parsers, strict=True)
        ]
        paying = [index for index, section in enumerate(sections) if section.setup.prizes]
        if not paying:
            hint = next(iter(sections[0].warnings), "Write them like this: $200-100, U1800 $80.")
            raise InputError(f"no prize was found in {text.strip()[:200]!r}. {hint}")
        first = min(paying, key=lambda index: divided[index].unknown)
        others = [span for words in divided if words is not divided[first] for span in words.spans]
        unplaced = [*parsers[first].unplaced, *event.unplaced, *others]
        based_on = _event_based_on(event.terms)
        return Announcement.parse(
            {
                **_alone(sections[first], sections, based_on),
                "advertised": sections[first].advertised or event.terms.fund,
                "unplaced": tuple(_stretches(text, unplaced)),
                "sections": sections,
                "based_on": based_on,
                "currency": currency,
                "contests": contests,
                "matches": matches([each.name for each in sections], names),
                "about_teams": _about_teams(sections) if contests else (),
            }
        )


def _section(
    text: str,
    words: Words,
    parser: Parser,
    event: Parser,
    divided: list[Words],
    currency: str | None,
) -> AnnouncedSection:
    setup = PrizeSetup.parse(parser.terms.setup())
    total = _total(setup)
    bonus = setup.rules.clear_winner_bonus or 0
    warnings = [*words.warnings, *parser.warnings]
    if parser.terms.fund is not None and parser.terms.fund not in (total, total + bonus):
        setup = setup.changed(rules=setup.rules.changed(advertised_fund=parser.terms.fund))
        warnings.append(f"The prizes {_add_up(total, parser.terms.fund, currency)}")
    understood = [_list_in_words(each, currency) for each in setup.prizes]
    understood += money_rules(setup.rules, currency)
    understood += filter(None, [_TIES.get(setup.rules.ties)])
    if setup.rules.tiebreaks:
        understood.append(tiebreaks_in_words(setup.rules.tiebreaks))
    elif setup.rules.ties == "hort":
        warnings.append(_NO_TIEBREAKS)
    for who, weight in parser.terms.entry_weights.items():
        taken = (each.terms.based_on.get("reentry_weight") for each in (parser, event))
        if is_reentries(who) and weight in taken:
            if len(divided) > 1:
                warnings.append(_ELSEWHERE)
        else:
            understood.append(f"Counted as {round(weight, 2).normalize()} of an entry: {who}.")
            warnings.append(
                f'The part for "{who}" is not set from here: set it for each such player.'
            )
    lost = [each for each in divided if each.unknown and each is not words]
    warnings += (
        f'"{each.name}" is taken as another section, with all that it heads.' for each in lost
    )
    if words.unknown and len(divided) == 1:
        warnings.append(
            f'The prizes are under the heading "{words.name}": check that they are meant.'
        )
    return AnnouncedSection.parse(
        {
            "name": words.name,
            "setup": setup,
            "total": total,
            "advertised": parser.terms.fund,
            "understood": understood,
            "unplaced": tuple(_stretches(text, parser.unplaced + event.unplaced)),
            "warnings": tuple(dict.fromkeys([*warnings, *_disorder(parser), *event.warnings])),
            "entry_weights": parser.terms.entry_weights,
        }
    )


def _total(setup: PrizeSetup) -> Decimal:
    return from_cents(round(advertised_total(Section(prizes=setup.prizes)) * 100))


def _fund_mismatch(
    fund: Decimal | None,
    parsers: list[Parser],
    contests: list[dict[str, Any]],
    currency: str | None,
) -> Iterator[str]:
    """An event's fund may or may not count its bonuses and its team prizes."""
    if fund is None:
        return
    setups = [PrizeSetup.parse(parser.terms.setup()) for parser in parsers]
    total = sum(map(_total, setups), Decimal(0))
    bonus = sum(setup.rules.clear_winner_bonus or 0 for setup in setups)
    teams = sum(Decimal(amount) for each in contests for amount in each.get("cash", ()))
    if fund - total not in (0, bonus, teams, bonus + teams):
        yield f"All the sections' prizes {_add_up(total, fund, currency)}"


def _add_up(total: Decimal, fund: Decimal, currency: str | None) -> str:
    return f"add up to {money(total, currency)}, but {money(fund, currency)} is announced."


def _event_based_on(event: Terms) -> BasedOn | None:
    if "goal" not in event.based_on:
        return None
    return BasedOn.parse({**event.based_on, "event_fund": event.fund})


def _alone(
    first: AnnouncedSection, sections: list[AnnouncedSection], based_on: BasedOn | None
) -> dict[str, Any]:
    """The section's prizes for a caller that knows of no other, and so of no event."""
    fields = {key: value for key, value in first if key != "name"}
    warnings = list(first.warnings)
    if others := [each.name or "one with no name" for each in sections if each is not first]:
        warnings.insert(
            0,
            f"It goes on to another section. These are the prizes of {first.name or 'the first'}, "
            f"with the other sections left out: {', '.join(others)}.",
        )
    if based_on and first.setup.rules.based_on is None:
        fields["setup"] = first.setup.changed(rules=first.setup.rules.changed(based_on=based_on))
        fields["understood"] += (next(money_rules(fields["setup"].rules)),)
        warnings.append(
            f"The {based_on.goal} entries are for the whole event, "
            "so give the whole event's count as the actual entries."
        )
    return fields | {"warnings": warnings}


def _currency(text: str, parts: list[Part], warnings: list[str]) -> str | None:
    prizes = ("amounts", "plus_score", "other_contest")
    codes = currencies((t.text for part in parts for t in part.tokens if t.kind in prizes), text)
    if len(codes) > 1:
        warnings.append(f"It has amounts in {' and '.join(sorted(codes))}; none is converted.")
    return codes.pop() if len(codes) == 1 else None


def _contests(divided: list[Words], parsers: list[Parser], event: Parser) -> list[dict[str, Any]]:
    """One team size, wherever it is stated, stands for sections that state none."""
    named = [*zip((words.name for words in divided), parsers, strict=True), (None, event)]
    size = next(filter(None, (parser.terms.team_size for _, parser in reversed(named))), None)
    found = (
        contest(draft, name, parser.terms.team_size or size)
        for name, parser in named
        for draft in parser.teams
    )
    contests = {each["name"]: each for each in found if is_sound(each)}
    if contests:
        assumed = size is None and not all(each.get("mixed") for each in contests.values())
        event.warnings.append(
            f"Team prizes are in no section's lists: {', '.join(contests)}."
            + f" The best {USUAL_BEST} scores are taken to count." * assumed
        )
    return list(contests.values())


def _about_teams(sections: list[AnnouncedSection]) -> list[str]:
    stretches = dict.fromkeys(words for each in sections for words in each.unplaced)
    kinds = ("team", "team_size", "other_contest")
    return [words for words in stretches if any(t.kind in kinds for t in tokens_of(words))]


def _stretches(text: str, tokens: list[Token]) -> Iterator[str]:
    spans: list[list[int]] = []
    for token in sorted(tokens, key=lambda token: token.start):
        if spans and all(
            each.kind in ("filler", "some_class", "and", "colon", "comma", "each")
            for each in tokens_of(text[spans[-1][1] : token.start])
        ):
            spans[-1][1] = max(spans[-1][1], token.end)
        else:
            spans.append([token.start, token.end])
    return filter(None, (" ".join(text[start:end].split()).strip(" ,:;&+") for start, end in spans))


def _disorder(parser: Parser) -> Iterator[str]:
    for name, draft in parser.lists.drafts.items():
        if skipped := [n for n in range(1, max(draft.cash, default=0)) if n not in draft.cash]:
            yield f"{name} has no amount for {ordinal(skipped[0])}, though a lower place has one."
        elif any(one < other for (_, one), (_, other) in pairwise(sorted(draft.cash.items()))):
            yield f"{name} pays more for a lower place than for a higher one."


def _list_in_words(prizes: PrizeList, currency: str | None) -> str:
    cash = [money(amount, currency) for amount in advertised(prizes)]
    if prizes.on_scores:
        cash = [f"{amount} on {n}" for amount, n in zip(cash, prizes.on_scores, strict=True)]
    who = conditions(prizes)
    name = f"{prizes.name} ({who})" if who else prizes.name
    places = (" + ".join(filter(None, place)) for place in zip_longest(cash, prizes.trophies))
    by_score = (f"{award} for {winners}" for award, winners in awards_by_score(prizes))
    parts = (", ".join(filter(None, places)), *by_score, tie_rule(prizes))
    return f"{name}: {'; '.join(filter(None, parts))}"
