"""The thread that does all of publishing's slow work, so that nothing else ever waits for it."""

import logging
import threading
from datetime import datetime
from functools import partial
from typing import Literal

from clinch_service.publishing.copy import Copy
from clinch_service.publishing.destinations import Refused, UnknownHostKey, connect, network_failure
from clinch_service.publishing.edition import Editor, Shown
from clinch_service.publishing.plan import Plan
from clinch_service.store.tables import now

log = logging.getLogger(__name__)

State = Literal["off", "starting", "published", "failing", "stopping"]

_RETRY_SECONDS = 2
_RETRY_REFUSED_SECONDS = 300
"""Servers lock out an address that keeps trying a wrong password."""
_RETRY_ONCE_ACCEPTED_SECONDS = 30
"""A server also refuses a right password, while it still counts the connections that were lost."""


class Sender(threading.Thread):
    """Holds only the newest state, so after an outage it catches up in one step."""

    def __init__(self, plan: Plan, earlier: "Sender | None") -> None:
        super().__init__(name="publishing", daemon=True)
        self.plan = plan
        self.state: State = "starting"
        self.published_at: datetime | None = None
        self.problem: str | None = None
        self.offered_host_key: str | None = None
        self._earlier = earlier
        self._shown: Shown | None = None
        self._news, self._ending = threading.Event(), threading.Event()
        self._silently = False
        self._editor, self._copy = Editor(plan), Copy(partial(connect, plan))

    def offer(self, shown: Shown) -> None:
        self._shown = shown
        self._news.set()

    def end(self, *, remove: bool = False, silently: bool = False) -> None:
        """Tries once to tell the readers, unless `silently`: another sender takes over there."""
        self._silently = silently
        if remove:
            self._shown = ()
        self._ending.set()
        self._news.set()

    def run(self) -> None:
        # Two senders in one folder would remove each other's files.
        if self._earlier:
            self._earlier.join()
            self._earlier = None
        while not self._ending.is_set():
            self._news.wait()
            self._news.clear()
            if not self._ending.is_set() and (pause := self._send(stopped=False)):
                self._ending.wait(pause)
                self._news.set()
        if not self._silently and (self.published_at or self._shown == ()):
            self._send(stopped=True)
        else:
            self.problem = None
        self._copy.close()

    def _send(self, *, stopped: bool) -> float:
        """How long to wait before trying again, if it failed."""
        try:
            self._copy.update(self._editor.edition(self._shown or ()), stopped=stopped)
            self.state, self.published_at = "published", now()
            self.problem = self.offered_host_key = None
            self._copy.tidy(until=self._news.is_set)
        except Exception as error:
            self._copy.close()
            self._failed(error)
            if not isinstance(error, Refused):
                return _RETRY_SECONDS
            return _RETRY_ONCE_ACCEPTED_SECONDS if self.published_at else _RETRY_REFUSED_SECONDS
        return 0

    def _failed(self, error: Exception) -> None:
        problem = str(error)
        if not isinstance(error, Refused):
            # A server's own words may repeat what it was sent.
            hidden = (
                problem.replace(self.plan.password, "[hidden]") if self.plan.password else problem
            )
            why = network_failure(error) or hidden.rstrip(": ") or type(error).__name__
            problem = f"The files could not be sent ({why}). Trying again."
        if problem != self.problem:
            log.warning("Publishing to %s is held up: %s", self.plan.target, problem)
        self.offered_host_key = error.fingerprint if isinstance(error, UnknownHostKey) else None
        self.state, self.problem = "failing", problem
