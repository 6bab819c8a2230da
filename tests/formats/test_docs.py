"""The pages on formats: their examples work, and every field of a section file is named."""

import re

import pytest

from clinch import Section
from clinch.section import BasedOn, Bye, CashRuling, Game, Player, PrizeList, PrizeRuling, Rules
from tests.formats.simulated import gist, read
from tests.needs import ROOT

FORMATS = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
PAGE = (ROOT / "docs/section-file.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```(\w*)\n(.*?)```", FORMATS + PAGE, re.DOTALL))


def test_the_sheet_and_the_section_file_are_the_same_event():
    sheet = read(EXAMPLES["csv"])
    assert gist(sheet.section) == gist(read(EXAMPLES["json"]).section)
    assert sheet.warnings == ()


@pytest.mark.parametrize(
    "record", [Section, Player, Game, Bye, PrizeList, Rules, BasedOn, CashRuling, PrizeRuling]
)
def test_every_field_is_named(record):
    assert [name for name in record.model_fields if not re.search(rf"`{name}(\[\])?`", PAGE)] == []
