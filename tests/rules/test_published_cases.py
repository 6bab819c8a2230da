"""Figures from rulebook examples, vendors' manuals and directors' forums; each names its source.

Where directors disagree, `accept` holds more than one answer. The sources round differently, so
amounts match within a cent.
"""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from clinch import Section, prize_report

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases/cash.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_published_case(case):
    players = [{"name": f"Player {p['id']}", **p} for p in case["section"]["players"]]
    report = prize_report(Section.parse(case["section"] | {"players": players}))
    paid = {str(line.id): line.min_cash for line in report.players}

    def matches(answer):
        return all(abs(paid[id_] - Decimal(answer.get(id_, 0))) <= Decimal("0.01") for id_ in paid)

    assert report.state == "complete"
    assert any(map(matches, case["accept"])), paid
