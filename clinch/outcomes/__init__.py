"""Clinch detection: what is already decided while the last round is still running."""

from clinch.outcomes.budget import Budget
from clinch.outcomes.engine import forecast

__all__ = ["Budget", "forecast"]
