"""What is left for the director to decide once all results are in."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from clinch.report import limit_words
from clinch.report.accounts import Accounts
from clinch.report.model import Message
from clinch.report.reconciliation import Totals, fixed_units
from clinch.report.tiebreak_messages import against_official, tiebreak_gaps
from clinch.report.words import listed
from clinch.section.values import from_cents, to_cents


def award_messages(accounts: Accounts, totals: Totals) -> Iterator[Message]:
    yield from _after_rulings([*_unwon(accounts), *_withheld(accounts)], accounts, totals)
    yield from _limit_across_lists(accounts)
    if totals.added:
        added = accounts.words.cents(totals.added)
        yield Message.note("over_fund", f"The rulings pay {added} more than the fund holds.")
    if any(decision.ruling is None for decision in accounts.tie_decisions):
        yield from tiebreak_gaps(accounts.awarder)
    yield from against_official(accounts.awarder, accounts.awards.standings)
    yield from _level_ties(accounts)
    yield from _priorities(accounts)
    yield from _displaced(accounts)


def _unwon(accounts: Accounts) -> Iterator[Message]:
    awarder, words = accounts.awarder, accounts.words
    # A trophy ruled to nobody needs no decision, nor does an award for a score nobody made.
    left = [
        prize
        for prize in awarder.prizes
        if prize not in accounts.awards.takers
        and not (prize.kind == "trophy" and prize in awarder.given)
        and not words.lists[prize.list].on_scores
        and prize not in awarder.score_awards
    ]
    for (name, _), run in groupby(left, lambda prize: (prize.list, prize.kind)):
        prizes = list(run)
        why = f"no eligible {words.entrant} is left"
        if words.lists[name].special:
            why = "the director has named no winner"
        elif words.lists[name].upset:
            why = "no other upset is recorded"
        worths = listed([words.worth(prize) for prize in prizes])
        cash = from_cents(awarder.fund.nearest_cents(fixed_units(awarder, prizes)))
        text = f"UNAWARDED - {worths}: {why}."
        yield Message.public("unawarded", text, prizes=prizes, amount=cash)


def _withheld(accounts: Accounts) -> Iterator[Message]:
    if left := accounts.withheld.unawarded():
        cents = accounts.awarder.fund.nearest_cents(sum(left.values()))
        note = f"Limits withheld {accounts.words.cents(cents)} from {accounts.words.names(left)}."
        code, text = limit_words.UNAWARDED.code, limit_words.UNAWARDED.text
        yield Message.public(code, text, left, amount=from_cents(cents), limit_note=note)


def _after_rulings(
    messages: list[Message], accounts: Accounts, totals: Totals
) -> Iterator[Message]:
    """Money that has been assigned must not be offered again, nor freed money go unmentioned."""
    assigned = totals.paid - sum(accounts.awards.rounded.values())
    if assigned < 0:
        text = f"UNAWARDED - {accounts.words.cents(-assigned)} that rulings took from awards."
        yield Message.public("unawarded", text, amount=from_cents(-assigned))
    for message in messages:
        cents = to_cents(message.amount or Decimal(0))
        drawn = min(cents, max(assigned, 0)) if totals.unawarded else cents
        assigned -= drawn
        if not drawn:
            yield message
        elif drawn < cents:
            text = (
                f"{message.text} Rulings have since assigned {accounts.words.cents(drawn)} of it."
            )
            yield message.model_copy(update={"text": text, "amount": from_cents(cents - drawn)})


def _limit_across_lists(accounts: Accounts) -> Iterator[Message]:
    shared, capped = accounts.awarder.allocators[0], accounts.withheld.taken
    if capped and shared.float_down and len(shared.prizes.lists) > 1:
        yield Message.note(
            "limit_across_lists",
            f"A limit binds {accounts.words.names(capped)} in a section with several prize lists. "
            "Directors have no settled method for that: check where the excess went.",
            capped,
        )


def _displaced(accounts: Accounts) -> Iterator[Message]:
    """A ruling moves one trophy and no other, which may leave its former winner with none."""
    words, holding = accounts.words, accounts.awards.trophies()
    for assignment in accounts.awards.assignments:
        for prize, player in assignment.holders.items():
            if accounts.awarder.given.get(prize) is not None and player not in holding:
                yield Message.note(
                    "trophy_displaced",
                    f"A ruling took {words.worth(prize)} from {words.name[player]}, who now has no "
                    "trophy. Other trophies do not move by themselves.",
                    [player],
                    prizes=[prize],
                )


def _level_ties(accounts: Accounts) -> Iterator[Message]:
    words, standings = accounts.words, accounts.awards.standings
    told = set()
    for decision in accounts.tie_decisions:
        winner, trophy = decision.winner, decision.trophy
        # One note for each trophy, and one for the cash of each set of level players.
        subject = trophy or (standings.scores[winner], standings.values(winner))
        if decision.is_level and subject not in told:
            told.add(subject)
            tied = standings.order(standings.scores[winner])
            level = [p for p in tied if standings.values(p) == standings.values(winner)]
            yield Message.note(
                "cash_tie" if trophy is None else "trophy_tie",
                f"{'The larger amount' if trophy is None else words.trophy(trophy)} went to "
                f"{words.name[winner]} rather than {words.name[decision.rival]} by "
                f"{accounts.last_resort(decision)}. If you announced a playoff or coin toss, "
                "record it.",
                level,
                prizes=[] if trophy is None else [trophy],
            )


def _priorities(accounts: Accounts) -> Iterator[Message]:
    """Where a player who could have had another trophy took the only one open to someone else."""
    awards, words = accounts.awards, accounts.words
    for assignment in awards.assignments:
        tier, eligible = assignment.tier, assignment.group.eligible
        if len(tier.lists) < 2 or not assignment.holders:
            continue
        standings = awards.standings
        line = [player for score in standings.groups for player in standings.order(score)]
        turn = {player: index for index, player in enumerate(line)}
        holding = {*assignment.holders.values(), *assignment.served}
        for prize, winner in assignment.holders.items():
            empty_handed = (p for p in line[turn[winner] :] if p not in holding)
            loser = next((p for p in empty_handed if p in eligible[prize.list]), None)
            if loser is None or prize in accounts.awarder.given:
                continue
            others = (
                place.prize
                for place in tier.places
                if place.trophy is not None
                and winner in eligible[place.prize.list]
                and loser not in eligible[place.prize.list]
                and (
                    place.prize not in assignment.holders
                    or turn[assignment.holders[place.prize]] > turn[loser]
                )
            )
            if other := next(others, None):
                yield Message.note(
                    "trophy_priority",
                    f"The trophy priorities gave {words.name[winner]} {words.worth(prize)} rather "
                    f"than {words.worth(other)}, which leaves {words.name[loser]} with no trophy. "
                    "Change the priorities if that is not what you announced.",
                    [winner, loser],
                    prizes=[prize, other],
                )
