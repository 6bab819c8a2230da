"""A contest as a section whose players are teams, so that the one award code serves both."""

from collections.abc import Sequence
from itertools import accumulate, count, pairwise

from clinch.arrays import PerOutcome, highest, lowest, total, where
from clinch.awards import Awarder
from clinch.section import Game, Player, PrizeList, Result, Rules, Section, Tiebreak, TieRuling
from clinch.section.progress import Stage
from clinch.section.values import from_halves
from clinch.standings.crosstable import Results
from clinch.standings.method import StillLevel
from clinch.standings.order import Figures, Standings, from_zero, then_by
from clinch.tournament.model import Contest
from clinch.tournament.teams import Team, team_id, teams_of, why_not_competing


class TeamAwarder(Awarder):
    """Its open games are those of all its sections, one section after another."""

    entrant = "team"

    def __init__(self, contest: Contest, sections: Sequence[Section], currency: str | None) -> None:
        self.contest = contest
        self.parts = [Awarder(_for_teams(each.with_boards(), contest)) for each in sections]
        """For the scores and crosstable of each section."""
        entered = teams_of(contest, [part.section for part in self.parts])
        reasons = [(team, why_not_competing(contest, team)) for team in entered]
        self.not_competing = [(team, why) for team, why in reasons if why]
        self.teams = {team.id: team for team, why in reasons if not why}
        self.first_game = [*accumulate((len(x.open_games) for x in self.parts), initial=0)]
        super().__init__(self._as_a_section(currency))
        self.in_play = self._games_in_play()
        self.open_games = self.in_play.games
        odds = [part.odds for part in self.parts]
        self.odds = None if None in odds else [game for each in odds for game in each or ()]

    def _as_a_section(self, currency: str | None) -> Section:
        contest, players = self.contest, []
        for number, team in enumerate(self.teams.values(), 1):
            scores = sorted(self.parts[index].scores[player.id] for index, player in team.members)
            score = from_halves(sum(scores[-contest.best :]))
            # Unchecked, as a team can have more points than any player.
            players.append(
                Player.model_construct(
                    id=team.id, name=team.name, score=score, pairing_number=number
                )
            )
        tossed = tuple(dict.fromkeys(x for x in map(team_id, contest.coin_toss) if x in self.teams))
        toss = TieRuling.model_construct(kind="coin_toss", players=tossed, reason="as recorded")
        return Section.model_construct(
            name=contest.name,
            currency=currency,
            fully_paired=True,
            players=tuple(players),
            prizes=(PrizeList(name=contest.name, cash=contest.cash, trophies=contest.trophies),),
            rules=Rules(tiebreaks=contest.tiebreaks),
            rulings=(toss,) if len(tossed) > 1 else (),
        )

    def _games_in_play(self) -> Section:
        """The open games and their players, under ids that are no team's. Several sections' board
        numbers would be confused, so their games go by their players, as postponed ones do."""
        ids, players = count(-2, -1), dict[tuple[int, int], Player]()
        games: list[Game] = []
        for index, part in enumerate(self.parts):
            rows, latest = {x.id: x for x in part.section.players}, part.section.latest_round
            for game in part.open_games:
                seats: dict[str, object] = {}
                for side, player in (("white", game.white), ("black", game.black)):
                    row = rows[player].model_copy(update={"id": next(ids)})
                    seats[side] = players.setdefault((index, player), row).id
                if game.round != latest:
                    seats["board_assigned"] = True
                if len(self.parts) > 1:
                    seats |= {"board": len(games) + 1, "board_assigned": True}
                games.append(game.model_copy(update=seats))
        most = max((part.section.games_per_round for part in self.parts), default=1)
        return Section.model_construct(
            players=tuple(players.values()), games=tuple(games), games_per_round=most
        )

    @property
    def stage(self) -> Stage:
        """Never `last_round`, in which each score hangs on one pairing: a team’s does not."""
        return "finished" if all(x.stage == "finished" for x in self.parts) else "in_progress"

    @property
    def tiebreaks_lack(self) -> str | None:
        return next(filter(None, (part.tiebreaks_lack for part in self.parts)), None)

    def standings(
        self, results: Sequence[Result | Results] = (), playoff: Sequence[PerOutcome] = ()
    ) -> "TeamStandings":
        runs = (results[first:end] for first, end in pairwise(self.first_game))
        return TeamStandings(
            self, [x.standings(run) for x, run in zip(self.parts, runs, strict=True)]
        )


def _for_teams(section: Section, contest: Contest) -> Section:
    """Without what only decides the players' own prizes."""
    section = section.as_awarded()
    players = (
        p if p.limit is None else p.model_copy(update={"limit": None}) for p in section.players
    )
    rules = Rules(
        include_withdrawn=True, tiebreaks=contest.tiebreaks, chances=section.rules.chances
    )
    return section.model_copy(
        update={"players": tuple(players), "prizes": (), "rulings": (), "rules": rules}
    )


class TeamStandings(Standings):
    """A team's score and each of its tiebreaks are summed over its counting players."""

    def __init__(self, awarder: TeamAwarder, sections: Sequence[Standings]) -> None:
        self._awarder, self._sections = awarder, sections
        self._values: dict[tuple[str, int, int], PerOutcome] = {}
        self._counting: dict[int, Figures] = {}
        scores = {}
        for team in awarder.teams.values():
            own = self._scores(team)
            counts = self._best(then_by(from_zero(own), {index: -index for index in own}))
            scores[team.id] = total([where(each, own[index], 0) for index, each in counts.items()])
        super().__init__(awarder.section, awarder.players, scores, lambda: awarder.crosstable)

    def counting(self, team_id: int) -> Figures:
        """Whether each member counts, by their index. Of those level, the best on tiebreak do."""
        if team_id not in self._counting:
            team = self._awarder.teams[team_id]
            keys = from_zero(self._scores(team))
            if len(keys) > self._awarder.contest.best:
                for name in self._awarder.contest.tiebreaks:
                    keys = then_by(
                        keys, {index: self._of_member(name, team, index) for index in keys}
                    )
            self._counting[team_id] = self._best(then_by(keys, {index: -index for index in keys}))
        return self._counting[team_id]

    def tiebreak(self, name: Tiebreak, player: int, level: StillLevel) -> PerOutcome:
        team, counting = self._awarder.teams[player], self.counting(player).items()
        return total(
            [where(each, self._of_member(name, team, index), 0) for index, each in counting]
        )

    def _of_member(self, name: Tiebreak, team: Team, index: int) -> PerOutcome:
        if (name, team.id, index) not in self._values:
            section, player = team.members[index]
            self._values[name, team.id, index] = self._sections[section].tiebreak(
                name, player.id, bool
            )
        return self._values[name, team.id, index]

    def _scores(self, team: Team) -> Figures:
        """Of the members who may count, by their index."""
        scores = [self._sections[section].scores[player.id] for section, player in team.members]
        floor = sorted(map(lowest, scores))[-self._awarder.contest.best :][0]
        return {index: score for index, score in enumerate(scores) if highest(score) >= floor}

    def _best(self, keys: Figures) -> Figures:
        best = self._awarder.contest.best
        if len(keys) <= best:
            return dict.fromkeys(keys, True)
        return {
            n: total([other > key for other in keys.values()]) < best for n, key in keys.items()
        }
