"""Merging two rows that are one person, with all of their games, rulings and payments."""

from collections.abc import Iterator, Sequence

from clinch import InputError
from clinch.report.words import listed
from clinch.section import Bye, Game, Player, Ruling, Section, TieRuling
from clinch.section.record import Record
from clinch.section.reentries import live_rows
from clinch.section.unlisted import overcounted
from clinch.section.values import PlayerId, from_halves
from clinch_service.ledger import events
from clinch_service.ledger.commands import check_unlocked
from clinch_service.ledger.difference import difference
from clinch_service.ledger.events import Event
from clinch_service.ledger.fold import Ledger, meeting
from clinch_service.refusals import Refusal


class MergePlayers(Record):
    into: PlayerId
    """The row that stays, with its id and its name."""

    def decide(self, ledger: Ledger, player: int) -> tuple[Sequence[Event], list[str]]:
        """The events, and what the director should check afterwards."""
        kept, gone, old = ledger.player(self.into), ledger.player(player), ledger.section
        if kept is gone:
            raise InputError("should be another player", "into")
        check_unlocked(ledger)
        games = _games(old, kept, gone)
        byes, dropped = _byes(old, games, kept, gone)
        new = old.changed(
            players=_with(old, _one_row(old, kept, gone), without=gone),
            games=games,
            byes=byes,
            rulings=tuple(_ruling(each, kept, gone) for each in old.rulings),
        )
        row = next(each for each in new.players if each.id == kept.id)
        if excess := overcounted(new).get(kept.id):
            row = row.changed(score=row.score - from_halves(excess))
            new = new.changed(players=_with(new, row, without=gone))
        found = [*_section_events(ledger, new), *_payouts(ledger, kept, gone)]
        return found, list(_to_check(row, kept, gone, dropped))


def _with(section: Section, row: Player, without: Player) -> tuple[Player, ...]:
    players = (row if p.id == row.id else p for p in section.players if p.id != without.id)
    return tuple(
        p.changed(replaced_by=row.id) if p.replaced_by == without.id else p for p in players
    )


def _replaced_by(section: Section, kept: Player, gone: Player) -> int | None:
    """The later row of either, unless that leads back to one of the two."""
    both = (kept.id, gone.id)
    others = (p for p in section.players if p.id not in both)
    live = live_rows({p.id: p.replaced_by for p in others if p.replaced_by is not None})
    links = (each.replaced_by for each in (kept, gone) if each.replaced_by is not None)
    return next((link for link in links if live.get(link, link) not in both), None)


def _one_row(section: Section, kept: Player, gone: Player) -> Player:
    limits = [each.limit for each in (kept, gone) if each.limit is not None]
    return kept.changed(
        **{name: getattr(gone, name) for name, value in kept if value is None and name != "limit"},
        limit=min(limits, default=None),
        tags=tuple(dict.fromkeys((*kept.tags, *gone.tags))),
        # Both stand for the same rounds.
        score=max(kept.score, gone.score),
        adjustment=kept.adjustment or gone.adjustment,
        separate=kept.separate or gone.separate,
        ineligible=kept.ineligible or gone.ineligible,
        # The row that the files had lost sight of has often been marked so.
        withdrawn=kept.withdrawn and gone.withdrawn,
    ).changed(pairing_number=kept.pairing_number, replaced_by=_replaced_by(section, kept, gone))


def _games(section: Section, kept: Player, gone: Player) -> tuple[Game, ...]:
    ours, theirs = (
        {game.round for game in section.games if each.id in (game.white, game.black)}
        for each in (kept, gone)
    )
    if both := sorted(ours & theirs):
        raise Refusal(
            "in_use",
            f"{kept.name} and {gone.name} both have a game in round {listed([*map(str, both)])}. "
            "If they are one person, first remove the game that was not played.",
        )
    sides = ("white", "black")
    return tuple(
        game.model_copy(update={s: kept.id for s in sides if getattr(game, s) == gone.id})
        for game in section.games
    )


def _byes(
    section: Section, games: Sequence[Game], kept: Player, gone: Player
) -> tuple[tuple[Bye, ...], list[Bye]]:
    """The byes that remain, and those for points that a game or another bye has displaced."""
    played = {game.round for game in games if kept.id in (game.white, game.black)}
    theirs = [bye for bye in section.byes if bye.player in (kept.id, gone.id)]
    theirs.sort(key=lambda bye: (bool(bye.points), bye.player == kept.id))
    own = {bye.round: bye.changed(player=kept.id) for bye in theirs if bye.round not in played}
    dropped = [b for b in theirs if b.points and b.changed(player=kept.id) != own.get(b.round)]
    return (*(bye for bye in section.byes if bye not in theirs), *own.values()), dropped


def _ruling(ruling: Ruling, kept: Player, gone: Player) -> Ruling:
    if not isinstance(ruling, TieRuling):
        return ruling.changed(player=kept.id) if ruling.player == gone.id else ruling
    players = tuple(dict.fromkeys(kept.id if each == gone.id else each for each in ruling.players))
    if len(players) < 2:
        detail = f"A ruling puts {kept.name} and {gone.name} in order. Withdraw that first."
        raise Refusal("in_use", detail)
    return ruling.changed(players=players)


def _section_events(ledger: Ledger, new: Section) -> Iterator[Event]:
    old = ledger.section
    # Rulings count in their order, so all from the first that changes are made again.
    pairs = enumerate(zip(old.rulings, new.rulings, strict=True))
    first = next((index for index, (was, now) in pairs if was != now), len(old.rulings))
    yield from (events.RulingWithdrawn(index=n) for n in reversed(range(first, len(old.rulings))))
    # A result that was typed here is entered again, so that no file overrules it unasked.
    typed = [
        (now.round, now.board or 0, now.game)
        for was, now in zip(old.games, new.games, strict=True)
        if was != now and meeting(was) in ledger.entered_by
    ]
    seated = new.with_results(dict.fromkeys(typed))
    yield from difference(old, seated)
    yield from difference(seated, new)
    yield from (events.RulingMade(ruling=ruling) for ruling in new.rulings[first:])


def _payouts(ledger: Ledger, kept: Player, gone: Player) -> Iterator[Event]:
    for entry in ledger.payouts:
        if entry.event.player == gone.id and entry.version not in ledger.voided:
            yield events.PayoutVoided(payout=entry.version, reason=f"Moved to {kept.name}")
            moved = f"Moved from {gone.name}; first recorded by {entry.who}"
            yield entry.event.changed(player=kept.id, reason=entry.event.reason or moved)


def _to_check(row: Player, kept: Player, gone: Player, dropped: Sequence[Bye]) -> Iterator[str]:
    for bye in dropped:
        yield f"The {bye.points}-point bye in round {bye.round} gave way to the other row's round."
    if any(each.score and each.score != row.score for each in (kept, gone)):
        yield f"Points so far are now {row.score}, beside the games and byes that are listed."
    if gone.adjustment:
        yield f"The arbiter's adjustment is now {row.adjustment}."
    if row.replaced_by is not None:
        yield f"{row.name} is replaced by a re-entry, as one of the two rows was."
    if row.rating != kept.rating:
        yield f"{row.name} had no rating, and has the other row's {row.rating}."
    if row.ineligible and not (kept.ineligible and gone.ineligible):
        yield f"{row.name} is ineligible for prizes, as one of the two rows was."
    if kept.withdrawn != gone.withdrawn:
        yield f"{row.name} is not withdrawn, though one of the two rows was."
