"""What every worker process does first."""

import multiprocessing
import os
import signal
import threading
from importlib import import_module

from clinch_service.system.collector import calm_the_collector


def start_worker(*modules: str) -> None:
    """`modules` are imported now, so that the first job need not wait for them."""
    # Ctrl-C reaches the whole process group, and it is for the service to wind its workers down.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_the_service, daemon=True).start()
    calm_the_collector()
    # Only now come the slow imports, which a worker whose service has been killed need not finish.
    import_module("clinch_service.monitoring.logs").configure()
    for name in modules:
        import_module(name)
    calm_the_collector()


def _die_with_the_service() -> None:
    if service := multiprocessing.parent_process():
        service.join()
        os._exit(1)
