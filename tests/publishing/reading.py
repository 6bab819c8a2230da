"""Reads a published copy as its pages do."""

import json

from tests.service.running import answer
from tests.service.small import eventually

PATH = "/api/publishing"


def _changed(old, changes):
    if not (isinstance(old, dict) and isinstance(changes, dict)):
        return changes
    return old | {key: _changed(old.get(key), value) for key, value in changes.items()}


class Reader:
    def __init__(self, read):
        """`read(path)` gives a file's bytes."""
        self._read = read

    def file(self, name):
        return json.loads(self._read(f"clinchboard-files/data/{name}"))

    def report(self, summary):
        report, lines = self.file(summary["report"]), self.file(summary["lines"])

        def line(entry):
            if isinstance(entry, list):
                return _changed(lines[entry[0]], entry[1])
            return entry if isinstance(entry, dict) else lines[entry]

        return report | {"players": list(map(line, report["players"]))} if lines else report

    def current(self):
        return json.loads(self._read("clinchboard-files/current.json"))

    def summaries(self):
        listed = (name for each in self.current()["tournaments"] for name in each["summaries"])
        return {each["message"]["id"]: each for each in map(self.file, listed)}

    def until(self, section, **fields):
        """The section's summary, once its message has these fields."""

        def arrived():
            try:
                summary = self.summaries()[section]
            except (FileNotFoundError, KeyError):
                return None
            return fields.items() <= summary["message"].items() and summary

        return eventually(arrived)


def reader_of(folder):
    return Reader(lambda path: (folder / path).read_bytes())


def all_the_data(folder):
    while True:
        try:
            return "".join(each.read_text("utf-8") for each in folder.rglob("*.json"))
        except FileNotFoundError:
            continue


def publish(service, target, **plan):
    return answer(service.api.put(PATH, json={"target": str(target), **plan}))


def in_state(service, state):
    return eventually(lambda: (x := answer(service.api.get(PATH)))["state"] == state and x)
