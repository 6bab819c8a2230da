"""Why each winner gets what they get: a one-line summary, and the working step by step."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from clinch.awards import Awarder, Awards
from clinch.awards.working import PaidTie, Pool
from clinch.cash.fund import HALF_GUARANTEED_ABOVE, advertised, based_on_factor, entries
from clinch.money import money
from clinch.report import limit_words
from clinch.report.model import Mark
from clinch.report.pool_working import PoolWorking
from clinch.report.tie_decisions import TieDecision, near_misses, shown_values, tie_decisions
from clinch.report.withheld import Withheld
from clinch.report.words import Words, listed, points
from clinch.section import Prize, PrizeRuling
from clinch.section.values import from_halves, to_cents
from clinch.standings.tiebreaks import METHODS


@dataclass
class Account:
    prizes: list[Prize] = field(default_factory=list)
    """The cash prizes that the award counts against."""
    ways: int | None = None
    headlines: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    missed: dict[TieDecision, str] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    limit_note: str | None = None


class Accounts:
    """The working of one set of awards. Only `limit_note` may say what a limit withheld."""

    def __init__(self, awarder: Awarder, awards: Awards, words: Words) -> None:
        self.awarder, self.awards, self.words = awarder, awards, words
        self.withheld = Withheld(awarder, awards)
        self.tie_decisions = tie_decisions(awarder, awards)
        self.of: defaultdict[int, Account] = defaultdict(Account)
        for tie in awards.ties:
            self._tie(tie)
        if awards.bonus_on_tie is not None:
            self._bonus(awards.bonus_on_tie, "first place bonus", "Coming first in the tie adds")
        self._fixed_sums()
        self._based_on()
        self._limits()
        self._rounding()
        self._cash_rulings()
        self._trophies()
        for decision in self.tie_decisions:
            self._decision(decision)
        for decision in near_misses(awards.standings, self.tie_decisions):
            self._miss(decision)
        self._prize_scores()

    def _tie(self, tie: PaidTie) -> None:
        words = self.words
        for pool in tie.pools:
            working = PoolWorking(words, tie, pool, self._standing(tie, pool.players[0]))
            for player in pool.players:
                account = self.of[player]
                account.prizes += working.prizes
                account.ways = account.ways or working.ways
                account.headlines.append(working.summary)
                account.steps += working.sentences(player)
                account.marks += ["unshared"] if player in working.held else []
                account.marks += ["separated"] if pool.instead_of is not None else []
            if tie.allocator.ties == "mixed":
                self._for_fewer(tie, pool)
        if tie.bonus:
            self._bonus(
                next(iter(tie.paid)), "clear winner bonus", "Nobody ties for first, which adds"
            )

    def _for_fewer(self, tie: PaidTie, pool: Pool) -> None:
        """Why some who are eligible have no part in it."""
        words, section = self.words, self.awarder.section
        labels = words.labels(each.prize for each in pool.prizes)
        least = words.money(section.rules.least_share or Fraction(0))
        step = (
            f"No share may be under {least}, so {labels} "
            f"goes to the best {len(pool.players)} on tiebreak."
        )
        if tie.goes_whole(pool):
            by_rating = section.ties_of(words.lists[pool.prizes[0].prize.list]) == "lowest_rated"
            whom = "the lowest rated" if by_rating else "the best on tiebreak"
            step = f"{labels} is not shared: it goes to {whom} of those who gain by it."
        if left_out := tie.left_out(pool):
            for player in (*pool.players, *left_out):
                self.of[player].steps.append(step)

    def _bonus(self, player: int, headline: str, why: str) -> None:
        account = self.of[player]
        account.headlines.append(headline)
        announced = self.words.money(self.awarder.section.rules.clear_winner_bonus or Fraction(0))
        bonus = self.words.cash(self.awarder.fund.bonus)
        scaled = "" if bonus == announced else f" (the bonus of {announced}, scaled like 1st)"
        account.steps.append(f"{why} {bonus}{scaled}.")

    def _standing(self, tie: PaidTie, player: int) -> str:
        prize_list, standings = tie.allocator.prizes.lists[0], self.awards.standings
        if prize_list.upset:
            size = standings.scores_for(prize_list.upset)[player]
            return f"an upset score of {from_halves(size)}"
        return points(standings.scores[player])

    def _fixed_sums(self) -> None:
        words = self.words
        for prize, player in self.awards.fixed_sums:
            account = self.of[player]
            account.prizes.append(prize)
            account.headlines.append(words.label(prize))
            how = self._ruling_on(prize) or "everyone on that score gets it"
            account.steps.append(f"{words.worth(prize)}: {how}.")

    def _based_on(self) -> None:
        section, fund = self.awarder.section, self.awarder.fund
        scaled = {
            Prize(each.name, rank, "cash")
            for each in section.prizes
            for rank, amount in enumerate(advertised(each), 1)
            if amount * 100 * fund.units_per_cent != fund.amounts[each.name][rank - 1]
        }
        for account in self.of.values():
            if reduced := scaled.intersection(account.prizes):
                rate, labels = money(based_on_factor(section) * 100), self.words.labels(reduced)
                step = f"{rate}% of the advertised amount is paid for {labels}"
                account.steps.insert(0, f"{step}: {self._turnout()} (rule 32C4).")

    def _turnout(self) -> str:
        section = self.awarder.section
        based_on = section.rules.based_on
        if based_on is None or based_on.goal is None:
            return "the prizes are based on entries"
        turnout = f"{entries(section)} entries of the {based_on.goal} that the prizes are based on"
        factor = based_on_factor(section)
        if factor >= 1 or factor <= Fraction(entries(section)) / Fraction(based_on.goal):
            return turnout
        if factor * 100 == based_on.guaranteed_percent:
            return f"{turnout}, and that much was guaranteed"
        return f"{turnout}, and a fund over {HALF_GUARANTEED_ABOVE} pays at least half"

    def _prize_scores(self) -> None:
        for player in self.awarder.fixed_scores.keys() & self.of.keys():
            score = points(self.awarder.fixed_scores[player])
            step = f"The director has set the score for prizes at {score} (rule 22C5)."
            self.of[player].steps.insert(0, step)

    def _limits(self) -> None:
        words, withheld = self.words, self.withheld
        went: defaultdict[int, list[str]] = defaultdict(list)
        came: defaultdict[int, dict[int, Fraction]] = defaultdict(dict)
        for (capped, player), amount in withheld.passed.items():
            went[capped].append(f"{words.cash(amount)} went to {words.name[player]}")
            came[player][capped] = amount
        for player, amount in withheld.unawarded().items():
            went[player].insert(0, f"{words.cash(amount)} reached no other player")
        for player, sources in came.items():
            account = self.of[player]
            account.marks.append("augmented")
            account.headlines.append("money passed on by a prize limit")
            account.steps.append(limit_words.PASSED_ON)
            account.limit_note = (
                f"{words.cash(sum(sources.values()))} is added from what a prize limit withheld "
                f"from {words.names(sources)}."
            )
        for player, amount in withheld.taken.items():
            account = self.of[player]
            account.marks.append("capped")
            account.steps.append("A prize limit applied (rule 32C6).")
            note = (
                f"The limit of {words.cents(self.awarder.rounding.limits[player])} withheld "
                f"{words.cash(amount)}: {listed(went[player])}."
            )
            account.limit_note = " ".join(filter(None, [account.limit_note, note]))

    def _rounding(self) -> None:
        rounding, words = self.awarder.rounding, self.words
        unit = "a whole amount" if rounding.step > 1 else "the cent"
        way = f"{'up' if rounding.up else 'down'} to {unit}"
        for player, total in self.awards.totals.items():
            account, cents = self.of[player], rounding.cents(player, total)
            if player in self.withheld.cut_totals:
                continue
            if len(account.headlines) > 1 and player not in self.withheld.taken:
                account.steps.append(f"Together that is {words.cash(total)}.")
            if cents * self.awarder.fund.units_per_cent != total:
                if cents == rounding.limits.get(player) and cents % rounding.step:
                    account.steps.append("A prize limit applied to the rounding (rule 32C6).")
                else:
                    account.steps.append(f"Rounded {way}: {words.cents(cents)}.")
            if (lucky := self.awards.rounded[player]) != cents:
                account.steps.append(f"An odd unit goes by tiebreak, making {words.cents(lucky)}.")

    def _cash_rulings(self) -> None:
        for player, rulings in self.awarder.rounding.rulings.items():
            account = self.of[player]
            account.marks.append("ruling")
            for ruling in rulings:
                amount = self.words.cents(self.awarder.rounding.payable(ruling.amount))
                if ruling.kind == "override_cash":
                    account.headlines = ["set by the director"]
                    account.steps.append(f"The director set the cash at {amount}: {ruling.reason}")
                else:
                    account.headlines.append("money assigned by the director")
                    account.steps.append(f"The director assigned {amount}: {ruling.reason}")
            assigned = sum(to_cents(r.amount) for r in rulings if r.kind == "assign_cash")
            limit = self.awarder.rounding.limits.get(player)
            if assigned and self.awards.cash.get(player) == limit:
                account.steps.append("A prize limit applied to the total (rule 32C6).")

    def _trophies(self) -> None:
        words, standings, by_score = self.words, self.awards.standings, self.awarder.score_awards
        for player, prizes in self.awards.trophies().items():
            account = self.of[player]
            if not account.headlines:
                account.headlines.append(words.labels(prizes))
            for prize in prizes:
                prize_list = words.lists[prize.list]
                if how := self._ruling_on(prize):
                    account.marks.append("ruling")
                elif prize in by_score:
                    how = f"with {points(standings.scores[player])}"
                    how += (
                        ""
                        if prize_list.stacks and not by_score[prize].last_trophy
                        else " and no other trophy"
                    )
                elif prize_list.upset:
                    size = standings.scores_for(prize_list.upset)[player]
                    how = f"with an upset score of {from_halves(size)}"
                else:
                    how = f"with {points(standings.scores[player])}, the first trophy still open"
                account.steps.append(f"{words.worth(prize)}: {how}.")
        if self.awarder.section.rules.mark_skipped:
            for assignment in self.awards.assignments:
                for player in assignment.skipped.values():
                    self.of[player].marks.append("?")

    def _decision(self, decision: TieDecision) -> None:
        """The one who lost by it is the likelier to ask, so both are told."""
        ahead, behind = self.awards.standings.best_first(decision[:2])
        self._beside(decision, ahead, "Ahead of", behind)
        self._beside(decision, behind, "Behind", ahead)

    def _beside(self, decision: TieDecision, player: int, side: str, other: int) -> None:
        step = f"{side} {self.words.name[other]} {self._parted(decision, player, other)}."
        if step not in self.of[player].steps:
            self.of[player].steps.append(step)

    def _miss(self, decision: TieDecision) -> None:
        winner, loser, trophy = decision[:3]
        self._beside(decision, loser, "Behind", winner)
        words, what = self.words, "The larger amount" if loser in self.awards.cash else "The cash"
        if trophy:
            name = words.trophy(trophy)
            what = name if name.startswith(words.label(trophy)) else words.worth(trophy)
        how = self._parted(decision, winner, loser)
        self.of[loser].missed[decision] = f"{what} goes to {words.name[winner]} {how}."

    def _parted(self, decision: TieDecision, player: int, other: int) -> str:
        if decision.ruling is not None:
            return f"by a {decision.ruling.kind.replace('_', ' ')} ({decision.ruling.reason})"
        if decision.tiebreak is None:
            return f"by {self.last_resort(decision)}"
        names = self.awarder.section.tiebreaks
        own, theirs = (
            shown_values(self.awards.standings, each, names)[decision.tiebreak]
            for each in (player, other)
        )
        return f"on {METHODS[names[decision.tiebreak]].title}, {own} to {theirs}"

    def last_resort(self, decision: TieDecision) -> str:
        section = self.awarder.section
        if self.words.entrant == "team":
            return "the order of their names, as no tiebreak parts them"
        if section.tiebreaks:
            why = (
                "the tiebreaks are equal" if section.games else "no games are listed for tiebreaks"
            )
            return f"pairing number, as {why}"
        ratings = {self.awarder.players[player].rating for player in decision[:2]}
        return f"{'rating' if len(ratings) > 1 else 'pairing number'}, as no tiebreaks are set"

    def _ruling_on(self, prize: Prize) -> str | None:
        if prize in self.awarder.given:
            for ruling in reversed(self.awarder.section.rulings):
                if isinstance(ruling, PrizeRuling) and (ruling.list, ruling.rank) == prize[:2]:
                    return f"given by the director ({ruling.reason})"
        return None
