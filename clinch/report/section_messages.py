"""What a report says about how far the section has come, and what it lacks."""

from collections.abc import Collection, Iterable, Iterator

from clinch.awards import Awarder
from clinch.report.model import Message
from clinch.report.words import Words, listed
from clinch.section import Game, Result, Section
from clinch.section.progress import Progress
from clinch.section.unlisted import overcounted, unlisted_rounds

INEXACT = Message.public(
    "inexact",
    "There are too many outcomes to work through them all. What is shown as clinched is certain, "
    "but ranges may be too wide and more may be clinched than is shown.",
)
_GAME_BY_GAME = frozenset({"kashdan", "WIN", "WON", "BWG"})
"""The tiebreaks that tell a win and a loss from two draws."""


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
    if progress.too_high:
        names = listed([player.name for player in progress.too_high])
        text = (
            f"{names} would have more points than the rounds can give. "
            "Nothing is clinched until that is put right."
        )
        if progress.stage == "finished":
            text = f"more points than the rounds can give are recorded for {names}."
        players = [player.id for player in progress.too_high]
        yield Message.public("scores_impossible", f"CHECK SCORES - {text}", players)
    # A round robin is paired to its end from the start, so there a game is late only once a later
    # round has begun.
    ended = [game.round for game in section.games if game.result]
    current = max(ended, default=0) if section.system == "round_robin" else last
    earlier = [game for game in section.open_games if game.round < current and not game.postponed]
    name = {player.id: player.name for player in section.players}
    if earlier and section.rounds in (None, last):
        games = dict.fromkeys(
            f"{name[g.white]} v. {name[g.black]} (round {g.round})" for g in earlier
        )
        text = f"There is no result yet for {listed(list(games))}, so nothing can be clinched."
        yield Message.public("earlier_game_open", text)
    for old, row in section.reentries().items():
        yield Message.note(
            "reentry",
            f"{name[row]} has two rows with one federation id, which is taken for a re-entry: "
            "only the row with the latest game can win a prize.",
            [old, row],
        )


def results_missing(section: Section) -> Iterator[Message]:
    """Signs that scores are too low, which a contest that counts the section repeats."""
    listed_rounds = {game.round for game in section.games}
    missing = [str(n) for n in range(1, section.latest_round) if n not in listed_rounds]
    if missing and not any(player.score for player in section.players):
        yield Message.public(
            "rounds_missing",
            f"CHECK SCORES - there are no games for round {listed(missing)}, and nobody has a "
            "score carried from them. The awards rest on the other rounds alone.",
        )
    yield from _games_missing(section, listed_rounds)


def history_gaps(awarder: Awarder) -> Iterator[Message]:
    """Rounds that the section does not list, where the awards cannot do without them."""
    section = awarder.section
    yield from results_missing(section)
    yield from _match_scores(awarder)
    excess = overcounted(section)
    if twice := [player for player in section.players if player.id in excess]:
        yield Message.note(
            "points_counted_twice",
            f"CHECK SCORES - the points so far of {listed([player.name for player in twice])} are "
            "more than the rounds without a game or bye can have given, so some may count twice.",
            excess,
        )
    if any(each.upset for each in section.prizes) and not awarder.crosstable.is_whole:
        yield Message.public(
            "upsets_incomplete",
            "CHECK UPSETS - upset prizes need the games of every round, which this section does "
            "not have. They may be wrong.",
        )


def _match_scores(awarder: Awarder) -> Iterator[Message]:
    """A match score is stored as two games, which need not be the two that were played."""
    section = awarder.section
    if section.games_per_round == 1 or all(game.result != Result.DRAW for game in section.games):
        return
    by_game = not _GAME_BY_GAME.isdisjoint(name.partition("/")[0] for name in section.tiebreaks)
    if (awarder.orders_ties and by_game) or any(each.upset == "best" for each in section.prizes):
        yield Message.note(
            "match_scores",
            "A tiebreak or upset prize here counts single games, which a match score does not "
            "tell: 1-1 is stored as two draws, and 1½-½ as a win and then a draw. "
            "Where they went otherwise, correct them game by game.",
        )


def _games_missing(section: Section, listed_rounds: Collection[int]) -> Iterator[Message]:
    """Earlier rounds that leave players out, where no late entry or withdrawal explains it."""
    if section.system == "ladder":
        return
    unlisted, last = unlisted_rounds(section), section.latest_round
    for round_ in sorted(set(listed_rounds) - {last}):
        absent = [player for player in section.players if round_ in unlisted[player.id]]
        # One player alone may have sat out a round robin's round, or have come late.
        alone = len(absent) == 1
        missed = []
        for player in absent:
            rounds = unlisted[player.id]
            left = (player.withdrawn or player.replaced_by is not None) and rounds.issuperset(
                range(round_, last + 1)
            )
            late = rounds.issuperset(range(1, round_))
            carried = player.score and len(listed_rounds) == last
            if not (left or (late and carried) or (alone and (late or section.system != "swiss"))):
                missed.append(player)
        if missed:
            # Two of them may have met, so the public must not think that every result is in.
            yield (Message.public if len(missed) > 1 else Message.note)(
                "game_missing",
                f"CHECK SCORES - round {round_} has no game or bye for "
                f"{listed([player.name for player in missed])}, so a result may be missing. "
                "Those who did not play need a bye of no points.",
                [player.id for player in missed],
            )


def what_if_message(section: Section, games: Iterable[Game]) -> Message:
    """Carried by every view and export, so that a supposed report cannot pass for a real one."""
    name = {player.id: player.name for player in section.players}
    supposed = [f"{name[game.white]} {game.result} {name[game.black]}" for game in games]
    return Message.public("what_if", f"This report supposes {listed(supposed)}.")


def self_check_failed(words: Words, players: Collection[int]) -> Message:
    text = (
        f"A check of clinch detection failed, so nothing is promised to {words.names(players)}. "
        "Pay them only when every game has ended, and please report this."
    )
    return Message.note("self_check_failed", text, players)
