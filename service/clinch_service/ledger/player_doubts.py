"""What is probably a slip in a player who is typed in. Each may be meant, so none is refused."""

from collections.abc import Iterator

from clinch.report.words import counted
from clinch.section import Player, Section
from clinch.section.unlisted import unlisted_rounds
from clinch_service.player_names import same_person


def doubts(section: Section, player: Player) -> list[str]:
    """About a player who is to be added or changed. Those that stood before are left out."""
    old = next((each for each in section.players if each.id == player.id), None)
    stood = set(_doubts(section, old)) if old else set()
    return [doubt for doubt in _doubts(section, player) if doubt not in stood]


def _doubts(section: Section, player: Player) -> Iterator[str]:
    others = [each for each in section.players if each.id != player.id]
    by_name = player.changed(member_id=None)
    if twin := next((each for each in others if same_person(each, by_name)), None):
        yield f"{twin.name} (#{twin.number}) is in this section already."
    elif twin := next((each for each in others if same_person(each, player)), None):
        yield f"{twin.name} has the federation id {player.member_id} already."
    if holder := next((each for each in others if each.number == player.pairing_number), None):
        yield f"{holder.name} has the pairing number {holder.number} already."

    rounds = section.latest_round or section.rounds
    if rounds and player.score:
        unlisted = unlisted_rounds(section).get(player.id) if section.games else None
        room = rounds if unlisted is None else len(unlisted)
        if player.score > room:
            span = counted(room, "round") + (
                " without a game or bye" if unlisted is not None else ""
            )
            yield f"A score of {player.score} so far is more than {span} can give."
    if section.rounds and player.prize_score and player.prize_score > section.rounds:
        span = counted(section.rounds, "round")
        yield f"A prize score of {player.prize_score} is more than {span} can give."
