"""A prize set-up in plain words: for the printed sheet, the editor and an announcement's echo."""

from collections.abc import Iterator

from clinch.money import decimals, money
from clinch.report.words import counted, points
from clinch.section import BasedOn, PrizeList, PrizeSetup, Rules
from clinch.section.values import to_halves
from clinch.standings.tiebreaks import METHODS

_CHOICES = {
    "pool": "Tied players pool their cash prizes and share them.",
    "rank": "Cash goes by tiebreak and is not shared.",
    "hort": "Tied players share cash by the Hort system.",
    "up_cent": "Awards are rounded up to the cent.",
    "up_whole": "Awards are rounded up to a whole amount.",
    "down_cent": "Awards are rounded down to the cent.",
    "down_whole": "Awards are rounded down to a whole amount.",
    "organiser": "Odd units stay with the organiser.",
    "tiebreak": "Odd units go to the best tiebreaks.",
    "float_down": "What a prize limit withholds passes down the standings.",
    "tie_only": "What a prize limit withholds goes only to players in the same tie.",
    "highest_class_first": "A higher class's trophies come before a lower class's.",
    "first_prizes_first": "Every class's first trophy comes before any second.",
}
_LIST_TIES = {
    "pool": "tied players share the cash",
    "rank": "the cash goes whole, on tiebreak",
    "lowest_rated": "the cash goes whole, to the lowest rated of those tied",
    "hort": "tied players share the cash by the Hort system",
    None: "",
}
_UPSETS = {"best": "by best upset", "sum": "by upsets added up", None: ""}


def conditions(prizes: PrizeList) -> str:
    """What a player must be to win the list; empty where anybody may."""
    rating = _range("rated", prizes.min_rating, prizes.max_rating)
    if prizes.unrated == "only":
        rating = "unrated"
    elif prizes.unrated == "no":
        rating = rating or "rated"
    elif prizes.unrated == "also" and rating:
        rating += " or unrated"
    grades = ("K" if grade == 0 else grade for grade in (prizes.min_grade, prizes.max_grade))
    parts = [
        rating,
        _range("aged", prizes.min_age, prizes.max_age),
        _range("in grade", *grades),
        prizes.tag and f"tagged {prizes.tag}",
    ]
    return ", ".join(filter(None, parts))


def open_to(prizes: PrizeList) -> str:
    """Who may win the list, and how, where that is not by the standings alone."""
    parts = [
        conditions(prizes) or "everyone",
        _UPSETS[prizes.upset],
        "named by the director" * prizes.special,
        "on top of other prizes" * prizes.on_top,
        tie_rule(prizes),
    ]
    return "; ".join(filter(None, parts))


def tie_rule(prizes: PrizeList) -> str:
    """Empty where the list has none of its own."""
    return _LIST_TIES[prizes.ties]


def awards_by_score(prizes: PrizeList) -> Iterator[tuple[str, str]]:
    """Each award that any number of players may get, and who does."""
    if prizes.ties_too:
        yield prizes.ties_too, "all tied with the last trophy"
    if prizes.everyone:
        least, most = (
            None if score is None else points(to_halves(score))
            for score in (prizes.min_score, prizes.max_score)
        )
        who = ("all", _range("on", least, most), "with no trophy" * (not prizes.stacks))
        yield prizes.everyone, " ".join(filter(None, who))


def _range(word: str, bottom: int | str | None, top: int | str | None) -> str:
    if bottom is None:
        return "" if top is None else f"{word} {top} or below"
    if top is None:
        return f"{word} {bottom} or above"
    return f"{word} {bottom}" if bottom == top else f"{word} {bottom} to {top}"


def money_rules(rules: Rules, currency: str | None = None) -> Iterator[str]:
    """The rules that an announcement states, and that hold only where they are set."""
    if rules.based_on is not None:
        yield based_on_in_words(rules.based_on)
    if rules.playoff:
        tie = "A tie for first" + " on a perfect score" * rules.playoff.perfect_only
        who = "all who are tied" if rules.playoff.players == "all" else "the top two on tiebreak"
        yield f"{tie} is played off between {who}."
    if rules.clear_winner_bonus and rules.bonus_on_tie:
        how = "clear or after the playoff" if rules.playoff else "clear or on tiebreak"
        yield f"Bonus for first, {how}: {money(rules.clear_winner_bonus, currency)}."
    elif rules.clear_winner_bonus:
        yield f"Clear winner bonus: {money(rules.clear_winner_bonus, currency)}."
    if rules.least_share:
        yield f"No prize is split into shares of less than {money(rules.least_share, currency)}."
    if rules.age_on:
        yield f"Ages count on {rules.age_on.day} {rules.age_on:%B %Y}."
    if rules.unrated_limit is not None:
        yield f"Unrated players may win at most {money(rules.unrated_limit, currency)}."


def tiebreaks_in_words(order: tuple[str, ...]) -> str:
    return f"Tiebreaks: {', '.join(METHODS[name].title for name in order) or 'none'}."


def all_rules(setup: PrizeSetup, currency: str | None) -> Iterator[str]:
    rules, has_trophies = setup.rules, any(any(each.trophies) for each in setup.prizes)
    own_ties = {each.ties for each in setup.prizes} - {None, rules.ties}
    if rules.advertised_fund is not None:
        yield f"Advertised fund: {money(rules.advertised_fund, currency)}."
    yield from money_rules(rules, currency)
    yield _CHOICES[rules.excess]
    yield _CHOICES[rules.ties] + " A list's own rule comes first." * bool(own_ties)
    yield _CHOICES[
        rules.rounding if decimals(currency) else rules.rounding.replace("cent", "whole")
    ]
    if not rules.rounds_up:
        yield _CHOICES[rules.odd_units]
    yield f"Withdrawn players {'can' if rules.include_withdrawn else 'cannot'} win."
    if has_trophies:
        yield f"Among equal priorities: {_CHOICES[rules.trophy_order].lower()}"
    if rules.mark_skipped:
        yield "On a tied score, a trophy moves up to a place that has none."
    if rules.tiebreaks is not None:
        yield tiebreaks_in_words(rules.tiebreaks)
    elif (
        has_trophies
        or {rules.ties, *own_ties} != {"pool"}
        or any((rules.playoff, rules.bonus_on_tie, rules.least_share))
    ):
        yield "Tiebreaks: the usual US Chess order."


def based_on_in_words(based_on: BasedOn) -> str:
    text = f"Based on {based_on.goal} entries"
    if based_on.goal is None:
        text = f"Prizes are paid at {based_on.percent}%"
    elif based_on.entries is not None:
        text += f", with {based_on.entries} counted"
    if based_on.reentry_weight is not None:
        text += f"; a re-entry counts as {based_on.reentry_weight}"
    if based_on.class_only:
        text += "; place prizes are guaranteed"
    elif based_on.guaranteed_places:
        text += f"; {counted(based_on.guaranteed_places, 'place')} guaranteed"
    if based_on.guaranteed_percent:
        text += f"; at least {money(based_on.guaranteed_percent)}% of each prize is paid"
    if based_on.raised:
        text += "; more entries raise the prizes"
    return text + "."
