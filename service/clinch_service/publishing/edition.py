"""What the public may see at one moment, as files that are named after their contents.

A name never gets other contents, so the one small file that lists them all is one whole version.
"""

import hashlib
import json
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from clinch.section.values import from_halves
from clinch_service.access.qr import qr_data_uri
from clinch_service.live.hub import TournamentMessage
from clinch_service.player_names import search_words
from clinch_service.publishing.changed_lines import Line, against
from clinch_service.publishing.plan import Plan
from clinch_service.publishing.short_names import ShortNames, may_be_a_child
from clinch_service.reporting.snapshot import Snapshot

Shown = Sequence[tuple[TournamentMessage, Sequence[Snapshot]]]
"""The tournaments, newest first, each with the reports of its sections and contests."""

_MOST_CHANGED = 1 / 6
"""Once the changes to a section's lines are this much of them, the lines are sent afresh."""


@dataclass
class Edition:
    tournaments: list[dict[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    views: set[Hashable] = field(default_factory=set)
    """When one of these goes, the files from before may hold something that is now hidden."""

    def add(self, value: Any) -> str:
        body = to_json(value)
        name = f"{hashlib.sha256(body).hexdigest()[:16]}.json"
        self.files[name] = body
        return name


@dataclass(frozen=True)
class _Part:
    """One section's or contest's share of an edition."""

    snapshot: Snapshot
    names: ShortNames | None
    summary: str
    edition: Edition
    lines: list[Line]
    """The player lines that were last sent whole."""


class Editor:
    """Makes each edition, encoding only the sections that have changed since the last."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._parts: dict[str, _Part] = {}

    def edition(self, shown: Shown) -> Edition:
        edition, parts = Edition(), {}
        for message, snapshots in shown:
            names = _short_names(_children(snapshots)) if self._plan.short_names else None
            for snapshot in snapshots:
                part = self._parts.get(snapshot.ledger.id)
                if part is None or part.snapshot is not snapshot or part.names is not names:
                    part = _part(snapshot, names, part)
                parts[snapshot.ledger.id] = part
                edition.files |= part.edition.files
                edition.views |= part.edition.views
            # Without a public address, the message would give away the laptop's own.
            address = message["spectator_url"] if self._plan.public_url else None
            qr = address and _qr(address)
            heading = {**message, "spectator_url": address, "reachable": True, "qr": qr}
            edition.views.add(message["id"])
            edition.tournaments.append(
                {
                    "id": message["id"],
                    "heading": edition.add(names.within(heading) if names else heading),
                    "summaries": [parts[each.ledger.id].summary for each in snapshots],
                }
            )
        self._parts = parts
        return edition


def _children(snapshots: Sequence[Snapshot]) -> frozenset[str]:
    ledgers = [each.ledger for each in snapshots]
    # A locked contest's report keeps the names that its sections have corrected since.
    reported = (each.as_locked if each.locked else each.sections for each in ledgers)
    players = [x for sections in reported for each in sections for x in each.players]
    # A pair keeps the name that it was entered with, though a player's is corrected later.
    pairs = (
        x for each in ledgers if each.contest and each.contest.mixed for x in each.names.values()
    )
    former = {name for pair in pairs if " & " in pair for name in pair.split(" & ")}
    former -= {player.name for player in players}
    return frozenset(former | {player.name for player in players if may_be_a_child(player)})


_short_names = lru_cache(maxsize=100)(ShortNames)
_qr = lru_cache(maxsize=100)(qr_data_uri)


def _part(snapshot: Snapshot, names: ShortNames | None, before: _Part | None) -> _Part:
    edition, ledger = Edition(), snapshot.ledger
    message = json.loads(snapshot.messages["public"])
    report = json.loads(snapshot.report_json("public"))
    if names:
        message, report = names.within([message, report])
    # From the public's report, so that search finds nobody whom that hides.
    lines = report.get("players", [])
    found = {line["id"] for line in lines}
    roster = {
        "names": [
            [line["id"], line["name"], line.get("rating"), " ".join(search_words(line["name"]))]
            for line in sorted(lines, key=lambda line: line["id"])
        ],
        "team_of": {
            f"{section}/{player}": team
            for (section, player), team in ledger.teams.team_of.items()
            if team in found
        },
    }
    # Scores stand apart from the names, which then need not be sent again with each result.
    scores = ledger.section.scores() if found and not ledger.contest else {}
    roster_file = edition.add(roster)
    edition.views.add((ledger.id, ledger.public_view, ledger.public_calls, roster_file))
    # Lines from another view, or with other names, may hold something that is now hidden.
    reusable = before and before.names is names and before.edition.views == edition.views
    whole = before.lines if before and reusable else lines
    if len(to_json(against(whole, lines))) > _MOST_CHANGED * len(to_json(lines)):
        whole = lines
    if lines:
        report["players"] = against(whole, lines)
    summary = {
        "message": message,
        "report": edition.add(report),
        "lines": edition.add(whole),
        "roster": roster_file,
        "scores": [str(from_halves(scores[each])) for each in sorted(found & scores.keys())],
    }
    return _Part(snapshot, names, edition.add(summary), edition, whole)
