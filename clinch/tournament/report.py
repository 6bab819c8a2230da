"""A contest's report, which is a section's with teams for players; and a whole tournament's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from clinch.outcomes import Budget, Task
from clinch.outcomes.budget import USUAL_BUDGET
from clinch.outcomes.prospects import Prospects
from clinch.report import Message, PlayerLine, PrizeLine, Report, banners, prize_report
from clinch.report.build import Reported, with_estimates
from clinch.report.draft import Draft
from clinch.report.model import ContestFacts, NotCompeting, TeamFacts, TeamGame, TeamMember
from clinch.report.needs import Needs
from clinch.report.section_messages import results_missing
from clinch.report.words import counted, listed, ordinal, points
from clinch.section import Result, Section
from clinch.section.progress import progress
from clinch.section.values import from_cents, from_halves, to_cents
from clinch.tournament.awarder import TeamAwarder
from clinch.tournament.forecast import TeamRange, contest_forecast
from clinch.tournament.model import Contest, Tournament, event_terms
from clinch.tournament.teams import Team


class TournamentReport(NamedTuple):
    sections: tuple[Report, ...]
    contests: tuple[Report, ...]

    def to_json(self) -> list[dict[str, Any]]:
        """Each section's report, and then each contest's."""
        return [*(each.to_json() for each in self.sections), *map(contest_json, self.contests)]


def tournament_report(
    tournament: Tournament, *, live: bool = False, budget: Budget = USUAL_BUDGET
) -> TournamentReport:
    """As `prize_report`, for every section and contest. Each of them has the whole budget."""
    terms, currency = event_terms(tournament.based_on, tournament.sections), tournament.currency
    sections = (each.under(terms, currency) for each in tournament.sections)
    contests = (
        contest_report(x, tournament.sections_of(x), live=live, budget=budget, currency=currency)
        for x in tournament.contests
    )
    return TournamentReport(
        tuple(prize_report(each, live=live, budget=budget) for each in sections),
        tuple(each.report for each in contests),
    )


def contest_report(
    contest: Contest,
    sections: Sequence[Section],
    *,
    live: bool = False,
    budget: Budget = USUAL_BUDGET,
    currency: str | None = None,
    task: Task = "everything",
) -> Reported:
    """`sections` are those whose players count. Clinch detection starts once it has in them all."""
    # A section that was set up and never used holds nothing up.
    sections = [each for each in sections if each.players]
    draft = _ContestDraft(TeamAwarder(contest, sections, currency))
    stages = [(each, progress(each, live=live)) for each in sections]
    if doubted := [each.name for each, stage in stages if stage.too_high]:
        text = f"more points than the rounds can give are recorded in {listed(doubted)}."
        draft.messages.append(Message.public("scores_impossible", f"CHECK SCORES - {text}"))
    if waiting := [each.name for each, stage in stages if stage.stage == "in_progress"]:
        text = f"Nothing is clinched until the last round is under way in {listed(waiting)}."
        draft.messages.append(Message.public("sections_in_progress", text))
    draft.messages += (
        gap.model_copy(
            update={"text": gap.text.replace(" - ", f" - in {each.name}, ", 1), "players": ()}
        )
        for each, stage in stages
        if stage.stage != "in_progress"
        for gap in results_missing(each.as_awarded())
    )
    # As in a section, such a score stops every clinch, but not the director's final awards.
    if waiting or not sections or (doubted and draft.awarder.open_games):
        return Reported(draft.undecided("in_progress", banners.IN_PROGRESS))
    if over := [each for each in sections if each.over_clinch_limit]:
        starts = " or ".join(map(str, sorted({each.rules.clinch_limit for each in over})))
        if len(sections) > 1:
            starts += " in each section" if len(over) > 1 else f" in {over[0].name}"
            left = listed([f"{x.name} ({counted(len(x.open_games), 'game')} left)" for x in over])
            text = f"Clinch detection has yet to start in {left}."
            draft.messages.append(Message.public("section_over_limit", text))
        banner = banners.over_limit(len(draft.awarder.open_games), starts)
        return Reported(draft.undecided("over_limit", banner))
    if not draft.awarder.open_games:
        return Reported(draft.finished(live=live))
    found, draft.ranges, _ = contest_forecast(draft.awarder, budget, task)
    return with_estimates(draft, found, budget, task)


def contest_json(report: Report) -> dict[str, Any]:
    """A contest's report, or a view of it, under the keys that programs know it by."""
    data = report.to_json()
    heading = {"contest": data.pop("name"), **(data.pop("contest", None) or {})}
    if (lines := data.pop("players", None)) is not None:
        data["teams"] = [{**(line.pop("team", None) or {}), **line} for line in lines]
    return heading | data


def _team_games(section: Section) -> Iterator[TeamGame]:
    names = {player.id: player.name for player in section.players}
    for game in section.open_games:
        seat = game.model_dump(include={"round", "board", "board_assigned"})
        yield TeamGame.whole(
            section=section.name, white=names[game.white], black=names[game.black], **seat
        )


class _ContestDraft(Draft):
    awarder: TeamAwarder

    def __init__(self, awarder: TeamAwarder) -> None:
        super().__init__(awarder, ())
        self.ranges: Mapping[int, TeamRange] = {}

    def needs(self) -> Needs:
        parts = (part for part in self.awarder.parts for _ in part.open_games)
        games = zip(self.awarder.open_games, parts, strict=True)
        single = [game.white for game, part in games if part.section.games_per_round == 1]
        return Needs(self.awarder.in_play.under(None, self.section.currency), single)

    def reasons(self, sure: Mapping[int, Prospects]) -> dict[int, str]:
        return {
            team: f"Cannot end below {points(score.least)}, or lower than {ordinal(place.most)}."
            for team, (score, place, _) in self.ranges.items()
            if team in sure
        }

    def marked(self, prizes: Sequence[PrizeLine]) -> list[PrizeLine]:
        """Board numbers mean nothing across sections."""
        if len(self.awarder.parts) > 1:
            return [line.model_copy(update={"boards": ()}) for line in prizes]
        return list(prizes)

    def _report(self, **fields: Any) -> Report:
        """With the facts of the contest and of each team."""
        report, awarder, ranges = super()._report(**fields), self.awarder, self.ranges
        so_far = awarder.standings([Result.BOTH_LOSE] * len(awarder.open_games))
        games = (
            [game for part in awarder.parts for game in _team_games(part.section)] if ranges else []
        )
        lines = []
        for line in report.players:
            team, counting = awarder.teams[line.id], so_far.counting(line.id)
            facts: dict[str, Any] = {}
            if ranges:
                score, place, own = ranges[line.id]
                facts = {
                    "min_score": from_halves(score.least),
                    "max_score": from_halves(score.most),
                }
                facts |= {"best_place": place.least, "worst_place": place.most}
                facts["games"] = [games[game] for game in sorted(own)]
            elif report.state in ("complete", "awaiting_lock"):
                turn = sum(other.score > line.score for other in report.players) + 1
                level = sum(other.score == line.score for other in report.players)
                facts = {"min_score": line.score, "max_score": line.score}
                facts |= {"best_place": turn, "worst_place": turn + level - 1}
            members = self._members(team, counting, line)
            lines.append(
                line.model_copy(update={"team": TeamFacts.whole(members=members, **facts)})
            )
        contest = ContestFacts.whole(
            **awarder.contest.model_dump(include={"by", "best", "least"}),
            sections=[part.section.name for part in awarder.parts],
            not_competing=[
                NotCompeting.whole(
                    id=team.id, name=team.name, why=why, members=self._members(team, {}, None)
                )
                for team, why in awarder.not_competing
            ],
        )
        return report.model_copy(
            update={
                "contest": contest,
                "players": tuple(lines),
                "open_games": (),
                "tied_for_first": (),
            }
        )

    def _members(
        self, team: Team, counting: Mapping[int, bool], line: PlayerLine | None
    ) -> list[TeamMember]:
        """Those who count come first. A pair's two shares add up to its award, to the coin."""
        parts, shares = self.awarder.parts, {}
        if line and line.certain_cash and self.awarder.contest.mixed:
            cents, coin = to_cents(line.certain_cash), self.awarder.fund.least_cents
            half = cents // (2 * coin) * coin
            shares = {0: from_cents(cents - half), 1: from_cents(half)}
        members = [
            TeamMember.whole(
                section=parts[section].section.name,
                id=player.id,
                name=player.name,
                rating=player.rating,
                score=from_halves(parts[section].scores[player.id]),
                counts=counting.get(index, False),
                share=shares.get(index),
            )
            for index, (section, player) in enumerate(team.members)
        ]
        return sorted(members, key=lambda member: (not member.counts, -member.score))
