"""A list of games that tells no rounds, as clubs keep for an all-play-all."""

from collections import Counter, defaultdict
from itertools import count

from clinch import InputError, Section
from clinch.section import Bye, Game, Player
from clinch.section.names import name_key
from clinch_service.formats.reading import Reading, at, check_players, check_rounds
from clinch_service.formats.tables.boards import Board, last_name
from clinch_service.formats.tables.table import Table


def is_game_list(boards: list[Board]) -> bool:
    """Whether most players have several opponents. In a pairing sheet, one who has is a slip."""
    opponents = defaultdict(set)
    for board in boards:
        names = [name_key(player.name) for player in board.players]
        for name, other in zip(names, names[::-1], strict=True):
            opponents[name].add(other)
    return 2 * sum(len(each) > 1 for each in opponents.values()) > len(opponents)


def read_game_list(
    table: Table, boards: list[Board], name: str | None, warnings: list[str]
) -> Reading:
    """Each game goes into the first round in which both its players are free."""
    players: dict[object, Player] = {}
    busy: defaultdict[int, set[int]] = defaultdict(set)
    games, byes = [], []
    unsure: set[int] = set()
    for board in boards:
        with at(board.place):
            ids = [_known(players, player) for player in board.players]
            if len(set(ids)) < len(ids):
                raise InputError(f"{board.players[0].name} is their own opponent")
            unsure.update(() if board.whole else ids)
            for result in board.results or [None]:
                round_ = next(n for n in count(1) if all(n not in busy[each] for each in ids))
                check_rounds(round_)
                for each in ids:
                    busy[each].add(round_)
                if board.results:
                    games.append(Game(round=round_, white=ids[0], black=ids[1], result=result))
                else:
                    byes.append(Bye(round=round_, player=ids[0], points=board.bye))
    last = max(map(max, busy.values()))
    met = Counter(frozenset((game.white, game.black)) for game in games)
    all_play_all = 2 * len(met) == len(players) * (len(players) - 1) and len({*met.values()}) == 1
    section = Section.parse(
        {
            "name": name,
            **({"rounds": last, "system": "round_robin"} if all_play_all else {}),
            "fully_paired": True,
            "players": [*players.values()],
            "games": [g.changed(postponed=g.round < last and not g.result) for g in games],
            "byes": byes,
        }
    )
    note = (
        f"{table.header.place}: the games have no rounds, so do not use tiebreaks that go by round"
    )
    if not all_play_all:
        note += "; not everyone has met, so check that every game is listed"
    return Reading(
        section,
        "list of games",
        (*warnings, note),
        kind="pairings",
        ratings_known=any(player.rating for player in players.values()),
        rounds_to_come=not all_play_all and len({len(rounds) for rounds in busy.values()}) > 1,
        unsure=frozenset(unsure),
        last_name=last_name(table),
        looks_cut=boards[-1].looks_cut,
    )


def _known(players: dict[object, Player], player: Player) -> int:
    key = name_key(player.name)
    if key not in players:
        players[key] = player.changed(id=len(players) + 1, score=0)
        check_players(len(players))
    return players[key].id
