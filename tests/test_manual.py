"""The manual's examples are run, its links followed, and the buttons that it names looked for."""

import doctest
import re
import shlex

import pytest

from clinch_service.cli import main
from clinch_service.formats import read_announcement
from tests.needs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
DIRECTORS_PAGES = [
    *("first-event", "recipes", "troubleshooting", "players", "prizes", "results", "last-round"),
    *("paying", "hall", "teams", "prize-fund", "prize-giving", "publishing"),
]
# Labels that the console builds from parts.
PUT_TOGETHER = {"It is postponed"}


def blocks(language):
    pattern = re.compile(rf"^ *```{language}\n(.*?)^ *```", re.S | re.M)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.fixture(autouse=True)
def in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split("\n")[0])
def test_a_command_prints_what_the_manual_shows(block, capsys):
    command, shown = block.split("\n", 1)
    assert main(shlex.split(re.sub(r"^\$ (\./run|clinchboard) ", "", command))) == 0
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block.split("\n")[0])
def test_python_answers_as_the_manual_shows(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("block", blocks("text"), ids=lambda block: block.split()[0])
def test_a_recipes_announcement_is_understood_whole(block):
    for section in read_announcement(block).sections:
        assert (section.unplaced, section.warnings) == ((), ())


@pytest.mark.parametrize("name", DIRECTORS_PAGES)
def test_words_in_bold_are_on_the_console(name):
    scripts = (ROOT / "dashboards/clinch_dashboards/static/console").rglob("*.js")
    console = " ".join(word for each in scripts for word in each.read_text("utf-8").split())
    page = " ".join((ROOT / f"docs/{name}.md").read_text("utf-8").split())
    named = set(re.findall(r"\*\*(.+?)\*\*", page)) - PUT_TOGETHER
    assert [words for words in named if words not in console] == []
