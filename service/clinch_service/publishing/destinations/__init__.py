"""The kinds of place that a copy can be kept in."""

from importlib import import_module

from clinch_service.publishing.destinations.base import (
    Destination,
    Refused,
    UnknownHostKey,
    network_failure,
)
from clinch_service.publishing.plan import Plan

__all__ = ["Destination", "Refused", "UnknownHostKey", "connect", "network_failure"]


def connect(plan: Plan) -> Destination:
    """Each kind's library is slow to import, so only the one in use is."""
    destination: Destination = import_module(f"{__name__}.{plan.kind}").Connection(plan)
    return destination
