"""What a limit withheld, and whose money went where, is for the director alone."""

import json
import re
from pathlib import Path

import pytest

from clinch import Report
from clinch.report import view
from clinch_service.exports import Entry, export
from clinch_service.reporting.brief import brief
from tests.rules.sections import place, player, section
from tests.service.running import answer
from tests.service.small import Small

PLAYERS = [player(5, limit=77), player(4), player(3)]
# Of the 223 that Player 1's limit withholds, 170 lifts Player 2 to 1st and 53 is left for Player 3.
PASSED_ON = section(PLAYERS, [place(300, 130)])
UNAWARDED = section(PLAYERS, [place(300, 130)], excess="tie_only")
FIGURES = re.compile(r"(?<![\w.:-])(223|170|53 )|withheld from|won by")
LOCKED_BY_0_1 = Path(__file__).with_name("limits_locked_by_0.1.json")


def without_the_total(report):
    """The unawarded total names nobody, and is the fund less the awards, which are all public."""
    return json.dumps({name: report[name] for name in report if name != "unawarded_cash"})


@pytest.mark.parametrize("file", [PASSED_ON, UNAWARDED], ids=["passed on", "unawarded"])
@pytest.mark.parametrize("public_view", ["clinched", "everything"])
def test_no_way_out_gives_the_figures(service, file, public_view):
    small = Small(service, **{"games": []} | file.to_json())
    small.do("PATCH", public_view=public_view)
    assert "223" in without_the_total(small.get("/report"))

    report = answer(service.public.get(f"{small.path}/report"))
    texts = [without_the_total(report), service.public.get(f"{small.tournament_path}/live").text]
    every_column = ",".join(each["key"] for each in export_options(service)["columns"])
    for kind in ("prizes", "standings"):
        for format_ in ("text", "csv", "json"):
            asked = {"kind": kind, "format": format_, "columns": every_column}
            texts.append(service.public.get(f"{small.path}/export", params=asked).text)
    for text in texts:
        assert "prize limit" in text
        assert not FIGURES.search(text), text
    assert all(not each["players"] and not each.get("amount") for each in report["messages"])


def export_options(service):
    return answer(service.public.get("/api/export-options"))


@pytest.mark.parametrize("audience", ["clerk", "everything", "clinched"])
@pytest.mark.parametrize("stored", json.loads(LOCKED_BY_0_1.read_text("utf-8")), ids=["on", "left"])
def test_awards_that_were_locked_with_the_figures_in_their_text_lose_them(stored, audience):
    report = Report.model_validate(stored)
    seen = view(report, audience)
    exported = export([Entry(seen, PASSED_ON.setup)], columns=["name", "explanation"]).body
    for text in (without_the_total(seen.to_json()), str(brief(seen)), exported.decode()):
        assert "prize limit" in text
        assert not FIGURES.search(text), text
    assert view(report, "director").to_json() == stored
