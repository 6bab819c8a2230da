import json

import pytest

from clinch_service.cli import main
from clinch_service.formats import read_announcement
from clinch_service.formats.announcement.matching import matches
from tests.service.scholastic import section_file

TEXT = """Prizes 400 € based on 10 entries. In 2 sections.
Lower: 1st 100 €. Upper: 1st 200 €. Team prizes: 1st 100 €."""


def test_each_section_takes_its_own_part_and_the_teams_theirs(tmp_path, capsys):
    for name in ("Upper", "Lower"):
        (tmp_path / f"{name}.json").write_text(json.dumps(section_file(name)))
    files = [str(tmp_path / f"{name}.json") for name in ("Upper", "Lower")]
    assert main(["prizes", *files, "--announcement", TEXT, "--json"]) == 0
    upper, lower, teams = map(json.loads, capsys.readouterr().out.splitlines())
    assert [each["prizes"][0]["amount"] for each in (upper, lower)] == ["160.00", "80.00"]
    assert (upper["currency"], teams["by"]) == ("EUR", "school")
    assert main(["prizes", files[0], "--currency", "gbp"]) == 0
    assert "£200.00" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("parts", "sections", "found"),
    [
        (["Open", "Under 1800"], ["U1800 Section", "open"], [1, 0]),
        (["K-5", "K-5 U800"], ["K5 Under 800", "K-5 Championship"], [1, 0]),
        (["Major (under 1900)", "Minor"], ["U1900", "Blitz"], [0, None]),
        (["K-5 Open", "K-5 U800"], ["K-5"], [None]),
        (["Open", "Reserve"], ["Open A", "Open B"], [None, None]),
        ([None], ["A", "B"], [0, 0]),
    ],
)
def test_parts_are_matched_by_name_unless_in_doubt(parts, sections, found):
    assert matches(parts, sections) == found


@pytest.mark.parametrize(
    ("words", "raised"),
    [
        (", increased proportionally if more", True),
        (". Prizes will be raised with more entries", True),
        (". Prizes may be increased with more entries", False),
        (", not raised if more", False),
        (", increased by $100 if more", False),
    ],
)
def test_prizes_are_raised_only_where_that_is_promised(words, raised):
    read = read_announcement(f"$$1000 b/40{words}. Open: $400-200. Reserve: $300-100.")
    assert (read.based_on.raised, bool(read.sections[0].unplaced)) == (raised, not raised)
