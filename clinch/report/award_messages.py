"""What is left for the director to decide once all results are in."""

from collections.abc import Iterator
from itertools import groupby

from clinch.report.accounts import Accounts
from clinch.report.ledger import Ledger, fixed_units
from clinch.report.model import Message
from clinch.report.section_messages import tiebreak_gaps
from clinch.report.words import listed
from clinch.section.values import from_cents


def award_messages(accounts: Accounts, ledger: Ledger) -> Iterator[Message]:
    yield from _unawarded(accounts, ledger)
    yield from _limits(accounts, ledger)
    if ledger.added:
        added = accounts.words.cents(ledger.added)
        yield Message.note("over_fund", f"The rulings pay {added} more than the fund holds.")
    if any(contest.ruling is None for contest in accounts.contests):
        yield from tiebreak_gaps(accounts.awarder)
    yield from _level_ties(accounts)
    yield from _priorities(accounts)


def _unawarded(accounts: Accounts, ledger: Ledger) -> Iterator[Message]:
    awarder, words = accounts.awarder, accounts.words
    # Cash that the director has since assigned, and a prize ruled to nobody, need no decision.
    left = [
        prize
        for prize in awarder.prizes
        if prize not in accounts.awards.takers
        and prize not in awarder.given
        and not words.lists[prize.list].on_scores
        and (prize.kind == "trophy" or ledger.unawarded)
    ]
    for name, run in groupby(left, lambda prize: prize.list):
        prizes = list(run)
        why = "no eligible player is left"
        if words.lists[name].special:
            why = "the director has named no winner"
        elif words.lists[name].upset:
            why = "no other player has an upset"
        worths = listed([words.worth(prize) for prize in prizes])
        cash = from_cents(awarder.fund.nearest_cents(fixed_units(awarder, prizes)))
        text = f"UNAWARDED - {worths}: {why}."
        yield Message.public("unawarded", text, prizes=prizes, amount=cash)


def _limits(accounts: Accounts, ledger: Ledger) -> Iterator[Message]:
    words, withheld = accounts.words, accounts.withheld
    if ledger.unawarded and (left := withheld.unawarded()):
        cents = accounts.awarder.fund.nearest_cents(sum(left.values()))
        yield Message.public(
            "unawarded_limit",
            f"UNAWARDED - {words.cents(cents)} of the prizes won by {words.names(left)}: a prize "
            "limit applied, and rule 32C6 passes it to no other player. The director decides.",
            left,
            amount=from_cents(cents),
        )
    shared = accounts.awarder.payrolls[0]
    if withheld.taken and shared.float_down and len(shared.purse.lists) > 1:
        yield Message.note(
            "limit_across_lists",
            f"A limit binds {words.names(withheld.taken)} in a section with several prize lists. "
            "Directors have no settled method for that: check where the excess went.",
            withheld.taken,
        )


def _level_ties(accounts: Accounts) -> Iterator[Message]:
    words, standings = accounts.words, accounts.awards.standings
    for contest in accounts.contests:
        if contest.is_level:
            winner, trophy = contest.winner, contest.trophy
            tied = standings.order(standings.scores[winner])
            level = [p for p in tied if standings.values(p) == standings.values(winner)]
            yield Message.note(
                "cash_tie" if trophy is None else "trophy_tie",
                f"{'The larger amount' if trophy is None else words.trophy(trophy)} went to "
                f"{words.name[winner]} ahead of {words.name[contest.rival]} by "
                f"{accounts.last_resort(contest)}. If you announced a playoff or coin toss, "
                "record it.",
                level,
                prizes=[] if trophy is None else [trophy],
            )


def _priorities(accounts: Accounts) -> Iterator[Message]:
    """Where a player who could have had another trophy took the only one open to someone else."""
    awards, words = accounts.awards, accounts.words
    for shelf, deal in awards.deals:
        if len(shelf.lists) < 2 or not deal.holders:
            continue
        standings = awards.standings
        line = [player for score in standings.groups for player in standings.order(score)]
        turn = {player: index for index, player in enumerate(line)}
        holding = {*deal.holders.values(), *deal.served}
        for prize, winner in deal.holders.items():
            empty_handed = (p for p in line[turn[winner] :] if p not in holding)
            loser = next((p for p in empty_handed if prize.list in shelf.open_to[p]), None)
            if loser is None or prize in accounts.awarder.given:
                continue
            others = (
                slot.prize
                for slot in shelf.slots
                if slot.trophy is not None
                and slot.prize.list in shelf.open_to[winner] - shelf.open_to[loser]
                and (slot.prize not in deal.holders or turn[deal.holders[slot.prize]] > turn[loser])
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
