"""The manual's examples are run, and its links followed."""

import doctest
import re
import shlex

import pytest

from clinch_service.cli import main
from tests.needs import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.S | re.M)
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
