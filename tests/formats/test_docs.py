"""The page on formats: its examples work, and it names every field of a section file."""

import re

import pytest

from clinch import Section
from clinch.section import BasedOn, Bye, CashRuling, Game, Player, PrizeList, PrizeRuling, Rules
from tests.formats.simulated import gist, read
from tests.needs import ROOT

PAGE = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```(\w*)\n(.*?)```", PAGE, re.DOTALL))


def test_the_sheet_and_the_section_file_are_the_same_event():
    sheet = read(EXAMPLES["csv"])
    assert gist(sheet.section) == gist(read(EXAMPLES["json"]).section)
    assert sheet.warnings == ()


@pytest.mark.parametrize(
    "record", [Section, Player, Game, Bye, PrizeList, Rules, BasedOn, CashRuling, PrizeRuling]
)
def test_every_field_is_named(record):
    assert [name for name in record.model_fields if not re.search(rf"`{name}(\[\])?`", PAGE)] == []
