"""The award code: who wins what, once every game has a result."""

from clinch.awards.awarder import Awarder
from clinch.awards.working import Awards, awards_of

__all__ = ["Awarder", "Awards", "awards_of"]
