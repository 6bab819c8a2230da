"""The section file as checked, frozen values."""

from clinch.section.players import Bye, Game, Player
from clinch.section.prize_lists import Prize, PrizeList
from clinch.section.results import Result
from clinch.section.rulings import CashRuling, PrizeRuling, Ruling, TieRuling
from clinch.section.section import Section
from clinch.section.setup import BasedOn, Playoff, PrizeSetup, Rules
from clinch.section.tiebreak_names import Tiebreak

__all__ = [
    "BasedOn",
    "Bye",
    "CashRuling",
    "Game",
    "Player",
    "Playoff",
    "Prize",
    "PrizeList",
    "PrizeRuling",
    "PrizeSetup",
    "Result",
    "Rules",
    "Ruling",
    "Section",
    "TieRuling",
    "Tiebreak",
]
