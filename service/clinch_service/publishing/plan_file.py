"""The plan that the console set. It is kept apart, so that no backup holds its password."""

import json
from dataclasses import asdict
from pathlib import Path

from clinch_service.publishing.plan import Plan, checked_plan
from clinch_service.system.files import write_whole


class PlanFile:
    def __init__(self, database: Path) -> None:
        self.path = database.with_name(f"{database.stem}-publishing.json")

    def read(self) -> Plan | None:
        if not self.path.exists():
            return None
        return checked_plan(**json.loads(self.path.read_bytes()))

    def write(self, plan: Plan | None) -> None:
        if plan:
            write_whole(self.path, json.dumps(asdict(plan)).encode())
        else:
            self.path.unlink(missing_ok=True)
