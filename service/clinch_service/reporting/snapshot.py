"""A report as it is published, stamped with the state that it shows."""

from dataclasses import dataclass
from functools import cached_property

from pydantic_core import to_json

from clinch import Report
from clinch_service.ledger.calls import calls
from clinch_service.ledger.fold import Ledger
from clinch_service.reporting.rendering import READERS, Reader, Rendering

_SERIALS_OF_A_VERSION = 10


@dataclass(frozen=True)
class Snapshot:
    """A ledger and its report."""

    epoch: str
    ledger: Ledger
    rendering: Rendering
    refinements: int = 0
    """How often it has taken the place of a more cautious report on the same results."""
    outdated: bool = False
    """Whether the section has changed since, and the newer report has failed."""

    @cached_property
    def serial(self) -> int:
        """Rises with each snapshot of a section."""
        return _SERIALS_OF_A_VERSION * self.ledger.version + self.refinements + self.outdated

    @cached_property
    def report(self) -> Report:
        """The director's view."""
        return Report.model_validate_json(self.rendering.reports["director"])

    @cached_property
    def call_keys(self) -> set[str]:
        """Of the awards that the prize-giving can call."""
        return {call.key for call in calls(self.report)}

    @cached_property
    def messages(self) -> dict[Reader, str]:
        briefs, kind = self.rendering.briefs, "contest" if self.ledger.contest else "section"
        return {each: self._stamped(briefs[each], type=kind) for each in READERS}

    def report_json(self, reader: Reader) -> str:
        return self._stamped(self.rendering.reports[reader])

    def contest_json(self, reader: Reader) -> str:
        """With the teams under the keys that `clinchboard prizes --json` gives them."""
        return self._stamped(self.rendering.as_contest[reader])

    def _stamped(self, encoded: str, **more: object) -> str:
        marks: dict[str, object] = {"outdated": True} if self.outdated else {}
        if self.refinements:
            marks |= {"refined": True, "refinements": self.refinements}
        return stamped(encoded, self.epoch, self.ledger, **more, **marks)


def stamped(encoded: str, epoch: str, ledger: Ledger, **more: object) -> str:
    """An encoded JSON object, with the fields that say which state it shows put in front."""
    stamp = {
        **more,
        "epoch": epoch,
        "id": ledger.id,
        "version": ledger.version,
        "updated_at": ledger.updated_at,
        "public_view": ledger.public_view,
    }
    return f"{to_json(stamp).decode()[:-1]},{encoded[1:]}"
