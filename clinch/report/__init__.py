"""The report, its wording, and what each audience sees of it."""

from clinch.report.banners import locked
from clinch.report.build import prize_report
from clinch.report.model import Message, PlayerLine, PrizeLine, Report
from clinch.report.setbacks import Exactness, Setback, setbacks
from clinch.report.setup_messages import amounts, setup_warnings
from clinch.report.views import Audience, view

__all__ = [
    "Audience",
    "Exactness",
    "Message",
    "PlayerLine",
    "PrizeLine",
    "Report",
    "Setback",
    "amounts",
    "locked",
    "prize_report",
    "setbacks",
    "setup_warnings",
    "view",
]
