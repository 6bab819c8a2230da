"""A folder of this machine, or one that it has mounted."""

from pathlib import Path

from clinch_service.publishing.destinations.base import Destination
from clinch_service.publishing.plan import Plan


class Connection(Destination):
    def __init__(self, plan: Plan) -> None:
        self._root = Path(plan.target)

    def names(self, folder: str) -> set[str]:
        return {each.name for each in (self._root / folder).iterdir()}

    def make_folder(self, folder: str) -> None:
        (self._root / folder).mkdir(parents=True, exist_ok=True)

    def write(self, path: str, body: bytes) -> None:
        (self._root / path).write_bytes(body)

    def replace(self, path: str, body: bytes) -> None:
        self.write(f"{path}.part", body)
        (self._root / f"{path}.part").replace(self._root / path)

    def remove(self, path: str) -> None:
        (self._root / path).unlink(missing_ok=True)

    def close(self) -> None:
        pass
