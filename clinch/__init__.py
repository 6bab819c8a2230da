"""Chess prize rules and clinch detection."""

from clinch.errors import InputError
from clinch.outcomes.forecast import Budget
from clinch.report.model import Report
from clinch.section import PrizeSetup, Result, Section

__all__ = ["Budget", "InputError", "PrizeSetup", "Report", "Result", "Section"]
