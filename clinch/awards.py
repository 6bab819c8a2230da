"""The ordinary award code: who wins what, once every game has a result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial

from clinch.cash.fund import Fund
from clinch.cash.limits import Carry
from clinch.cash.payroll import Payment, Payroll, payrolls
from clinch.cash.rounding import Rounding
from clinch.section import Prize, PrizeList, PrizeRuling, Result, Section
from clinch.section.values import to_halves
from clinch.trophies.crosstable import Crosstable
from clinch.trophies.shelf import Deal, Line, Shelf, shelves
from clinch.trophies.standings import Standings, score_groups
from clinch.trophies.upsets import upset_score


@dataclass
class Awards:
    """The awards, and enough of the working to explain them. Players are given by id."""

    standings: Standings
    cash: dict[int, int] = field(default_factory=dict)
    """In cents, as paid. Those who get nothing are left out."""
    takers: dict[Prize, list[int]] = field(default_factory=dict)
    """Who takes or shares each prize, trophies included. Unawarded prizes are left out."""

    payments: list[Payment] = field(default_factory=list)
    fixed_sums: list[tuple[Prize, int, int]] = field(default_factory=list)
    """Plus-score and special prizes: the prize, the player, and the amount in the fund's units."""
    totals: dict[int, Fraction] = field(default_factory=dict)
    """Each player's prizes added up, before the last cut to a limit, rounding and rulings."""
    rounded: dict[int, int] = field(default_factory=dict)
    """In cents, before rulings."""
    deals: list[tuple[Shelf, Deal]] = field(default_factory=list)

    def trophies(self) -> dict[int, list[Prize]]:
        held: dict[int, list[Prize]] = {}
        for prize, players in self.takers.items():
            if prize.kind == "trophy":
                held.setdefault(players[0], []).append(prize)
        return held

    def without_trophies(self) -> "Awards":
        takers = {prize: players for prize, players in self.takers.items() if prize.kind == "cash"}
        return replace(self, takers=takers, deals=[])


class Awarder:
    """Does once the work that is the same however the section's open games end."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.open_games = section.open_games
        self.players = {player.id: player for player in section.players if section.may_win(player)}
        """Those who may win. Nobody else is in the standings."""
        present = list(self.players.values())
        self.fund = Fund(section)
        self.rounding = Rounding(section, self.fund)
        self.payrolls = payrolls(section, self.fund, present)
        self.shelves = shelves(section, present)
        self.fixed_scores = {
            player.id: to_halves(player.prize_score)
            for player in present
            if player.prize_score is not None
        }
        so_far = section.scores()
        self.scores = {player: so_far[player] for player in self.players} | self.fixed_scores
        """Prize scores in half points, before the open games."""
        self.prizes = [prize for each in section.prizes for prize in self._prizes_of(each)]
        """Each advertised amount and each trophy."""
        self.given = self._given_by_ruling()
        """The prizes that the director gave to a player, or to nobody."""
        self.plus_scores = [
            (Prize(each.name, rank, "cash"), to_halves(each.on_scores[rank - 1]), amount, each)
            for each in section.prizes
            if each.on_scores
            for rank, amount in enumerate(self.fund.amounts[each.name], 1)
            if amount
        ]

    @cached_property
    def crosstable(self) -> Crosstable:
        return Crosstable(self.section)

    @property
    def cash_by_tiebreak(self) -> bool:
        return self.section.rules.ties != "pool" or self.rounding.odd_units_by_tiebreak

    @property
    def tiebreaks_lack(self) -> str | None:
        """What the section's tiebreaks need and it does not have, in words."""
        section = self.section
        if section.tiebreaks and not self.crosstable.is_whole:
            return "the games of every round"
        if "most_blacks" in section.tiebreaks and not all(game.colours for game in section.games):
            return "the colours of every game"
        return None

    def amount_of(self, prize: Prize) -> int:
        """A cash prize in the fund's units."""
        return self.fund.amounts[prize.list][prize.rank - 1]

    def award(self, results: Sequence[Result] = ()) -> Awards:
        """The awards if the open games, in their order, end so. May raise TooTangledError."""
        ended = list(zip(self.open_games, results, strict=True))
        scores = dict(self.scores)
        for game, result in ended:
            for player, halves in zip((game.white, game.black), result.halves, strict=True):
                if player in scores and player not in self.fixed_scores:
                    scores[player] += halves
        awards = Awards(
            Standings(self.section, self.players, scores, lambda: self.crosstable.after(ended))
        )
        for payroll in self.payrolls:
            self._pay(payroll, awards)
        self._pay_fixed_sums(awards)
        self._round(awards)
        self._hand_out_trophies(awards)
        return awards

    def _pay(self, payroll: Payroll, awards: Awards) -> None:
        standings = awards.standings
        groups = standings.groups
        if payroll.upset:
            groups = score_groups(self.upset_scores(payroll.purse.lists[0], standings))
        bonus = self.fund.bonus if payroll is self.payrolls[0] else 0
        carry = Carry.start(payroll.purse)
        for score, tied in groups.items():
            if not bonus and carry.is_spent(payroll.purse):
                break
            order = tied if payroll.ties == "pool" else standings.order(score)
            for payment in payroll.pay(carry, order, bonus if len(tied) == 1 else 0):
                _record(payment, awards)
                carry = payment.payout.carry
            bonus = 0

    def _pay_fixed_sums(self, awards: Awards) -> None:
        for prize, score, amount, prize_list in self.plus_scores:
            for player in awards.standings.groups.get(score, ()):
                if prize_list.admits(self.players[player]):
                    awards.fixed_sums.append((prize, player, amount))
        for prize, named in self.given.items():
            if prize.kind == "cash" and named is not None:
                awards.fixed_sums.append((prize, named, self.amount_of(prize)))
        for prize, player, amount in awards.fixed_sums:
            awards.takers.setdefault(prize, []).append(player)
            awards.totals[player] = awards.totals.get(player, Fraction(0)) + amount

    def _round(self, awards: Awards) -> None:
        rounding, standings = self.rounding, awards.standings
        awards.rounded = {p: rounding.cents(p, total) for p, total in awards.totals.items()}
        if rounding.odd_units_by_tiebreak:
            ranked = {p: total for p, total in awards.totals.items() if p in self.players}
            for player in rounding.odd_units(ranked, standings.scores, standings.best_first):
                awards.rounded[player] += rounding.step
        ruled = {p: rounding.ruled(p, awards.rounded.get(p, 0)) for p in rounding.rulings}
        awards.cash = {p: cents for p, cents in (awards.rounded | ruled).items() if cents}

    def _hand_out_trophies(self, awards: Awards) -> None:
        holders: dict[Prize, int | None] = {}
        for run in self.shelves:
            served: list[int] = []
            for shelf in run:
                deal = shelf.deal(*self._line(shelf, awards.standings), served)
                awards.deals.append((shelf, deal))
                served += deal.holders.values()
                holders.update(deal.holders)
        for prize, player in (holders | self.given).items():
            if prize.kind == "trophy" and player is not None:
                awards.takers[prize] = [player]

    def _line(self, shelf: Shelf, standings: Standings) -> tuple[Line, Mapping[int, int]]:
        if shelf.lists[0].upset:
            upsets = self.upset_scores(shelf.lists[0], standings)
            ties = score_groups(upsets).values()
            return ((tied, partial(standings.best_first, tied)) for tied in ties), upsets
        groups = standings.groups.items()
        return ((tied, partial(standings.order, s)) for s, tied in groups), standings.scores

    def upset_scores(self, prize_list: PrizeList, standings: Standings) -> dict[int, int]:
        """The players who have an upset, each with its size in half rating points."""
        method = prize_list.upset or "best"
        scores = {p: upset_score(standings.crosstable, p, method) for p in self.players}
        return {player: score for player, score in scores.items() if score}

    def _prizes_of(self, prize_list: PrizeList) -> Iterator[Prize]:
        name = prize_list.name
        yield from (Prize(name, n, "cash") for n, x in enumerate(self.fund.amounts[name], 1) if x)
        yield from (Prize(name, n, "trophy") for n, x in enumerate(prize_list.trophies, 1) if x)

    def _given_by_ruling(self) -> dict[Prize, int | None]:
        special = {each.name for each in self.section.prizes if each.special}
        return {
            prize: ruling.player
            for ruling in self.section.rulings
            if isinstance(ruling, PrizeRuling)
            for prize in self.prizes
            if (prize.list, prize.rank) == (ruling.list, ruling.rank)
            and (prize.kind == "trophy" or prize.list in special)
        }


def _record(payment: Payment, awards: Awards) -> None:
    awards.payments.append(payment)
    totals = awards.totals
    for players, amount in zip(payment.entries, payment.payout.amounts, strict=True):
        if amount:
            for player in players:
                totals[player] = totals[player] + amount if player in totals else amount
    for pool in payment.payout.natural.pools:
        members = [player for entry in pool.members for player in payment.entries[entry]]
        for item in pool.items:
            awards.takers[item.prize] = members
