"""Holds a forecast to what the ordinary award code does, outcome by outcome."""

from clinch.awards import Awarder
from clinch.outcomes.enumeration import holding, outcomes
from clinch.outcomes.prospects import Prospects
from clinch.section.results import FORFEITS, ODD_RESULTS, ORDINARY_RESULTS

NOTHING = Prospects(0, 0, 0)
OWN_RESULT = {2: "win", 1: "draw", 0: "loss"}


def span(figures):
    figures = list(figures)
    return min(figures), max(figures)


def own_results(awarder, outcome):
    return {
        player: OWN_RESULT[halves]
        for game, result in zip(awarder.open_games, outcome, strict=True)
        for player, halves in zip((game.white, game.black), result.halves, strict=True)
    }


def check_outcome(ahead, awarder, outcome, awards):
    """Nothing that the forecast says is contradicted by this outcome."""
    ordinary = set(outcome) <= set(ORDINARY_RESULTS)
    played = set(outcome).isdisjoint(FORFEITS)
    trophies, own = awards.trophies(), own_results(awarder, outcome)
    result_on = {game.board: x for game, x in zip(awarder.open_games, outcome, strict=True)}
    for player in {*ahead.players, *awards.cash, *trophies}:
        said = ahead.players.get(player, NOTHING)
        cash, held = awards.cash.get(player, 0), set(trophies.get(player, ()))
        assert said.safe_trophies <= held
        assert said.safe <= cash or not played
        if not ordinary:
            continue
        assert said.least <= cash <= said.most
        assert said.certain_trophies <= held <= said.possible_trophies
        assert held or not said.sure_of_a_trophy
        if player in own:
            least, most = said.by_result[own[player]]
            assert least <= cash <= most
            least, most = said.trophy_by_result.get(own[player], (0, 0))
            assert least <= bool(held) <= most
        for board, spans in said.by_board.items():
            least, most = spans[ORDINARY_RESULTS.index(result_on[board])]
            assert least <= cash <= most
    for prize, said in ahead.prizes.items() if ordinary else ():
        takers = set(awards.takers.get(prize, ()))
        assert takers == said.contenders if said.status == "clinched" else takers <= said.contenders


def boards_changing(awarder, figures):
    """The boards whose result alone can change a figure, given for each outcome."""
    return {
        game.board
        for index, game in enumerate(awarder.open_games)
        for outcome, figure in figures.items()
        if figure != figures[(*outcome[:index], ORDINARY_RESULTS[0], *outcome[index + 1 :])]
    }


def check_sound(ahead, section):
    """True of any forecast, however little time it had. Returns the awards of every outcome."""
    awarder = Awarder(section)
    every = dict(outcomes(awarder, ORDINARY_RESULTS))
    assert list(ahead.prizes) == awarder.prizes
    for outcome, awards in every.items():
        check_outcome(ahead, awarder, outcome, awards)
    for prize, said in ahead.prizes.items():
        holdings = {outcome: holding(awards, prize) for outcome, awards in every.items()}
        assert boards_changing(awarder, holdings) <= said.boards
    for player, said in ahead.players.items():
        winnings = {
            o: (a.cash.get(player), set(a.trophies().get(player, ()))) for o, a in every.items()
        }
        assert boards_changing(awarder, winnings) <= said.boards
    return every


def check_exact(ahead, section):
    """The forecast is what plain enumeration finds."""
    every = check_sound(ahead, section)
    assert ahead.exact
    awarder = Awarder(section)
    for prize, said in ahead.prizes.items():
        holdings = {holding(awards, prize) for awards in every.values()}
        status = "pending" if len(holdings) > 1 else "clinched" if any(holdings) else "unawarded"
        assert said.status == status
        assert said.contenders == {player for each in holdings for player, _ in each}
    own = {outcome: own_results(awarder, outcome) for outcome in every}
    for player, said in ahead.players.items():
        cash = {outcome: awards.cash.get(player, 0) for outcome, awards in every.items()}
        held = {o: frozenset(awards.trophies().get(player, ())) for o, awards in every.items()}
        assert (said.least, said.most) == span(cash.values())
        assert said.certain_trophies == frozenset.intersection(*held.values())
        assert said.possible_trophies == frozenset.union(*held.values())
        assert said.sure_of_a_trophy == all(held.values())
        for result, cents in said.by_result.items():
            assert cents == span(cash[o] for o in every if own[o][player] == result)
        for result, count in said.trophy_by_result.items():
            assert count == span(bool(held[o]) for o in every if own[o][player] == result)
        for index, game in enumerate(awarder.open_games):
            for result, cents in zip(
                ORDINARY_RESULTS, said.by_board.get(game.board, ()), strict=False
            ):
                assert cents == span(cash[o] for o in every if o[index] == result)


def check_safe(ahead, section, *, exact):
    """Safe cash, and safe trophies where there are few enough games to try forfeits too."""
    awarder = Awarder(section)
    forfeits = FORFEITS if awarder.shelves and len(awarder.open_games) <= 3 else ()
    every = dict(outcomes(awarder, ORDINARY_RESULTS + ODD_RESULTS + forfeits))
    for outcome, awards in every.items():
        check_outcome(ahead, awarder, outcome, awards)
    whole = not awarder.tiebreaks_lack
    played = [awards for outcome, awards in every.items() if set(outcome).isdisjoint(FORFEITS)]
    for player, said in ahead.players.items() if exact else ():
        assert said.safe == min(awards.cash.get(player, 0) for awards in played)
        for prize in said.certain_trophies - said.safe_trophies if forfeits and whole else ():
            assert any(awards.takers.get(prize) != [player] for awards in every.values())
