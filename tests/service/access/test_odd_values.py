"""Random bodies rarely pass validation, so this spoils good ones, one value at a time."""

import json
import os

import pytest

from tests.service.small import Small, section_file

ODD = ["a\x00b", "\ud800", 2**70, float("nan"), "1e999999", -1, None, [[]]]
if os.environ.get("FUZZ_EXAMPLES"):
    ODD += ["", " ", "9" * 5000, "NaN", "1/0", "²", 0, 1e308, 1e-320, True, {}, {"\ud800": 1}]

SETUP = {
    "prizes": [{"name": "Place", "cash": ["60"], "percent_of": "100", "trophies": ["Cup"]}],
    "rules": {"based_on": {"goal": 60, "entries": 36}, "clinch_limit": 10},
}
SECTION = {
    "PATCH": {"name": "Open", "rounds": 5, "clinch_limit": 10, "auto_lock_minutes": 5},
    "PUT /rounds/5/boards/1/result": {"result": "=", "replaces": "1-0", "reason": "R", "white": 1},
    "POST /what-if": {"results": {"2": "1-0"}},
    "PUT /prizes": {**SETUP, "version": 1},
    "POST /prizes/preview": SETUP,
    "POST /players": {"name": "Player 7", "score": "1", "tags": ["T"], "limit": "5"},
    "PATCH /players/6": {"name": "Player 6", "rating": 1300, "contact": "C", "age": 9},
    "PUT /rounds/5/boards/3": {"white": 5, "black": 6},
    "PUT /rounds/4/byes/6": {"points": "0"},
    "POST /rulings": {"kind": "give_prize", "list": "Place", "rank": 1, "player": 1, "reason": "R"},
    "POST /payments": {"player": 1, "amount": "1", "deduction": "0", "reason": "R", "version": 99},
    "POST /handovers": {"player": 1, "trophy": "Cup", "reason": "R"},
    "POST /lock": {"version": 1},
}
TOURNAMENT = {
    "PATCH": {"name": "N", "display_sections": ["a"], "display_text": "T", "tax_threshold": "6"},
    "POST /sections": section_file(players=[{"id": 1, "name": "P"}], games=[], prizes=[]),
    "POST /invitations": {"name": "N", "role": "clerk"},
    "POST /watches": {"path": "open.trf", "section": None},
}
OTHERS = {
    "POST /session": {"key": "k"},
    "POST /tournaments": {"name": "N"},
    "POST /split": {"fund": "100", "shares": ["50", "50"]},
    "POST /announcement": {"text": "$100-50"},
    "POST /setups": {"name": "N", "setup": {"prizes": []}},
}


def spoilt(value, odd):
    """The value with one leaf or one key replaced, in every way."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: each} for each in spoilt(inner, odd))
        if isinstance(odd, str):
            yield value | {odd: 1}
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in spoilt(value[0], odd))
    else:
        yield odd


def test_no_odd_value_gets_a_server_error(postgresql_service):
    """On PostgreSQL, which refuses more than SQLite does."""
    service = postgresql_service
    faults, headers = [], {"Content-Type": "application/json"}
    for odd in ODD:
        small = Small(service)
        small.enter(1, "1-0")
        groups = {small.path: SECTION, small.tournament_path: TOURNAMENT, "/api": OTHERS}
        for base, routes in groups.items():
            for route, good in routes.items():
                method, _, path = route.partition(" ")
                for body in map(json.dumps, spoilt(good, odd)):
                    sent = service.api.request(method, base + path, content=body, headers=headers)
                    faults += [(route, body[:200])] * sent.is_server_error
        for path in ("/report", "/events", "/payouts", "/review", "/export?format=xlsx"):
            faults += [(path, odd)] * service.api.get(small.path + path).is_server_error
    assert faults == []


@pytest.mark.parametrize("kind", ["multipart/form-data", "Multipart/Form-Data"])
@pytest.mark.parametrize("fields", [0, 1])
def test_no_odd_form_gets_a_server_error_for_its_idempotency_key(service, small, kind, fields):
    field = '--x\r\nContent-Disposition: form-data; name="plan"\r\n\r\n[]\r\n'
    body = f"{field * fields}--x--\r\n"
    headers = {"Content-Type": f"{kind}; boundary=x", "Idempotency-Key": small.id}
    for path in (f"{small.tournament_path}/imports", "/api/archives", f"{small.path}/unlock"):
        assert service.api.post(path, content=body, headers=headers).status_code == 422
