"""The API of every release keeps working: the OpenAPI document only ever grows."""

import json

import pytest

from tests.releases.make import HERE
from tests.releases.openapi_breaks import breaks
from tests.service.running import answer

FIRST = HERE / "openapi/0.1.json"
GONE = object()

SECTION = ("paths", "/api/sections/{section}")
EXPORT = ("paths", "/api/sections/{section}/export", "get")
RULING = ("paths", "/api/sections/{section}/rulings", "post")
JSON = ("content", "application/json", "schema")
ANSWER = (*SECTION, "get", "responses", "200", *JSON)
SCHEMAS = ("components", "schemas")
PLAYER = (*SCHEMAS, "Player", "properties")
PROBLEM = (*SCHEMAS, "Problem")
TEXT = {"type": "string"}
DESCRIBED = {"type": "object", "properties": {"id": TEXT}, "required": ["id"]}


def parameter(**more):
    return lambda listed: [*listed, {"name": "new", "in": "query", "schema": TEXT, **more}]


def all_but_the_last(listed):
    return listed[:-1]


# Where the released document is changed, what to, and the words of the break that it must give.
BREAKS = [
    (SECTION, GONE, "GET /api/sections/{section}: is lost"),
    ((*SECTION, "patch"), GONE, "PATCH /api/sections/{section}: is lost"),
    ((*EXPORT, "parameters"), all_but_the_last, "is lost"),
    ((*EXPORT, "parameters"), parameter(required=True), "query new: is newly required"),
    ((*EXPORT, "parameters", -1, "required"), True, "is newly required"),
    ((*EXPORT, "parameters", 0, "schema", "maxLength"), 4, "is narrowed by maxLength"),
    ((*EXPORT, "requestBody"), {"required": True}, "body: is newly required"),
    ((*RULING, "requestBody", "content"), {}, "application/json is lost"),
    ((*RULING, "requestBody", *JSON, "oneOf"), all_but_the_last, "rulings body"),
    ((*RULING, "responses", "201"), GONE, "201: is lost"),
    ((*PLAYER, "contact"), GONE, "players[].contact: is lost"),
    ((*SCHEMAS, "Player", "required"), ["id", "name", "age"], "age: is newly required"),
    ((*SCHEMAS, "Result", "enum"), all_but_the_last, "' is lost"),
    ((*SCHEMAS, "PrizeRuling", "properties", "kind", "const"), "give", "'give_prize' is lost"),
    ((*PLAYER, "name", "enum"), ["Player 1"], "name: is narrowed to"),
    ((*PLAYER, "name", "maxLength"), 199, "name: is narrowed by maxLength"),
    ((*PLAYER, "name", "minLength"), 1, "name: is narrowed by minLength"),
    ((*PLAYER, "name", "pattern"), "^P", "name: is narrowed by pattern"),
    ((*PLAYER, "id", "minimum"), 1, "id: is narrowed by minimum"),
    ((*PLAYER, "id", "type"), "string", "id: can no longer be integer"),
    ((*PLAYER, "score", "type"), "string", "score: can no longer be number"),
    ((*PLAYER, "rating", "anyOf"), all_but_the_last, "rating: can no longer be null"),
    ((*PLAYER, "rating", "anyOf", 0, "maximum"), 3000, "rating: is narrowed by maximum"),
    ((*PLAYER, "tags", "maxItems"), 5, "tags: is narrowed by maxItems"),
    ((*PLAYER, "tags", "items", "maxLength"), 5, "tags[]: is narrowed by maxLength"),
    ((*PLAYER, "withdrawn", "default"), True, "withdrawn: the default is no longer False"),
    ((*SCHEMAS, "Section", "properties", "rules", "default", "ties"), "rank", "is no longer {"),
    ((*SCHEMAS, "WhatIf", "properties", "results", "additionalProperties"), False, "no longer has"),
    ((*PROBLEM, "properties", "code"), GONE, "default.code: is lost"),
    ((*PROBLEM, "required"), all_but_the_last, "default.detail: may now be absent"),
    ((*PROBLEM, "properties", "code", "type"), ["string", "null"], "code: may now be null"),
    ((*PROBLEM, "properties", "status", "type"), "number", "status: may now be number"),
    (ANSWER, {"type": "array"}, "200: can no longer be object"),
    (("components", "securitySchemes", "token"), GONE, "token is lost"),
]
GROWTH = [
    (("paths", "/api/new"), {"get": {"responses": {}}}),
    ((*EXPORT, "parameters"), parameter()),
    ((*EXPORT, "responses", "200"), {"content": {"text/csv": {}}}),
    ((*RULING, "responses", "200"), {}),
    ((*RULING, "requestBody", *JSON, "oneOf"), lambda listed: [DESCRIBED, *listed]),
    ((*PLAYER, "team"), TEXT),
    ((*PLAYER, "name"), {"anyOf": [TEXT, {"type": "null"}], "title": "Another title"}),
    ((*PLAYER, "name", "maxLength"), 201),
    ((*PLAYER, "id", "type"), "number"),
    ((*SCHEMAS, "Player", "required"), all_but_the_last),
    ((*SCHEMAS, "Result", "enum"), lambda listed: [*listed, "2-0"]),
    (PROBLEM, lambda schema: schema | {"required": [*schema["required"], "new"]}),
    (ANSWER, DESCRIBED | {"additionalProperties": False}),
    (ANSWER, {"anyOf": [DESCRIBED, {"$ref": "#/components/schemas/Problem"}]}),
]


def released():
    return json.loads(FIRST.read_bytes())


def changed(place, value):
    document = holder = released()
    for step in place[:-1]:
        holder = holder[step]
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value(holder[place[-1]]) if callable(value) else value
    return document


@pytest.mark.parametrize("frozen", sorted(FIRST.parent.iterdir()), ids=lambda path: path.stem)
def test_todays_document_has_only_grown(service, frozen):
    today = answer(service.public.get("/openapi.json"))
    assert breaks(json.loads(frozen.read_bytes()), today) == []


@pytest.mark.parametrize(("place", "value", "words"), BREAKS, ids=[each[2] for each in BREAKS])
def test_the_comparison_finds_each_kind_of_break(place, value, words):
    found = breaks(released(), changed(place, value))
    assert any(words in each for each in found), found


@pytest.mark.parametrize(("place", "value"), GROWTH)
def test_the_comparison_lets_it_grow(place, value):
    assert breaks(released(), changed(place, value)) == []


def test_an_answer_that_was_described_stays_described():
    assert "GET /api/sections/{section} 200.id: is lost" in breaks(
        changed(ANSWER, DESCRIBED), released()
    )


def test_a_request_that_took_any_keys_still_must():
    place = (*SCHEMAS, "Player", "additionalProperties")
    assert breaks(changed(place, True), released())
