"""Chess prize rules and clinch detection. These names are the library's public interface."""

from clinch.cash.splitter import split_fund
from clinch.errors import InputError
from clinch.outcomes import Budget
from clinch.report import Report, prize_report
from clinch.section import PrizeSetup, Result, Section
from clinch.tournament import Tournament, tournament_report

__all__ = [
    "Budget",
    "InputError",
    "PrizeSetup",
    "Report",
    "Result",
    "Section",
    "Tournament",
    "prize_report",
    "split_fund",
    "tournament_report",
]
