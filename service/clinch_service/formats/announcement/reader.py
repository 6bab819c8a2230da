"""An announcement as a prize set-up, with what was understood and what was not."""

from collections.abc import Iterator
from itertools import zip_longest

from clinch import InputError, PrizeSetup, Section
from clinch.cash.fund import advertised, advertised_total
from clinch.report.words import money, ordinal
from clinch.section import PrizeList
from clinch.section.record import Record
from clinch.section.values import Money, from_cents
from clinch_service.exports.setup_words import conditions, money_rules
from clinch_service.formats.announcement.parser import Parser
from clinch_service.formats.announcement.tokens import Token, plain, tokens_of
from clinch_service.formats.reading import at

MOST_CHARACTERS = 10_000


class Announcement(Record):
    setup: PrizeSetup
    total: Money
    """The lists added up, before any scaling and without the bonus."""
    advertised: Money | None
    """The fund that the text states, if it does."""
    understood: tuple[str, ...]
    """A line in plain words for each list and rule."""
    unplaced: tuple[str, ...]
    """The stretches of the text that are in no list or rule."""
    warnings: tuple[str, ...]


def read_announcement(text: str) -> Announcement:
    """Raises InputError for a text that is too long, or that has no prize in it at all."""
    with at("the announcement"):
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"is longer than the limit of {MOST_CHARACTERS:,} characters")
        text = plain(text.encode(errors="replace").decode())
        parser = Parser()
        parser.parse(tokens_of(text))
        unplaced = tuple(_stretches(text, parser.unplaced))
        setup = _setup(parser)
        if not setup.prizes:
            hint = parser.warnings[:1] or ["Write them like this: $200-100, U1800 $80."]
            raise InputError(f"no prize was found in {text.strip()[:200]!r}. {hint[0]}")
        total = from_cents(round(advertised_total(Section(prizes=setup.prizes)) * 100))
        bonus = setup.rules.clear_winner_bonus or 0
        if parser.fund is not None and parser.fund not in (total, total + bonus):
            setup = setup.changed(rules=setup.rules.changed(advertised_fund=parser.fund))
            parser.warnings.append(
                f"The prizes add up to {money(total)}, but {money(parser.fund)} is announced."
            )
        return Announcement.parse(
            {
                "setup": setup,
                "total": total,
                "advertised": parser.fund,
                "understood": (*map(_list_in_words, setup.prizes), *money_rules(setup.rules)),
                "unplaced": unplaced,
                "warnings": (*dict.fromkeys(parser.warnings), *_gaps(parser)),
            }
        )


def _setup(parser: Parser) -> PrizeSetup:
    prizes = [draft.to_json(parser.fund) for draft in parser.lists.drafts.values()]
    if scores := parser.plus_scores:
        prizes.append({"name": "Plus score", "on_scores": [*scores], "cash": [*scores.values()]})
    based_on = parser.based_on if "goal" in parser.based_on else None
    return PrizeSetup.parse({"prizes": prizes, "rules": {**parser.rules, "based_on": based_on}})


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


def _gaps(parser: Parser) -> Iterator[str]:
    for name, draft in parser.lists.drafts.items():
        if skipped := [n for n in range(1, max(draft.cash, default=0)) if n not in draft.cash]:
            yield f"{name} has no amount for {ordinal(skipped[0])}, though a lower place has one."


def _list_in_words(prizes: PrizeList) -> str:
    cash = [money(amount) for amount in advertised(prizes)]
    if prizes.on_scores:
        cash = [f"{amount} on {n}" for amount, n in zip(cash, prizes.on_scores, strict=True)]
    who = conditions(prizes)
    name = f"{prizes.name} ({who})" if who else prizes.name
    places = (" + ".join(filter(None, place)) for place in zip_longest(cash, prizes.trophies))
    return f"{name}: {', '.join(filter(None, places))}"
