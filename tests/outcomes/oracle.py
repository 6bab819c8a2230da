"""Holds a forecast to what the award code does, outcome by outcome."""

from collections import defaultdict
from functools import lru_cache

from clinch import Budget
from clinch.awards import Awarder
from clinch.outcomes import forecast
from clinch.outcomes.prospects import NO_PROSPECTS
from clinch.section.results import FORFEITS, ODD_RESULTS, ORDINARY_RESULTS
from tests.outcomes.enumeration import holding, outcomes, remembering

AMPLE = Budget(seconds=120)


def forecast_of(section, budget=AMPLE, proof=None, task="everything"):
    awarder = Awarder(section)
    return forecast(awarder, budget, proof and proof.carried_to(awarder), task)


@lru_cache(maxsize=4)
def enumerated(section, results=ORDINARY_RESULTS):
    awarder = _awarder(section)
    return awarder, dict(outcomes(awarder, results))


_awarder = lru_cache(maxsize=2)(remembering)


def span(figures):
    figures = list(figures)
    return min(figures), max(figures)


def own_points(awarder, outcome):
    points = defaultdict(int)
    for game, result in zip(awarder.open_games, outcome, strict=False):
        white, black = result.halves
        points[game.white] += white
        points[game.black] += black
    return points


def check_outcome(ahead, awarder, outcome, awards):
    """Nothing that the forecast says is contradicted by this outcome."""
    ordinary = set(outcome[:-1]) <= set(ORDINARY_RESULTS)
    played = set(outcome).isdisjoint(FORFEITS)
    trophies, own = awards.trophies(), own_points(awarder, outcome)
    for player in {*ahead.players, *awards.cash, *trophies}:
        said = ahead.players.get(player, NO_PROSPECTS)
        cash, held = awards.cash.get(player, 0), set(trophies.get(player, ()))
        assert said.safe_trophies <= held
        assert said.safe <= cash or not played
        if not ordinary:
            continue
        assert said.least <= cash <= said.most
        assert said.certain_trophies <= held <= said.possible_trophies
        assert held or not said.sure_of_a_trophy
        assert held - awarder.stacking_awards or not said.sure_beside_stacking
        if player in own:
            least, most = said.by_points[own[player]]
            assert least <= cash <= most
            least, most = said.trophy_by_points.get(own[player], (0, 0))
            assert least <= bool(held) <= most
        for game, spans in said.by_game.items():
            least, most = spans[ORDINARY_RESULTS.index(outcome[game])]
            assert least <= cash <= most
    for prize, said in ahead.prizes.items() if ordinary else ():
        takers = set(awards.takers.get(prize, ()))
        assert not said.needed or said.needed.least <= len(takers) <= said.needed.most
        assert takers == said.contenders if said.status == "clinched" else takers <= said.contenders


def games_changing(awarder, figures):
    """The games whose result alone can change a figure, given for each outcome."""
    changing = 0
    for index in range(len(awarder.open_games) + 1):
        seen = {}
        for outcome, figure in figures.items():
            # Beside a game, the playoff is taken to leave the order of the tiebreaks.
            if index == len(outcome) - 1 or list(outcome[-1]) == sorted(outcome[-1]):
                others = outcome[:index] + outcome[index + 1 : -1]
                changing |= (seen.setdefault(others, figure) != figure) << index
    return changing


def check_sound(ahead, section):
    """True of any forecast, however little time it had."""
    awarder, every = enumerated(section)
    assert list(ahead.prizes) == awarder.prizes
    for outcome, awards in every.items():
        check_outcome(ahead, awarder, outcome, awards)
    for prize, said in ahead.prizes.items():
        holdings = {outcome: holding(awards, prize) for outcome, awards in every.items()}
        assert not games_changing(awarder, holdings) & ~said.games
    held = {outcome: awards.trophies() for outcome, awards in every.items()}
    for player, said in ahead.players.items():
        winnings = {o: (a.cash.get(player), set(held[o].get(player, ()))) for o, a in every.items()}
        assert not games_changing(awarder, winnings) & ~said.games


def check_exact(ahead, section):
    """The forecast is what plain enumeration finds."""
    check_sound(ahead, section)
    assert ahead.exact
    awarder, every = enumerated(section)
    for prize, said in ahead.prizes.items():
        holdings = {holding(awards, prize) for awards in every.values()}
        status = "pending" if len(holdings) > 1 else "clinched" if any(holdings) else "unawarded"
        assert said.status == status
        assert not said.needed or said.needed == span(map(len, holdings))
        assert said.contenders == {player for each in holdings for player, _ in each}
    own = {outcome: own_points(awarder, outcome) for outcome in every}
    trophies = {outcome: awards.trophies() for outcome, awards in every.items()}
    for player, said in ahead.players.items():
        cash = {outcome: awards.cash.get(player, 0) for outcome, awards in every.items()}
        held = {o: frozenset(trophies[o].get(player, ())) for o in every}
        assert (said.least, said.most) == span(cash.values())
        assert said.certain_trophies == frozenset.intersection(*held.values())
        assert said.possible_trophies == frozenset.union(*held.values())
        assert said.sure_of_a_trophy == all(held.values())
        for points, cents in said.by_points.items():
            assert cents == span(cash[o] for o in every if own[o][player] == points)
        for points, count in said.trophy_by_points.items():
            assert count == span(bool(held[o]) for o in every if own[o][player] == points)
        for game, spans in said.by_game.items():
            for result, cents in zip(ORDINARY_RESULTS, spans, strict=True):
                assert cents == span(cash[o] for o in every if o[game] == result)


def check_safe(ahead, section, *, exact):
    """Safe cash, and safe trophies where there are few enough games to try forfeits too.

    Whatever is called exact must be so. With `exact`, everything must be.
    """
    awarder = _awarder(section)
    forfeits = FORFEITS if awarder.trophy_groups and len(awarder.open_games) <= 3 else ()
    _, every = enumerated(section, ORDINARY_RESULTS + ODD_RESULTS + forfeits)
    for outcome, awards in every.items():
        check_outcome(ahead, awarder, outcome, awards)
    assert ahead.safe_exact or not exact or (awarder.cash_by_tiebreak and awarder.tiebreaks_lack)
    whole = exact and forfeits and not awarder.tiebreaks_lack
    played = [awards for outcome, awards in every.items() if set(outcome).isdisjoint(FORFEITS)]
    for player, said in ahead.players.items():
        if ahead.safe_exact or said.safe_exact:
            assert said.safe == min(awards.cash.get(player, 0) for awards in played)
        for prize in said.certain_trophies - said.safe_trophies if whole else ():
            assert any(awards.takers.get(prize) != [player] for awards in every.values())


def check_no_wider(before, after):
    """A later forecast takes back nothing that an earlier one said."""
    for player in before.players.keys() | after.players.keys():
        was, now = (each.players.get(player, NO_PROSPECTS) for each in (before, after))
        assert was.least <= now.least <= now.most <= was.most
        assert was.safe <= now.safe <= now.least
        assert was.certain_trophies <= now.certain_trophies <= now.possible_trophies
        assert was.possible_trophies >= now.possible_trophies
        assert was.safe_trophies <= now.safe_trophies
        assert was.sure_of_a_trophy <= now.sure_of_a_trophy
    for prize, was in before.prizes.items():
        assert was.contenders >= after.prizes[prize].contenders
        assert was.status == "pending" or was == after.prizes[prize]
