"""A report's player lines as changes to earlier ones, since a result leaves most as they were.

`shared/published.js` puts them together again.
"""

from collections.abc import Sequence
from typing import Any

Line = dict[str, Any]
Entry = int | tuple[int, Line] | Line
"""An earlier line's index; that, and the fields that differ; or a whole line."""


def against(earlier: Sequence[Line], lines: Sequence[Line]) -> list[Entry]:
    """Both are of the same players."""
    indexes = {line["id"]: index for index, line in enumerate(earlier)}
    entries: list[Entry] = []
    for line in lines:
        index = indexes[line["id"]]
        changes = _changes(earlier[index], line)
        entries.append(line if changes is None else (index, changes) if changes else index)
    return entries


def _changes(old: Line, new: Line) -> Line | None:
    """Objects within are compared field by field too. None if a field has gone."""
    if old.keys() - new.keys():
        return None
    changes = {}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if isinstance(old.get(key), dict) and isinstance(value, dict):
            value = _changes(old[key], value)
            if value is None:
                return None
        changes[key] = value
    return changes
