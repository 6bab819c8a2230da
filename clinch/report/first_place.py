"""What a report says of a tie for first: who must play off, or that tiebreaks decided it."""

from collections.abc import Sequence

from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.report.model import Message, PrizeLine
from clinch.report.words import Words
from clinch.section import Section
from clinch.section.results import ORDINARY_RESULTS
from clinch.standings.order import tie_rulings


def playoff_to_come(awarder: Awarder) -> list[int]:
    """With every game in: those who must still play off, the best on tiebreak first."""
    players = awarder.standings().playoff_players() if awarder.section.rules.playoff else []
    return [] if _played_off(awarder.section, players) else players


def playoff_message(words: Words, players: Sequence[int]) -> Message:
    return Message.public("playoff", f"{words.names(players)} play off for first place.", players)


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
