"""How far a section has come: whether its open games are all that is left to decide."""

from dataclasses import dataclass
from typing import Literal

from clinch.section.players import Player
from clinch.section.section import Section
from clinch.section.values import to_halves

Stage = Literal["in_progress", "last_round", "finished"]


@dataclass(frozen=True)
class Progress:
    stage: Stage
    unpaired: tuple[Player, ...] = ()
    """Those who keep a partly paired last round from counting as paired."""
    too_high: tuple[Player, ...] = ()
    """Those with a score that the rounds cannot give. Some games are then not as they seem."""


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
        paired = {
            p for game in section.games if game.round == last for p in (game.white, game.black)
        }
        seated = paired | {bye.player for bye in section.byes if bye.round == last}
        # An abandoned row plays no more. One with no game may be the new one, though, until its
        # person has a game in this round.
        playing = {player for game in section.games for player in (game.white, game.black)}
        gone = {p.id for p in section.players if p.withdrawn or p.replaced_by is not None}
        gone |= {old for old, row in section.reentries().items() if old in playing or row in paired}
        unpaired = tuple(p for p in section.players if p.id not in gone and p.id not in seated)
        if unpaired:
            return Progress("in_progress", unpaired)

    open_games = section.open_games
    # A sheet that names no round is taken as round 1, whatever was played before it.
    too_high = scores_too_high(section) if section.rounds or last > 1 else ()
    if not open_games:
        return Progress("finished", too_high=too_high if live else ())
    held_up = any(game.round < last and not game.postponed for game in open_games)
    if held_up or section.system in ("team", "ladder"):
        return Progress("in_progress")
    return Progress("in_progress" if too_high else "last_round", too_high=too_high)


def scores_too_high(section: Section) -> tuple[Player, ...]:
    """Those who would have more than a perfect score by winning their open games."""
    most = section.scores()
    for game in section.open_games:
        most[game.white] += 2
        most[game.black] += 2
    perfect = 2 * (section.rounds or section.latest_round) * section.games_per_round
    return tuple(p for p in section.players if most[p.id] - to_halves(p.adjustment) > perfect)
