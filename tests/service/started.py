"""A real `clinchboard start`."""

import time
from contextlib import suppress

import httpx

from tests.service.running import Running, answer


class Started(Running):
    """It opens no browser, and the machine is only said to be kept awake."""

    remembers_port = False

    def __init__(self, data, **options):
        self.data = data
        super().__init__(data / "clinchboard.db", **{"WAKEPY_FAKE_SUCCESS": "1", **options})

    @property
    def errors(self):
        return super().errors + "".join(log.read_text("utf-8") for log in self.data.glob("*.log"))

    def command(self):
        return ["start", "--data", str(self.data), "--no-browser"]

    def launch(self, arguments, env):
        return super().launch(self.command() if self.remembers_port else arguments, env)

    def computer(self):
        return answer(self.api.get("/api/computer"))["computer"]

    def until(self, holds):
        """The computer's state, once that holds of it. The service may be starting again."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if holds(state := self.computer()):
                    return state
            time.sleep(0.1)
        raise AssertionError(f"it never came to hold of {self.computer()}")

    def restore(self, file, **more):
        begun = answer(self.api.post("/api/computer/restore", json={"file": str(file), **more}))
        return self.until(lambda state: (state["restored"] or {}).get("id") == begun["id"])
