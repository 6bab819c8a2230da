"""Clinch detection: what is already decided while the last round is still running."""

from clinch.outcomes.budget import Budget
from clinch.outcomes.engine import Task, forecast
from clinch.outcomes.proof import Proof

__all__ = ["Budget", "Proof", "Task", "forecast"]
