"""One person with several rows in a section, after entering it again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from clinch.section.names import is_stand_in, name_key
from clinch.section.players import Game, Player


def recognised(players: Sequence[Player], games: Iterable[Game]) -> dict[int, int]:
    """The rows that nobody has linked, but whose name and id are another's: each with that row."""
    by_id: defaultdict[str, list[Player]] = defaultdict(list)
    for player in players:
        if player.member_id and player.replaced_by is None and not player.separate:
            by_id[player.member_id.casefold()].append(player)
    people: defaultdict[object, list[Player]] = defaultdict(list)
    for member_id, rows in by_id.items():
        for row in rows if len(rows) > 1 and not is_stand_in(member_id) else ():
            people[member_id, name_key(row.name)].append(row)
    if not people:
        return {}
    latest: defaultdict[int, int] = defaultdict(int)
    for game in games:
        for each in (game.white, game.black):
            latest[each] = max(latest[each], game.round)
    found: dict[int, int] = {}
    for rows in people.values():
        # Nothing here may turn on a result, or an open game could change who is in the prizes.
        live = max(rows, key=lambda p: (latest[p.id], not p.withdrawn, p.score, p.number, p.id))
        found |= {row.id: live.id for row in rows if row is not live}
    return found


def live_rows(replaced_by: Mapping[int, int]) -> dict[int, int | None]:
    """For each replaced row, the person's last row; None if the links go round in a circle."""
    live: dict[int, int | None] = {}
    for first in replaced_by:
        row, passed = first, set()
        while row in replaced_by and row not in passed and row not in live:
            passed.add(row)
            row = replaced_by[row]
        live |= dict.fromkeys(passed, None if row in passed else live.get(row, row))
    return live
