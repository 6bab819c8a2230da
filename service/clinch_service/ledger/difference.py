"""The events that turn one state of a section into another, for hand edits and imports alike."""

from collections import defaultdict
from collections.abc import Iterator

from clinch.section import Bye, Game, Section
from clinch_service.ledger import events
from clinch_service.ledger.events import SectionEvent
from clinch_service.ledger.fold import meeting


def difference(old: Section, new: Section, *, imported: bool = False) -> list[SectionEvent]:
    """All but the rulings, which are made and withdrawn one by one."""
    found: list[SectionEvent] = []
    same_games = old.games_per_round == new.games_per_round
    details = events.DetailsChanged if same_games else events.DetailsChangedV2
    if _details(details, old) != _details(details, new):
        found.append(_details(details, new))
    if old.currency != new.currency:
        found.append(events.CurrencySet(currency=new.currency))
    if old.file_order != new.file_order:
        found.append(events.FileOrderSet(file_order=new.file_order))
    if (old.prizes, old.rules) != (new.prizes, new.rules):
        found.append(events.PrizesSet(setup=new.setup))

    before = {player.id: player for player in old.players}
    changed = tuple(player for player in new.players if before.get(player.id) != player)
    if changed:
        found.append(events.PlayersChanged(players=changed, imported=imported))

    was, now = _by_round(old), _by_round(new)
    for round_ in sorted(was.keys() | now.keys()):
        found += _round_difference(new, round_, was[round_], now[round_], imported)
    # Last, so that no game or bye is ever left without its player.
    if removed := before.keys() - {player.id for player in new.players}:
        found.append(events.PlayersChanged(removed=tuple(removed), imported=imported))
    return found


def _details(kind: type[events.DetailsChanged], section: Section) -> events.DetailsChanged:
    return kind(**{name: getattr(section, name) for name in kind.model_fields})


_Round = tuple[dict[int, list[Game]], dict[int, Bye]]
"""Each board's games in their order, and byes by player."""


def _by_round(section: Section) -> defaultdict[int, _Round]:
    rounds: defaultdict[int, _Round] = defaultdict(lambda: ({}, {}))
    for game in sorted(section.with_boards().games, key=lambda game: game.game):
        rounds[game.round][0].setdefault(game.board or 0, []).append(game)
    for bye in section.byes:
        rounds[bye.round][1][bye.player] = bye
    return rounds


def _round_difference(
    section: Section, round_: int, old: _Round, new: _Round, imported: bool
) -> Iterator[SectionEvent]:
    if old == new:
        return
    (old_games, old_byes), (games, byes) = old, new
    # A game that moves takes its result along, so that a new result is always an event of its own.
    before = {meeting(game): game for on_board in old_games.values() for game in on_board}
    seated = {
        board: [_as_it_stood(game, before.get(meeting(game))) for game in on_board]
        for board, on_board in games.items()
    }
    kept = {board for board in seated if old_games.get(board) == seated[board]}
    pairings = events.PairingsChanged(
        round=round_,
        unpaired=tuple(board for board in old_games if board not in kept),
        games=tuple(game for board in seated if board not in kept for game in seated[board]),
        byes_removed=tuple(player for player, bye in old_byes.items() if byes.get(player) != bye),
        byes=tuple(bye for player, bye in byes.items() if old_byes.get(player) != bye),
        imported=imported,
    )
    if pairings.unpaired or pairings.games or pairings.byes_removed or pairings.byes:
        yield pairings
    for board in sorted(games):
        for stored, game in zip(seated[board], games[board], strict=True):
            if game.result != stored.result:
                yield events.result_entered(
                    section, game, result=game.result, replaces=stored.result, imported=imported
                )


def _as_it_stood(game: Game, old: Game | None) -> Game:
    if old is None:
        return game
    return game.model_copy(update={"result": old.turned(game.white).result})
