"""How far a section has come: whether its open games are all that is left to decide."""

from dataclasses import dataclass
from typing import Literal

from clinch.section.players import Player
from clinch.section.section import Section


@dataclass(frozen=True)
class Progress:
    stage: Literal["in_progress", "last_round", "finished"]
    unpaired: tuple[Player, ...] = ()
    """Those who keep a partly paired last round from counting as paired."""


def progress(section: Section, *, live: bool = False) -> Progress:
    """Where the section stands. In doubt it is in progress, which promises nothing.

    A `live` section may still be growing, so it gets no benefit of the doubt: its number of rounds
    must be stated, and bare scores are final only when it is marked `fully_paired`.
    """
    if not section.games:
        scored = not live and any(player.score for player in section.players)
        finished = bool(section.players) and (section.fully_paired or scored)
        return Progress("finished" if finished else "in_progress")

    last = section.latest_round
    # A bye booked for a later round shows that there is one, whatever else is unknown.
    assumed = section.rounds is None and not live and all(b.round <= last for b in section.byes)
    if section.rounds != last and not assumed:
        return Progress("in_progress")
    if not section.fully_paired:
        seated = {bye.player for bye in section.byes if bye.round == last}
        seated.update(*((game.white, game.black) for game in section.games if game.round == last))
        unpaired = tuple(p for p in section.players if not p.withdrawn and p.id not in seated)
        if unpaired:
            return Progress("in_progress", unpaired)

    open_rounds = {game.round for game in section.open_games}
    if not open_rounds:
        return Progress("finished")
    if open_rounds != {last} or section.system in ("team", "ladder"):
        return Progress("in_progress")
    return Progress("last_round")
