"""What to ask the director about a winner before they are paid, even while games are open."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from clinch.report.model import Message, PlayerLine, PrizeLine
from clinch.report.words import Words, listed
from clinch.section import Prize, Section


def winner_messages(
    section: Section, words: Words, players: Sequence[PlayerLine], prizes: Sequence[PrizeLine]
) -> Iterator[Message]:
    yield from _no_shows(section, players)
    yield from _doubled_trophies(words, prizes)


def _no_shows(section: Section, players: Sequence[PlayerLine]) -> Iterator[Message]:
    """A forfeit does not say whether its loser has left, and one who has left wins nothing."""
    if section.rules.include_withdrawn:
        return
    last = section.latest_round
    absent = {
        player
        for game in section.games
        if game.round == last and game.result is not None and not game.result.played
        for player, halves in zip((game.white, game.black), game.result.halves, strict=True)
        if not halves
    }
    latest = _last_taken_part(section)
    listed_rounds = {game.round for game in section.games}
    for line in players:
        in_the_prizes = line.max_cash or line.trophies or line.possible_trophies
        stopped = latest[line.id] < last - 1 and last - 1 in listed_rounds
        if (stopped or line.id in absent) and in_the_prizes and not line.withdrawn:
            what = "forfeited the last round"
            if stopped:
                what = (
                    f"has not played since round {latest[line.id]}"
                    if latest[line.id]
                    else "has no game"
                )
            text = (
                f"{line.name} {what}, and still counts for the prizes. "
                "Did they withdraw? A player who has withdrawn wins no prize."
            )
            yield Message.note("no_show", text, [line.id])


def _last_taken_part(section: Section) -> defaultdict[int, int]:
    """The latest round in which each player sat at a board, or got a point or a half without."""
    rounds = [(bye.round, bye.player) for bye in section.byes if bye.points]
    for game in section.games:
        result = game.result
        scored = (1, 1) if result is None or result.played else result.halves
        rounds += [
            (game.round, p) for p, x in zip((game.white, game.black), scored, strict=True) if x
        ]
    return defaultdict(int, {player: round_ for round_, player in sorted(rounds)})


def _doubled_trophies(words: Words, prizes: Sequence[PrizeLine]) -> Iterator[Message]:
    """Only a ruling can give a player two trophies of those that go one to a player."""
    held: defaultdict[tuple[int, str | None], list[Prize]] = defaultdict(list)
    for line in prizes:
        its_list = words.lists[line.list]
        if line.trophy and not (its_list.special or line.by_score):
            for winner in line.winners:
                apart = line.list if its_list.on_top else None
                held[winner, apart].append(Prize(line.list, line.rank, "trophy"))
    for (winner, _), trophies in held.items():
        if len(trophies) > 1:
            text = (
                f"A ruling leaves {words.name[winner]} with more than one trophy: "
                f"{listed([words.worth(each) for each in trophies])}. "
                "Other trophies do not move by themselves."
            )
            yield Message.note("trophy_doubled", text, [winner], prizes=trophies)
