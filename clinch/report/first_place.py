"""What a report says of a tie for first: who must play off, or that tiebreaks decided it."""

from collections.abc import Iterator, Sequence

from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.outcomes.prospects import NO_PROSPECTS, Forecast
from clinch.report.model import Message, PrizeLine
from clinch.report.words import Words
from clinch.section import Section
from clinch.section.results import ORDINARY_RESULTS
from clinch.standings.final import FinalStandings
from clinch.standings.order import tie_rulings


def playoff_to_come(awarder: Awarder) -> list[int]:
    """With every game in: those who must still play off, the best on tiebreak first."""
    players = awarder.standings().playoff_players() if awarder.section.rules.playoff else []
    return [] if _played_off(awarder.section, players) else players


def playoff_messages(
    awarder: Awarder, words: Words, ahead: Forecast, players: Sequence[int]
) -> Iterator[Message]:
    text = f"{words.names(players)} play off for first place."
    # Where the playoff moves any cash, their prizes are listed as pending, as if all were at stake.
    cash = [ahead.players.get(player, NO_PROSPECTS) for player in players]
    if (sure := min(x.least for x in cash)) and any(x.least != x.most for x in cash):
        text += f" Whoever wins, each gets at least {words.cents(sure)}."
    yield Message.public("playoff", text, players)

    standings, last = FinalStandings(awarder.section, awarder.standings()), players[-1]
    tied = standings.order(standings.scores[last])
    level = [player for player in tied if standings.values(player) == standings.values(last)]
    if left_out := [p for p in level if p not in players and not standings.ruling_between(last, p)]:
        yield Message.note(
            "trophy_tie",
            f"No tiebreak puts {words.name[last]} in the playoff rather than "
            f"{words.names(left_out)}. Record a coin toss, or a playoff between them all.",
            level,
        )


def on_tiebreak(awarder: Awarder, lines: Sequence[PrizeLine]) -> list[PrizeLine]:
    """Marks each trophy that its winner has, or may have, by tiebreak from a rival for first."""
    position = Position(awarder, ORDINARY_RESULTS)
    leaders = position.leaders
    eligible = {
        name: each
        for x in awarder.trophy_groups
        if not x.upset
        for name, each in x.eligible.items()
    }
    earlier: set[int] = set()
    marked = []
    for line in lines:
        ruled = (line.list, line.rank, line.kind) in awarder.given
        if line.trophy and not (line.by_score or ruled) and line.winners and line.list in eligible:
            (winner,) = line.winners
            rivals = [
                rival
                for rival in leaders
                if rival in eligible[line.list]
                and rival != winner
                and rival not in earlier
                and position.reach(rival)[-1] >= position.reach(winner)[0]
            ]
            earlier.add(winner)
            played = any(_played_off(awarder.section, [winner, x]) for x in leaders - {winner})
            if rivals and winner in leaders and not played:
                line = line.model_copy(update={"on_tiebreak": True})
        marked.append(line)
    return marked


def _played_off(section: Section, players: Sequence[int]) -> bool:
    return any(set(players) <= set(each.players) for each in tie_rulings(section, ["playoff"]))
