"""What stands above a section: one prize fund, and contests between teams."""

from clinch.tournament.model import Contest, Tournament, event_terms
from clinch.tournament.report import (
    TournamentReport,
    contest_json,
    contest_report,
    tournament_report,
)
from clinch.tournament.teams import team_id

__all__ = [
    "Contest",
    "Tournament",
    "TournamentReport",
    "contest_json",
    "contest_report",
    "event_terms",
    "team_id",
    "tournament_report",
]
