"""A file put in the live section's own terms: its player ids and its round numbers."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product

from clinch import InputError, Result, Section
from clinch.section import Bye, Game, Player
from clinch.section.names import name_words
from clinch.section.values import to_halves
from clinch_service.formats.fields import begins_nobody
from clinch_service.formats.merging.lookalikes import ask_who_is_who, find_lookalikes
from clinch_service.formats.merging.matching import fits, match_players, refuse_namesakes
from clinch_service.formats.merging.questions import Director
from clinch_service.formats.merging.reentries import links, still_playing
from clinch_service.formats.merging.seating import Seat, Seating, players_in
from clinch_service.formats.merging.two_games import line_up, numbered
from clinch_service.formats.reading import LOOKS_CUT, Reading, check_rounds
from clinch_service.formats.rounds import in_round, likely_round, pairing_of


@dataclass(frozen=True)
class Update:
    reading: Reading
    players: dict[int, Player]
    seating: Seating
    older: bool
    """Whether the section is ahead of the file, which then overrules nothing unasked."""
    recognised: Collection[int]
    """The players whom, by the director's word, the file has under another name."""
    undecided: Mapping[int, int]
    """Each newcomer who waits for that word, with the player whom they may be."""


def translate(section: Section, live: Seating, reading: Reading, director: Director) -> Update:
    """Raises InputError for a file of another event."""
    file = reading.section
    ids = match_players(section, reading)
    asking = bool(ids) and reading.kind != "results" and not director.side_by_side
    lookalikes = find_lookalikes(section, file, ids, director) if asking else {}
    if not fits(section, reading, {*ids, *lookalikes}):
        raise InputError(
            f"only {len(ids)} of the file's {len(file.players)} players are in {section.name}, "
            "so it looks like another event or section"
        )
    if reading.kind != "results":
        refuse_namesakes(section, reading, ids)
    director.looks_cut = reading.looks_cut or _cut_name(section, reading, ids)
    recognised, undecided = ask_who_is_who(file, lookalikes, director)
    ids |= recognised
    known = set(ids)
    highest = max((player.id for player in section.players), default=-1)
    for new_id in sorted(player.id for player in file.players if player.id not in ids):
        highest = ids[new_id] = max(highest + 1, new_id)
    players = {ids[player.id]: _with_our_ids(player, ids) for player in file.players}
    director.unsure.update(ids[player] for player in _unsure(section, reading, known))
    # A pairing sheet that came with the file may have filled some of its blanks.
    blank = (p for p in file.players if p.id in reading.blank_scores and not p.score)
    director.blank_scores.update(ids[player.id] for player in blank)
    seats: list[Seat] = [_renumbered(game, ids) for game in file.games]
    seats += [bye.model_copy(update={"player": ids[bye.player]}) for bye in file.byes]
    if not reading.round_known:
        seats = _in_their_round(section, live, reading, players, seats, director)
    if reading.kind == "results":
        seats = _on_their_rows(section, live, seats)
        seats = numbered(seats, live) if section.games_per_round == 2 else seats
    seating = Seating(seats)
    if section.games_per_round == 2:
        line_up(seating, live, director)
    _pair_forfeits(section, seating, director.unsure)
    if reading.kind != "results":
        _refuse_other_pairings(section, seating, director)
    older = _is_older(section, live, reading, seating, director)
    waiting = {ids[new]: ours.id for new, ours in undecided.items()}
    return Update(reading, players, seating, older, set(recognised.values()), waiting)


def _cut_name(section: Section, reading: Reading, ids: Mapping[int, int]) -> str | None:
    """A sheet that stops where the name of someone whom it leaves out could have gone on."""
    if reading.last_name is None:
        return None
    stranger = reading.section.players[-1].id not in ids
    if stranger and reading.last_name and begins_nobody(reading.last_name):
        raise InputError(f"the pairing sheet stops at {reading.last_name!r}, {LOOKS_CUT}")
    written, present = " ".join(name_words(reading.last_name)), set(ids.values())
    for player in still_playing(section):
        if player.id in present:
            continue
        words = name_words(player.name)
        spellings = (" ".join(words[n:] + words[:n]) for n in range(len(words)))
        if any(each.startswith(written) for each in (*spellings, str(player.number))):
            return (
                f"the pairing sheet stops in its last row and leaves out {player.name}, {LOOKS_CUT}"
            )
    return None


def _unsure(section: Section, reading: Reading, known: Collection[int]) -> Collection[int]:
    file = reading.section
    # Nothing in plain standings shows where they should end.
    if not file.games and len(known) < len(still_playing(section)):
        return [player.id for player in file.players]
    if reading.last_name and file.players[-1].id not in known:
        return {*reading.unsure, file.players[-1].id}
    return reading.unsure


def _with_our_ids(player: Player, ids: Mapping[int, int]) -> Player:
    later = None if player.replaced_by is None else ids[player.replaced_by]
    return player.model_copy(update={"id": ids[player.id], "replaced_by": later})


def _on_their_rows(section: Section, live: Seating, seats: list[Seat]) -> list[Seat]:
    """PGN knows people and not entries, so a game may be that of the person's other row."""
    rows: defaultdict[int, list[int]] = defaultdict(list)
    for old, new in links(section).items():
        rows[old].append(new)
        rows[new].append(old)

    def placed(game: Game) -> Game:
        sides = product(*([player, *rows[player]] for player in players_in(game)))
        ways = (game.model_copy(update={"white": white, "black": black}) for white, black in sides)
        return next(filter(live.pairing, ways), game)

    return [placed(seat) if rows and isinstance(seat, Game) else seat for seat in seats]


def _renumbered(game: Game, ids: dict[int, int]) -> Game:
    board = None if game.board_assigned else game.board
    seats = {"white": ids[game.white], "black": ids[game.black]}
    return game.model_copy(update={**seats, "board": board, "board_assigned": False})


def _in_their_round(
    section: Section,
    live: Seating,
    reading: Reading,
    players: dict[int, Player],
    seats: list[Seat],
    director: Director,
) -> list[Seat]:
    if reading.kind == "results":
        return _at_their_meetings(section, [s for s in seats if isinstance(s, Game)], players)
    met = {frozenset(players_in(g)): g.round for g in sorted(section.games, key=lambda g: g.round)}
    rounds = [met.get(frozenset(players_in(seat))) for seat in seats if isinstance(seat, Game)]
    round_, games = Counter(rounds).most_common(1)[0] if rounds else (None, 0)
    # The section may have only the first few games of the round, from part of this sheet.
    latest = [game for game in section.games if game.round == section.latest_round]
    if latest and rounds.count(section.latest_round) == len(latest):
        round_ = section.latest_round
    elif round_ is None or 2 * games <= len(rounds):
        round_ = _new_round(section, live, reading, players)
        check_rounds(round_)
        director.warnings.append(
            f"the pairing sheet does not give its round and is taken as round {round_}; "
            "if that is wrong, put a line such as 'Round 5' above it"
        )
    return [seat.model_copy(update={"round": round_}) for seat in seats]


def _at_their_meetings(
    section: Section, games: list[Game], players: dict[int, Player]
) -> list[Seat]:
    """Games that name no round. Where two players meet twice, only the colours tell which."""
    meetings: defaultdict[frozenset[int], list[Game]] = defaultdict(list)
    for ours in section.games:
        meetings[frozenset(players_in(ours))].append(ours)
    told = Counter(frozenset(players_in(game)) for game in games)
    placed: list[Seat] = []
    for game in games:
        pair = frozenset(players_in(game))
        fitting = meetings[pair]
        if fitting and max(len(fitting), told[pair]) > 1:
            fitting = [ours for ours in fitting if ours.colours and ours.white == game.white]
            if len(fitting) != 1:
                raise InputError(
                    f"{players[game.white].name} and {players[game.black].name} meet more than "
                    "once, so every game needs its Round tag"
                )
        round_ = fitting[0].round if fitting else section.latest_round or 1
        placed.append(in_round(game, round_))
    return placed


def _new_round(
    section: Section, live: Seating, reading: Reading, players: dict[int, Player]
) -> int:
    latest = section.latest_round
    if not latest:
        return likely_round(
            [*section.players, *players.values()], section.games_per_round, section.rounds
        )
    if all(game.postponed for game in section.open_games):
        return latest + 1
    re_paired = reading.scores_known and all(
        live.halves(player.id, range(1, latest))
        == to_halves(players[player.id].score - player.score)
        for player in section.players
        if player.id in players
    )
    if re_paired or latest == section.rounds:
        return latest
    raise InputError(
        f"the pairing sheet does not say whether it pairs round {latest} again or the next one; "
        "put a line such as 'Round 5' above it"
    )


def _pair_forfeits(section: Section, file: Seating, unsure: Collection[int]) -> None:
    """Some programs drop the opponent from a forfeited game. Here it stays a game."""
    whole = 2 * section.games_per_round
    forfeits = {(whole, 0): Result.WHITE_BY_FORFEIT, (0, whole): Result.BLACK_BY_FORFEIT}
    forfeited = []
    for game in section.games:
        white, black = (file.get(game.round, player) for player in players_in(game))
        stated = game.white not in unsure and game.black not in unsure
        if stated and isinstance(white, Bye) and isinstance(black, Bye):
            halves = (to_halves(white.points), to_halves(black.points))
            result = forfeits.get(halves)
            if halves == (0, 0) and game.result is Result.DOUBLE_FORFEIT:
                result = game.result
            if result:
                forfeited.append(game.model_copy(update={"result": result, "board": None}))
    # Half of a pairing cannot stand beside the file's byes.
    games = Counter(map(pairing_of, forfeited))
    for game in forfeited:
        if games[pairing_of(game)] == section.games_per_round:
            file.put(game)


def _refuse_other_pairings(section: Section, file: Seating, director: Director) -> None:
    """A club's next event has much the same players, but not the same games."""
    rounds = {game.round for game in file.games}
    played = [
        game
        for game in section.games
        if game.round in rounds and game.result and not director.entered(game)
    ]
    strange = sum(file.same_game(game) is None for game in played)
    if strange >= 3 and 2 * strange > len(played):
        raise InputError(
            f"{strange} of the {len(played)} finished games of {section.name} are paired "
            "differently in the file, so it looks like another event"
        )


def _is_older(
    section: Section, live: Seating, reading: Reading, file: Seating, director: Director
) -> bool:
    if not (section.games and file.games):
        totals = [sum(each.scores().values()) for each in (reading.section, section)]
        return reading.kind == "section" and totals[0] < totals[1]
    latest = file.latest_round
    if latest != section.latest_round:
        return latest < section.latest_round
    behind = ahead = False
    for game in file.games:
        if ours := live.same_game(game):
            ahead |= game.result is not None and ours.result is None
            entered = director.entered(ours)
            behind |= game.result is None and ours.result is not None and not entered
    return behind and not ahead
