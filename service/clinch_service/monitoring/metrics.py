"""Prometheus metrics. With several workers, each keeps its own in a file and a scrape sums them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

from clinch_service.system.scratch import scratch_folder

_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.005, 0.025, 0.1, 0.5, 2.5, 10)

REQUESTS = Counter("clinchboard_requests", "Requests answered", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "clinchboard_request_seconds", "Time to answer", ["method", "route"], buckets=_SECONDS
)
CALCULATIONS = Histogram(
    "clinchboard_calculation_seconds", "Time to make a section's report", buckets=_SECONDS
)
SOCKETS = Gauge("clinchboard_sockets", "Open sockets", ["reader"], multiprocess_mode="livesum")
REFUSED_SOCKETS = Counter("clinchboard_refused_sockets", "Sockets closed by a refusal", ["code"])


@contextmanager
def shared_between_workers() -> Iterator[None]:
    """Workers that are started inside this count together."""
    with scratch_folder("metrics") as folder:
        os.environ[_FOLDER] = folder
        try:
            yield
        finally:
            del os.environ[_FOLDER]


def scrape() -> bytes:
    folder = os.environ.get(_FOLDER)
    if folder is None:
        return generate_latest(REGISTRY)
    _forget_dead_workers(Path(folder))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _forget_dead_workers(folder: Path) -> None:
    """A worker that was killed had no chance to count its sockets out."""
    for file in folder.glob("gauge_livesum_*.db"):
        if not psutil.pid_exists(int(file.stem.rpartition("_")[2])):
            file.unlink(missing_ok=True)
