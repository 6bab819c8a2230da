"""What a report says about how far the section has come, and what the director has ruled."""

from collections.abc import Collection, Iterator

from clinch.awards import Awarder
from clinch.report.model import Message
from clinch.report.words import Words, listed, money
from clinch.section import CashRuling, Prize, PrizeRuling, Section
from clinch.section.progress import Progress

INEXACT = Message.public(
    "inexact",
    "Not every outcome could be worked through in time. What is shown as clinched is certain, "
    "but ranges may be too wide and more may be clinched than is shown.",
)


def progress_messages(section: Section, progress: Progress, *, live: bool) -> Iterator[Message]:
    last = section.latest_round
    if section.rounds is None and last and all(bye.round <= last for bye in section.byes):
        text = f"The number of rounds is not stated, so round {last} is taken as the last."
        if live:
            text = f"The director has yet to confirm whether round {last} is the last."
        yield Message.public("rounds_assumed", text)
    if progress.unpaired:
        names = listed([player.name for player in progress.unpaired])
        text = f"Round {last} is not fully paired: there is no game or bye for {names}."
        yield Message.public("not_paired", text, [player.id for player in progress.unpaired])
    earlier = [game for game in section.open_games if game.round < last]
    if earlier and section.system != "round_robin" and section.rounds in (None, last):
        name = {player.id: player.name for player in section.players}
        games = [f"{name[g.white]} v {name[g.black]} (round {g.round})" for g in earlier]
        yield Message.note("earlier_game_open", f"There is no result yet for {listed(games)}.")


def what_if_message(section: Section, boards: Collection[int]) -> Message:
    """Carried by every view and export, so that a supposed report cannot pass for a real one."""
    name = {player.id: player.name for player in section.players}
    last = section.latest_round
    supposed = [
        f"{name[game.white]} {game.result} {name[game.black]}"
        for game in section.games
        if game.round == last and game.board in boards
    ]
    return Message.public(
        "what_if", f"WHAT IF - not a real report: it supposes {listed(supposed)}."
    )


def ruling_messages(section: Section, words: Words) -> Iterator[Message]:
    for ruling in section.rulings:
        if isinstance(ruling, CashRuling):
            players, name, amount = [ruling.player], words.name[ruling.player], money(ruling.amount)
            assigned = ruling.kind == "assign_cash"
            what = f"{amount} is assigned to {name}" if assigned else f"{name} is awarded {amount}"
        elif isinstance(ruling, PrizeRuling):
            players = [] if ruling.player is None else [ruling.player]
            prize = Prize(ruling.list, ruling.rank, "trophy")
            what = words.label(prize) if words.lists[ruling.list].special else words.worth(prize)
            what += f" goes to {words.names(players) or 'nobody'}"
        else:
            players = list(ruling.players)
            what = f"a {ruling.kind.replace('_', ' ')} put "
            what += " ahead of ".join(words.name[player] for player in players)
        yield Message.public("ruling", f"RULING - {what}. Reason: {ruling.reason}", players)


def tiebreak_gaps(awarder: Awarder) -> Iterator[Message]:
    """For a section in which tiebreaks count: what they have had to do without."""
    section = awarder.section
    if section.tiebreaks and not awarder.crosstable.is_whole:
        lacking = "the games of every round"
    elif "most_blacks" in section.tiebreaks and not all(game.colours for game in section.games):
        lacking = "the colours of every game"
    else:
        return
    yield Message.public(
        "tiebreaks_incomplete",
        f"CHECK TIEBREAKS - they need {lacking}, which this section does not have. "
        "Awards that turn on tiebreaks may be wrong.",
    )
