"""What can be said of a prize set-up before any game is played."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from clinch.cash.fund import Fund, advertised_total, entries
from clinch.money import money
from clinch.report.model import Message
from clinch.report.words import listed, ordinal
from clinch.section import Player, Section
from clinch.section.list_names import belied_range
from clinch.section.progress import scores_too_high
from clinch.section.values import from_cents


def amounts(section: Section) -> dict[str, list[Decimal]]:
    """Each list's cash after percentages and based-on scaling, in whole cents."""
    fund = Fund(section)
    return {
        name: [from_cents(fund.listed_cents(amount)) for amount in each]
        for name, each in fund.amounts.items()
    }


def setup_warnings(section: Section) -> list[Message]:
    """Signs that the set-up is not what the director meant. None of them stops a report."""
    section = section.as_awarded()
    checks = (_classes, _names, _fund, _inversions, _players)
    return [message for check in checks for message in check(section)]


def entries_warning(section: Section) -> Iterator[Message]:
    """For the editor alone: half-price and free entries often make the two differ."""
    stated = entries(section)
    counted = entries(section.model_copy(update={"rules": section.portable().rules}))
    if section.players and stated != counted:
        text = (
            f"The prizes are scaled to {stated} actual entries, but this section has {counted}. "
            "Leave Actual entries blank to have them counted."
        )
        yield Message.note("entries_differ", text, place="rules.based_on.entries")


def _classes(section: Section) -> Iterator[Message]:
    for index, each in enumerate(section.prizes if section.players else ()):
        if (any(each.cash) or any(each.awards)) and not any(map(each.admits, section.players)):
            text = f"CHECK CLASS SETUP - no registered player fits {each.name}."
            yield Message.public("check_class_setup", text, place=f"prizes[{index}]")


def _names(section: Section) -> Iterator[Message]:
    for index, each in enumerate(section.prizes):
        if what := belied_range(each, section.players):
            bottom, top = each.range_of(what)
            ends = [f"from {bottom}"] * (bottom is not None) + [f"up to {top}"] * (top is not None)
            text = (
                f"{each.name} is open to any {what} {' '.join(ends) or 'at all'}, which is not "
                "what its name says. The range decides who wins: change it or the name."
            )
            yield Message.note("name_mismatch", text, place=f"prizes[{index}]")


def _fund(section: Section) -> Iterator[Message]:
    announced, total = section.rules.advertised_fund, advertised_total(section)
    bonus = Fraction(section.rules.clear_winner_bonus or 0)
    if announced is not None and Fraction(announced) not in (total, total + bonus):
        added, fund = (money(each, section.currency) for each in (total, announced))
        text = f"The lists add up to {added}, but the advertised fund is {fund}."
        yield Message.note("fund_mismatch", text, place="rules.advertised_fund")

    shares: dict[Decimal, list[Decimal]] = {}
    for each in section.prizes:
        if each.percent_of is not None and each.cash and not each.on_scores:
            shares.setdefault(each.percent_of, []).append(sum(each.cash, Decimal(0)))
    for whole, lists in shares.items():
        share = sum(lists, Decimal(0))
        # Lists with separate funds of one size add up to a multiple of 100.
        if max(lists) > 100 or (share % 100 and (announced is None or share > 100)):
            fund = money(whole, section.currency)
            text = f"The percentages of {fund} add up to {money(share)}, not 100."
            yield Message.note("percent_mismatch", text)


def _inversions(section: Section) -> Iterator[Message]:
    for index, each in enumerate(section.prizes):
        for rank, (higher, lower) in enumerate(pairwise(() if each.on_scores else each.cash), 1):
            if lower > higher:
                text = (
                    f"In {each.name}, {ordinal(rank + 1)} pays more than {ordinal(rank)}. "
                    "The larger prize goes to the higher score."
                )
                place = f"prizes[{index}].cash[{rank}]"
                yield Message.note("lower_place_pays_more", text, place=place)
                break


def _players(section: Section) -> Iterator[Message]:
    present = [player for player in section.players if section.may_win(player)]

    def note(code: str, text: str, players: list[Player]) -> Iterator[Message]:
        if players:
            names = listed([player.name for player in players])
            yield Message.note(code, text.replace("WHO", names), [p.id for p in players])

    if any(each.asks_age for each in section.prizes):
        text = "No age is recorded for WHO, so they cannot win an age prize."
        if section.rules.age_on is None and any(p.born and p.age is None for p in present):
            text += " Set the day on which ages are counted, to use their dates of birth."
        yield from note("missing_age", text, [p for p in present if p.age is None])
    if any(each.asks_grade for each in section.prizes):
        text = "No grade is recorded for WHO, so they cannot win a grade prize."
        yield from note("missing_grade", text, [p for p in present if p.grade is None])
    by_rating = any(each.asks_rating or each.unrated == "only" for each in section.prizes)
    if by_rating or section.rules.unrated_limit is not None:
        text = "A rating of 0 counts as a rating for WHO. Clear it if they are unrated."
        yield from note("rating_zero", text, [p for p in present if p.rating == 0])
    if section.rounds is not None:
        text = f"More points than there are rounds ({section.rounds}) are recorded for WHO."
        if section.games_per_round > 1:
            text = f"More points than {section.rounds} double rounds can give are recorded for WHO."
        yield from note("score_too_high", text, list(scores_too_high(section)))
