"""Simulated contests, and what plain enumeration makes of them, with no use of the engine."""

import math
import random
from fractions import Fraction
from itertools import product

from clinch.section.results import ODD_RESULTS, ORDINARY_RESULTS
from clinch.standings.crosstable import Crosstable
from clinch.standings.tiebreaks import METHODS
from clinch.tournament import Contest
from tests.outcomes.events import scholastic
from tests.outcomes.last_rounds import any_last_round, ending, with_rules
from tests.rules.random_sections import random_cash

TIEBREAKS = ["modified_median", "solkoff", "sonneborn_berger", "cumulative", "opposition_rating"]


def in_schools(section, schools, rng):
    """Some schools are much larger than others."""
    weights = [rng.random() + 0.3 for _ in range(schools)]
    drawn = rng.choices(range(schools), weights, k=len(section.players))
    pairs = zip(section.players, drawn, strict=True)
    return section.changed(players=[p.changed(teams={"school": f"School {n}"}) for p, n in pairs])


def schools(seed, sections=1, players=300, teams=60, **prizes):
    """Whole last rounds, and a contest across them."""
    rng = random.Random(seed)
    made = [
        in_schools(scholastic(seed + n, players), teams, rng).changed(name=f"Section {n}")
        for n in range(sections)
    ]
    return Contest.parse({"name": "Schools", "by": "school", "best": 4, "least": 2, **prizes}), made


def random_contest(seed, most_open=4):
    rng = random.Random(f"{seed} contest")
    count, teams, sections = rng.choice([1, 1, 2]), rng.randint(2, 7), []
    for n in range(count):
        section = with_rules(
            any_last_round(seed + 1000 * n, most_open // count), clinch_limit="all"
        )
        players = [each.changed(score=0) for each in section.players]
        games = [each.changed(postponed=True) for each in section.games]
        section = section.changed(
            name=f"Section {n}", players=players, games=games, fully_paired=True
        )
        sections.append(in_schools(section, teams, rng))
    contest = {
        "name": "Schools",
        "by": "school",
        "best": rng.randint(1, 4),
        "least": rng.randint(1, 2),
    }
    contest["cash"] = random_cash(rng, 3) if rng.random() < 0.8 else []
    contest["trophies"] = [f"Cup {n}" for n in range(1, rng.randint(1, 4))]
    contest["tiebreaks"] = rng.sample(TIEBREAKS, rng.randint(0, 3))
    if rng.random() < 0.3:
        contest["coin_toss"] = [f"School {n}" for n in rng.sample(range(teams), 2)]
    return Contest.parse(contest), sections


def literal_awards(contest, sections):
    """Each team's score, place if every tie goes its way and if none does, cents and trophy."""
    members = {}
    for section in sections:
        table, scores = Crosstable(section), section.scores()
        for player in section.as_awarded().players:
            if not player.ineligible and player.replaced_by is None:
                score = scores[player.id] if player.prize_score is None else 2 * player.prize_score
                values = [METHODS[x].value(table, player.id, bool) for x in contest.tiebreaks]
                members.setdefault(player.teams["school"], []).append((int(score), *values))
    totals = {
        name: [sum(column) for column in zip(*sorted(each)[-contest.best :], strict=True)]
        for name, each in members.items()
        if len(each) >= contest.least
    }
    order = sorted(sorted(totals), key=totals.get, reverse=True)
    tossed = [name for name in contest.coin_toss if name in totals]
    if len(tossed) == 2 and totals[tossed[0]] == totals[tossed[1]]:
        for turn, name in zip(sorted(map(order.index, tossed)), tossed, strict=True):
            order[turn] = name
    cash, awards = sorted(contest.cash, reverse=True), {}
    for turn, name in enumerate(order):
        above = sum(each[0] > totals[name][0] for each in totals.values())
        last = sum(each[0] >= totals[name][0] for each in totals.values())
        cents = math.ceil(Fraction(sum(cash[above:last])) * 100 / (last - above))
        awards[name] = totals[name][0], above + 1, last, cents, contest.trophies[turn : turn + 1]
    return awards


def every_outcome(contest, sections, results=ORDINARY_RESULTS):
    endings = [
        [ending(x, x.open_games, each) for each in product(results, repeat=len(x.open_games))]
        for x in sections
    ]
    return [literal_awards(contest, ended) for ended in product(*endings)]


def check_contest(report, every, *, exact):
    """Every line holds in every outcome; with `exact`, it is also all that they show."""
    assert {line.name for line in report.players} == set(every[0])
    for line in report.players:
        scores, bests, worsts, cents, cups = zip(*(each[line.name] for each in every), strict=True)
        team, won = line.team, {cup for each in cups for cup in each}
        said = [2 * team.min_score, team.best_place, 100 * line.min_cash]
        said += [-2 * team.max_score, -team.worst_place, -100 * line.max_cash]
        found = [min(scores), min(bests), min(cents), -max(scores), -max(worsts), -max(cents)]
        certain = cups[0] if len(set(cups)) == 1 else ()
        assert all(x <= y for x, y in zip(said, found, strict=True))
        assert won <= {*line.trophies, *line.possible_trophies}
        assert line.trophies in ((), certain)
        assert all(cups) or not line.sure_of_a_trophy
        if exact:
            assert (said, line.trophies, line.sure_of_a_trophy) == (found, certain, all(cups))
            assert won == {*line.trophies, *line.possible_trophies}


def check_safe(report, contest, sections):
    every = every_outcome(contest, sections, ORDINARY_RESULTS + ODD_RESULTS)
    for line in report.players:
        least = min(each[line.name][3] for each in every)
        assert 100 * line.safe_cash == least or (
            100 * line.safe_cash < least and not report.safe_exact
        )
        assert all(set(line.safe_trophies) <= set(each[line.name][4]) for each in every)
