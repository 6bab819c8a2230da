"""How likely each result of a game is taken to be. docs/clinch.md states the model and its fit."""

from clinch.section import Game, Section

Odds = tuple[float, float, float]
"""Of 1-0, a draw and 0-1."""

_SPREAD = 500
_WHITE_IS_WORTH = 20
_LEAST_DRAWING_MARGIN = 10


def odds_of(section: Section) -> list[Odds] | None:
    """For each open game; or None, if the section's chances are off."""
    if section.rules.chances == "off":
        return None
    if section.rules.chances == "even":
        return [(1 / 3, 1 / 3, 1 / 3)] * len(section.open_games)
    ratings = {player.id: player.rating for player in section.players}
    return [_by_rating(x, ratings[x.white], ratings[x.black]) for x in section.open_games]


def _by_rating(game: Game, white: int | None, black: int | None) -> Odds:
    """An unrated player is taken to be as strong as their opponent."""
    white, black = white or black or 1500, black or white or 1500
    lead = white - black + _WHITE_IS_WORTH * game.colours
    # Stronger players draw more often.
    margin = max((white + black) / 20 - 70, _LEAST_DRAWING_MARGIN)
    wins, loses = (1 / (1 + 10 ** ((margin - each) / _SPREAD)) for each in (lead, -lead))
    return wins, 1 - wins - loses, loses
