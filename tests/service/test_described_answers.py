"""The document describes every answer. `client_of` holds each test's answers to it."""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.service.running import answer, document

# An event as it is stored, and an export's sheets, have keys that depend on their kind.
LOOSE = {"HistoryLine.data", "ArchivedEvent.data"}
LOOSE |= {f"get /api/{each}s/{{{each}}}/export" for each in ("section", "tournament")}
LOOSE |= {"get /api/tournaments/{tournament}/awards/export"}


def loose_parts(schema, at, named, seen):
    """The places that would take any value, or an object with any keys."""
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name not in seen:
            seen.add(name)
            yield from loose_parts(named[name], name, named, seen)
    elif choices := schema.get("anyOf") or schema.get("oneOf"):
        for each in choices:
            yield from loose_parts(each, at, named, seen)
    elif "properties" in schema:
        for key, each in schema["properties"].items():
            yield from loose_parts(each, f"{at}.{key}", named, seen)
    elif schema.get("type") in ("object", "array"):
        inner = schema.get("additionalProperties") or schema.get("items")
        for each in schema.get("prefixItems") or [inner if isinstance(inner, dict) else {}]:
            yield from loose_parts(each, at, named, seen)
    elif not schema.keys() & {"type", "enum"}:
        yield at


def test_no_answer_is_undescribed(service):
    published = answer(service.public.get("/openapi.json"))
    named, loose, seen = published["components"]["schemas"], set(), set()
    for path, operations in published["paths"].items():
        for method, operation in operations.items():
            (success,) = (v for status, v in operation["responses"].items() if status[0] == "2")
            for content in success.get("content", {"": {"schema": {}}}).values():
                loose.update(loose_parts(content["schema"], f"{method} {path}", named, seen))
    assert loose == LOOSE


def test_a_field_that_a_view_hides_has_no_default(service):
    named = answer(service.public.get("/openapi.json"))["components"]["schemas"]
    assert "default" not in named["StampedReport"]["properties"]["remaining_games"]
    assert "default" not in named["PlayerLine"]["properties"]["possible_trophies"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda report: report.update(new=1), "'new' was unexpected"),
        (lambda report: report["players"][0].update(new=1), "'new' was unexpected"),
        (lambda report: report.pop("epoch"), "is a required property"),
        (lambda report: report["players"][0].update(score=3.5), "is not of type"),
    ],
)
def test_the_check_finds_an_answer_that_differs(service, small, change, words):
    real = service.api.get(f"/api/sections/{small.id}/report")
    change(report := real.json())
    with pytest.raises(AssertionError, match=words):
        document().check(httpx.Response(200, json=report, request=real.request))


def test_a_retry_gets_its_stored_answer_whatever_its_shape(own_service):
    def create():
        return own_service.api.post(
            "/api/tournaments", json={"name": "Simulated Open"}, headers={"Idempotency-Key": "1"}
        )

    create()
    stored = {"id": 7, "of_another_release": [None, "1.50"]}
    with closing(sqlite3.connect(own_service.database)) as database, database:
        database.execute("UPDATE receipts SET answer = ?", [json.dumps(stored)])
    own_service.api.event_hooks = {}
    assert answer(create()) == stored
