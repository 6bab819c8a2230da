"""What a report says of the director's rulings: only those that still decide something."""

from collections import Counter
from collections.abc import Iterator, Sequence

from clinch.awards import Awarder
from clinch.outcomes.position import Position
from clinch.report.model import Message
from clinch.report.words import Words
from clinch.section import CashRuling, Prize, PrizeRuling, Ruling, TieRuling
from clinch.section.results import ORDINARY_RESULTS
from clinch.section.rulings import named_in
from clinch.standings.final import FinalStandings


def ruling_messages(awarder: Awarder, words: Words) -> Iterator[Message]:
    """A ruling that has lapsed stays in the section, since another correction may revive it."""
    rulings = awarder.section.rulings
    for index, ruling in enumerate(rulings):
        players = named_in(ruling)
        in_force = _still_tied(ruling, awarder) if isinstance(ruling, TieRuling) else players
        if any(_replaces(later, ruling) for later in rulings[index + 1 :]):
            why = "A later ruling has replaced it"
        elif players and not in_force:
            why = "They are not tied"
        else:
            text = f"RULING - {_what(ruling, in_force, awarder, words)}. Reason: {ruling.reason}"
            yield Message.public("ruling", text, in_force)
            continue
        text = f"The {_subject(ruling, words)} no longer applies, and is not announced. {why}."
        yield Message.note("ruling_lapsed", text, players, place=f"rulings[{index}]")


def _replaces(later: Ruling, ruling: Ruling) -> bool:
    if isinstance(later, PrizeRuling) and isinstance(ruling, PrizeRuling):
        return (later.list, later.rank) == (ruling.list, ruling.rank)
    if isinstance(later, TieRuling) and isinstance(ruling, TieRuling):
        return later.kind == ruling.kind and set(later.players) >= set(ruling.players)
    return False


def _still_tied(ruling: TieRuling, awarder: Awarder) -> list[int]:
    """Those of the ruling's players whom it can still part from another, in its order."""
    section = awarder.section
    players = [player for player in ruling.players if player in awarder.players]
    stage = awarder.stage
    if stage == "in_progress":
        return players if len(players) > 1 else []
    if stage == "finished" and ruling.kind == "coin_toss":
        standings = FinalStandings(section, awarder.standings())
        marks = {p: (awarder.scores[p], standings.values(p)) for p in players}
        level = Counter(marks.values())
        return [player for player in players if level[marks[player]] > 1]
    position = Position(awarder, ORDINARY_RESULTS)
    reach = {player: position.reach(player) for player in players}
    reached = Counter(score for scores in reach.values() for score in scores)
    return [player for player in players if any(reached[score] > 1 for score in reach[player])]


def _prize(ruling: PrizeRuling, words: Words) -> str:
    prize = Prize(ruling.list, ruling.rank, "trophy")
    return words.label(prize) if words.lists[ruling.list].special else words.worth(prize)


def _subject(ruling: Ruling, words: Words) -> str:
    names = words.names(named_in(ruling))
    if isinstance(ruling, PrizeRuling):
        return f"ruling that gave {_prize(ruling, words)} to {names or 'nobody'}"
    return f"{ruling.kind.replace('_', ' ')} between {names}"


def _what(ruling: Ruling, players: Sequence[int], awarder: Awarder, words: Words) -> str:
    """Worded so as to stay true however the open games end."""
    if isinstance(ruling, CashRuling):
        name, amount = (
            words.name[ruling.player],
            words.cents(awarder.rounding.payable(ruling.amount)),
        )
        if ruling.kind == "override_cash":
            return f"{name} is awarded {amount}"
        section = awarder.section
        limited = any(p.id in players and section.limit_of(p) is not None for p in section.players)
        return f"{'up to ' * limited}{amount} is assigned to {name}"
    if isinstance(ruling, PrizeRuling):
        return f"{_prize(ruling, words)} goes to {words.names(players) or 'nobody'}"
    order = " ahead of ".join(words.name[player] for player in players)
    if ruling.kind == "coin_toss":
        return f"on equal scores and tiebreaks, a coin toss puts {order}"
    return f"on equal scores, a playoff puts {order}"
