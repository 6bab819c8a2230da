"""What is probably a slip in a player who is typed in. Each may be meant, so none is refused."""

from collections.abc import Iterator

from clinch.report.words import counted
from clinch.section import Player, Section
from clinch.section.names import name_key
from clinch.section.unlisted import unlisted_rounds
from clinch_service.player_names import same_person


def doubts(section: Section, player: Player) -> list[str]:
    """About a player who is to be added or changed. Those that stood before are left out."""
    old = next((each for each in section.players if each.id == player.id), None)
    stood = set(_doubts(section, old)) if old else set()
    return [doubt for doubt in _doubts(section, player) if doubt not in stood]


def twin_of(section: Section, player: Player) -> Player | None:
    """A row that may be the same person's, by its name or else its id, and is not replaced."""
    if player.separate or player.replaced_by is not None:
        return None
    others = [p for p in section.players if p.id != player.id and p.replaced_by is None]
    named = [each for each in others if _same_name(each, player)]
    same = [each for each in others if same_person(each, player)]
    return next(iter([each for each in named if each in same] or named or same), None)


def _same_name(one: Player, other: Player) -> bool:
    return name_key(one.name) == name_key(other.name)


def _doubts(section: Section, player: Player) -> Iterator[str]:
    others = [each for each in section.players if each.id != player.id]
    twin = twin_of(section, player)
    if twin and _same_name(twin, player):
        yield f"{twin.name} (#{twin.number}) is in this section already."
        if Section(players=(twin, player)).reentries():
            yield "With the same federation id too, the two rows count as one re-entered player."
    elif twin:
        yield f"{twin.name} has the federation id {player.member_id} already."
    if holder := next((each for each in others if each.number == player.pairing_number), None):
        yield f"{holder.name} has the pairing number {holder.number} already."

    rounds = section.latest_round or section.rounds
    if rounds and player.score:
        unlisted = unlisted_rounds(section).get(player.id) if section.games else None
        room = rounds if unlisted is None else len(unlisted)
        if player.score > room * section.games_per_round:
            span = counted(room, "round") + (
                " without a game or bye" if unlisted is not None else ""
            )
            yield f"A score of {player.score} so far is more than {span} can give."
    if section.rounds and (player.prize_score or 0) > section.rounds * section.games_per_round:
        span = counted(section.rounds, "round")
        yield f"A prize score of {player.prize_score} is more than {span} can give."
