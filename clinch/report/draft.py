"""Writes a report in each of its states, from the awards or from a forecast of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from clinch.awards import Awarder, awards_of
from clinch.outcomes.chances import Estimate
from clinch.outcomes.prospects import NO_PROSPECTS, Forecast, PrizeProspects, Prospects, Span
from clinch.outcomes.self_check import checked
from clinch.report import banners
from clinch.report.accounts import Accounts
from clinch.report.assurance import Reasons
from clinch.report.award_messages import award_messages
from clinch.report.first_place import on_tiebreak, playoff_messages
from clinch.report.lines import (
    Fields,
    account_fields,
    estimate_fields,
    player_lines,
    prize_lines,
    prospect_fields,
)
from clinch.report.model import Message, OpenGame, PrizeLine, Report, State
from clinch.report.needs import Needs
from clinch.report.reconciliation import fixed_units, reconcile
from clinch.report.ruling_messages import ruling_messages
from clinch.report.section_messages import (
    INEXACT,
    self_check_failed,
)
from clinch.report.tie_decisions import shown_values
from clinch.report.tiebreak_messages import tiebreak_gaps
from clinch.report.winner_messages import winner_messages
from clinch.report.words import Words
from clinch.section import Prize, Result
from clinch.section.values import from_cents
from clinch.standings.tiebreaks import METHODS


class Draft:
    """What the reports of every state have in common."""

    def __init__(self, awarder: Awarder, messages: Iterable[Message]) -> None:
        self.awarder, self.section, self.words = awarder, awarder.section, Words(awarder)
        self.messages = [*messages, *ruling_messages(awarder, self.words)]
        self.doubted: list[int] = []
        """Those whose prospects the self-check has withheld."""

    def needs(self) -> Needs:
        return Needs(self.section)

    def reasons(self, sure: Mapping[int, Prospects]) -> dict[int, str]:
        reasons = Reasons(self.awarder, self.words)
        return {player: reasons.of(player, each) for player, each in sure.items()}

    def marked(self, prizes: Sequence[PrizeLine]) -> list[PrizeLine]:
        return on_tiebreak(self.awarder, prizes)

    def undecided(self, state: State, banner: str) -> Report:
        return self._report(
            state=state,
            banner=banner,
            players=player_lines(self.awarder, {}, {}),
            prizes=prize_lines(self.awarder, self.words, {}, finished=False),
        )

    def final_round(
        self, ahead: Forecast, playoff: Sequence[int], tried: Mapping[int, Estimate] | None
    ) -> Report:
        """With every game in, `playoff` has those who must still play off."""
        awarder, words = self.awarder, self.words
        if tried is not None:
            ahead, self.doubted = checked(ahead, tried)
            self.messages += [self_check_failed(words, self.doubted)] if self.doubted else []
        gaps = list(tiebreak_gaps(awarder)) if awarder.orders_ties else []
        self.messages += (
            gaps if ahead.exact or (gaps and awarder.awaits_ranking) else [*gaps, INEXACT]
        )

        fields, needs = {}, self.needs()
        for player in self.section.players:
            prospects = ahead.players.get(player.id, NO_PROSPECTS)
            fields[player.id] = prospect_fields(prospects, words, finished=False)
            fields[player.id]["needs"] = needs.sentence(prospects)
            if tried is not None:
                fields[player.id] |= estimate_fields(prospects, tried.get(player.id, Estimate()))
        for tied in playoff:
            fields[tied]["status"] = "pending"
        self.messages += playoff_messages(awarder, words, ahead, playoff) if playoff else []
        pending = {
            p: ahead.players.get(p, NO_PROSPECTS)
            for p in fields
            if fields[p]["status"] == "pending"
        }
        waits_for = cache(needs.waits_for)
        for waiting, prospects in pending.items():
            fields[waiting]["waits_for"] = waits_for(prospects.games)
        sure = {p: each for p, each in pending.items() if each.least or each.sure_of_a_trophy}
        for waiting, reason in self.reasons(sure).items():
            fields[waiting]["sure_reason"] = reason
        self._explain_what_is_settled(ahead, fields)

        prizes = self.marked(prize_lines(awarder, words, ahead.prizes, finished=False))
        # Tiebreaks are still moving, but a clinched place trophy shows the order within its tie.
        turn = {
            line.winners[0]: index
            for index, line in enumerate(prizes)
            if line.trophy
            and line.winners
            and not line.by_score
            and words.lists[line.list].is_place
        }
        turn = dict.fromkeys(playoff, -1) | {p: n for p, n in turn.items() if p not in playoff}
        unwon = [prize for prize in ahead.prizes if ahead.prizes[prize].status == "unawarded"]
        # A ruling may be drawing on the unwon prizes, and how far depends on the open games.
        unawarded = 0 if awarder.rounding.rulings else fixed_units(awarder, unwon)
        return self._report(
            state="playoff" if playoff else "final_round",
            banner=banners.PLAYOFF if playoff else banners.final_round(prizes),
            playoff=playoff,
            exact=ahead.exact,
            safe_exact=ahead.exact and ahead.safe_exact,
            players=player_lines(awarder, _with_tiebreak_wins(fields, prizes), turn),
            prizes=prizes,
            total_cash=from_cents(
                sum(p.least for p in ahead.players.values() if p.least == p.most)
            ),
            unawarded_cash=from_cents(awarder.fund.nearest_cents(unawarded)),
        )

    def _explain_what_is_settled(self, ahead: Forecast, fields: Mapping[int, Fields]) -> None:
        """Add the working for clinched players, for cash that waits only on a trophy, and for
        those who are out though they may tie with a winner."""
        clinched = [player for player in fields if fields[player]["status"] == "clinched"]
        sure_of_cash = {p for p, each in ahead.players.items() if 0 < each.least == each.most}
        out = [p for p in fields if fields[p]["status"] == "out" and self.awarder.orders_ties]
        if not clinched and not sure_of_cash and not out:
            return
        drawn = awards_of(self.awarder, [Result.DRAW] * len(self.awarder.open_games))
        if clinched or out:
            accounts = Accounts(self.awarder, drawn, self.words)
            for player in clinched:
                fields[player].update(_clinched_fields(accounts, player, ahead.prizes))
            for player in accounts.of.keys() & {*out, *clinched}:
                fields[player]["missed"] = _missed_so_far(accounts, player, ahead)
        if cash_alone := sure_of_cash.difference(clinched):
            accounts = Accounts(self.awarder, drawn.without_trophies(), self.words)
            for player in cash_alone:
                fields[player].update(_clinched_fields(accounts, player, ahead.prizes))

    def finished(self, *, live: bool) -> Report:
        awarder, words = self.awarder, self.words
        awards = awards_of(awarder)
        accounts = Accounts(awarder, awards, words)
        totals = reconcile(awarder, awards, accounts.withheld)
        self.messages += award_messages(accounts, totals)

        fields, trophies = {}, awards.trophies()
        for player in self.section.players:
            cash, held = awards.cash.get(player.id, 0), frozenset(trophies.get(player.id, ()))
            prospects = Prospects(cash, cash, cash, held, held, held, bool(held))
            fields[player.id] = prospect_fields(prospects, words, finished=True)
            if awarder.odds is not None:
                fields[player.id] |= estimate_fields(prospects, Estimate())
        for winner in accounts.of:
            fields[winner] |= _explained(accounts, winner)

        standings = awards.standings
        depth = max(
            (c.tiebreak + 1 for c in accounts.tie_decisions if c.tiebreak is not None), default=0
        )
        deciding = self.section.tiebreaks[:depth]
        turn = {}
        for score in {standings.scores[decision.winner] for decision in accounts.tie_decisions}:
            for position, tied in enumerate(standings.order(score)):
                turn[tied] = position
                fields[tied]["tiebreaks"] = shown_values(standings, tied, deciding)

        known = {
            x: PrizeProspects.of(awards.takers.get(x, ()), True, 0, Span(0, 0))
            for x in awarder.prizes
        }
        prizes = self.marked(prize_lines(awarder, words, known, finished=True))
        first = (
            standings.order(max(standings.groups)) if len(awarder.standings().leaders) > 1 else []
        )
        by_tiebreak = any(
            x.winner in first[:1] and x.ruling is None for x in accounts.tie_decisions
        )
        return self._report(
            state="awaiting_lock" if live else "complete",
            banner=banners.AWAITING_LOCK if live else None,
            players=player_lines(awarder, _with_tiebreak_wins(fields, prizes), turn),
            prizes=prizes,
            tied_for_first=first if by_tiebreak else (),
            tiebreaks=[METHODS[name].title for name in deciding],
            total_cash=from_cents(totals.paid),
            unawarded_cash=from_cents(totals.unawarded),
            fund_cash=from_cents(totals.fund),
            rounding_cash=from_cents(totals.rounding),
            added_cash=from_cents(totals.added),
        )

    def _report(self, **fields: Any) -> Report:
        section, awarder = self.section, self.awarder
        # A bonus that no tie cancels is sure to be paid.
        fund = awarder.fund.nearest_cents(
            fixed_units(awarder, awarder.prizes) + awarder.bonus_on_tie
        )
        games = sorted(awarder.open_games, key=lambda game: (game.round, game.board, game.game))
        notes = winner_messages(section, self.words, fields["players"], fields["prizes"])
        return Report.whole(
            name=section.name,
            remaining_games=len(games),
            round=section.latest_round,
            rounds=section.rounds,
            games_per_round=section.games_per_round,
            currency=section.currency,
            open_games=[OpenGame.model_validate(game, from_attributes=True) for game in games],
            messages=[*self.messages, *notes],
            **{"fund_cash": from_cents(fund), **fields},
        )


def _with_tiebreak_wins(
    fields: dict[int, Fields], prizes: Iterable[PrizeLine]
) -> dict[int, Fields]:
    for line in (line for line in prizes if line.on_tiebreak):
        fields[line.winners[0]].setdefault("on_tiebreak", []).append(line.trophy)
    return fields


def _explained(accounts: Accounts, player: int) -> Fields:
    fields = account_fields(accounts.of[player], accounts.words)
    if withheld := accounts.withheld.taken.get(player):
        fields["withheld"] = from_cents(accounts.awarder.fund.nearest_cents(withheld))
    return fields


def _missed_so_far(accounts: Accounts, player: int, ahead: Forecast) -> list[str]:
    """Tiebreaks are still moving, so their values are only an example. Nobody is named as the
    winner of what they have not clinched."""
    games = accounts.awarder.open_games
    case = "the open games are drawn" if games else "the playoff changes nothing"
    told = []
    for (winner, _, trophy, *_), sentence in accounts.of[player].missed.items():
        theirs = ahead.players.get(winner, NO_PROSPECTS)
        if trophy in theirs.certain_trophies if trophy else theirs.least == theirs.most:
            told.append(f"If {case}: {sentence}")
        else:
            what = "a trophy" if trophy else "cash"
            told.append(f"If {case}, they tie for {what} and miss it on tiebreak.")
    return list(dict.fromkeys(told))


def _clinched_fields(
    accounts: Accounts, player: int, prizes: Mapping[Prize, PrizeProspects]
) -> Fields:
    """A clinched amount can come about in several ways, so its working is only an example."""
    account = accounts.of[player]
    fields = account_fields(account, accounts.words)
    lead = "No win, draw or loss in the open games changes this. If all are drawn, it goes so:"
    if not accounts.awarder.open_games:
        lead = "The playoff cannot change this. If it leaves the order as it is, it goes so:"
    shown = {"explanation": [lead, *account.steps], "missed": ()}
    playing = any(player in (game.white, game.black) for game in accounts.awarder.open_games)
    # Others may yet reach a plus score, but that takes nothing from one who has finished on it.
    theirs = {prize for prize, *_ in accounts.awarder.plus_scores if not playing}
    # A playoff leaves pooled prizes with the same players, whatever it does to the bonus.
    pooled = not accounts.awarder.open_games and accounts.awarder.allocators[0].ties == "pool"
    if pooled or all(x in theirs or prizes[x].status == "clinched" for x in account.prizes):
        return fields | shown | {"limit_note": None}
    return shown | {"summary": "The amount is certain; the prize it comes from is not yet"}
