"""One simulated event, written in every format and in the ways that people save files."""

import re
import unicodedata

import pytest

from clinch import InputError
from tests.formats.simulated import TEXT_WRITERS, WRITERS, gist, history, read, swiss

ACCENTED = swiss(name="Jouéur-Š, Nº{}")
TABLES = [name for name in TEXT_WRITERS if name not in ("section file", "sjson", "trf")]

BY_CLASS = ("vega html", "papi html")
"""Pages that are read by the classes of their elements, in which case does matter."""

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big end first": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
    "windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old mac line ends": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("players", [9, 120])
@pytest.mark.parametrize("written", WRITERS)
def test_each_format_gives_the_same_event(written, players):
    event = swiss(players, rounds=5)
    reading = read(WRITERS[written](event))
    assert gist(reading.section) == gist(event)
    assert history(reading.section) == history(event)
    assert reading.warnings == ()


@pytest.mark.parametrize("written", TEXT_WRITERS)
def test_how_a_file_is_saved_changes_nothing(written):
    text = TEXT_WRITERS[written](ACCENTED)
    clean = read(text)
    assert gist(clean.section) == gist(ACCENTED)
    assert [way for way, save in SAVED_AS.items() if read(save(text)) != clean] == []


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("written", [*(name for name in TABLES if name not in BY_CLASS), "trf"])
def test_letter_case_changes_nothing(written, case):
    event = swiss(name=case("Player {}"))
    assert history(read(case(TEXT_WRITERS[written](event))).section) == history(event)


@pytest.mark.parametrize("half", [",5", "½", " ½", ".50"])
@pytest.mark.parametrize("written", ["swisssys tsv", "swisssys html", "swisssys text", "wintd"])
def test_half_points_in_any_spelling(written, half):
    text = TEXT_WRITERS[written](swiss())
    assert read(re.sub(r"\.5\b", half, text)) == read(text)


@pytest.mark.parametrize("written", [name for name in TABLES if "html" not in name])
def test_titles_and_footnotes_change_no_result(written):
    text = f"2031 Club Championship\n\n{TEXT_WRITERS[written](swiss())}\nPrinted on 1 May\n"
    reading = read(text)
    assert gist(reading.section) == gist(swiss())
    assert reading.warnings == ()


@pytest.mark.parametrize("written", TEXT_WRITERS)
def test_a_half_written_file_is_refused_or_right(written):
    event = swiss(players=8, open_games=0)
    text = TEXT_WRITERS[written](event)
    refused = 0
    for end in range(0, len(text), 1 + len(text) // 400):
        try:
            section = read(text[:end]).section
        except InputError:
            refused += 1
        else:
            # A first row that is cut before its results is still a list of entries.
            assert gist(section) == gist(event) or not any(section.scores().values()), end
    assert refused > 100


@pytest.mark.parametrize("written", ["wintd", "swisssys tsv"])
def test_nothing_is_invented(written):
    section = read(TEXT_WRITERS[written](swiss())).section
    assert {(game.board, game.colours) for game in section.games} == {(None, written != "wintd")}
    assert section.rounds is None
    assert not any(player.withdrawn for player in section.players)
