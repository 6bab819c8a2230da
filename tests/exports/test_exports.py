import csv
import io
import json

import openpyxl
import pytest
from bs4 import BeautifulSoup

from clinch import InputError, PrizeSetup, prize_report
from clinch.report import locked, view
from clinch_service.exports import FORMATS, Entry, export
from tests.rules.sections import game, place, player, section, under

HOSTILE = ['=HYPERLINK("x";"y")', "<script>alert(1)</script>", "@Zoë, -1;=2"]
LAST_ROUND = section(
    [
        player(4, name=HOSTILE[0], contact="555-0100"),
        player(2.5, name=HOSTILE[1]),
        player(2.5, name=HOSTILE[2]),
    ],
    [place(200, 100, trophies=["Cup"]), under(1000, 30), place(5, name="Junior", max_age=12)],
    games=[game(5, 2, 3, board=7)],
).changed(name="=Open [A/B]")
FINISHED = LAST_ROUND.with_results({(5, 7): "1/2-1/2"})


def entry(of, audience="director"):
    return Entry(view(prize_report(of, live=True), audience), of.setup)


def cells(exported):
    """Every piece of text in the file, as the program that opens it would see it."""
    body = exported.body
    if exported.extension == "xlsx":
        book = openpyxl.load_workbook(io.BytesIO(body))
        found = [cell for page in book for row in page.rows for cell in row]
        assert not [cell for cell in found if cell.data_type == "f"]
        return [str(cell.value) for cell in found if cell.value is not None]
    if exported.extension == "csv":
        found = [cell for row in csv.reader(io.StringIO(body.decode("utf-8-sig"))) for cell in row]
        assert not [cell for cell in found if cell.startswith(("=", "+", "-", "@"))]
        return found
    if exported.extension == "html":
        page = BeautifulSoup(body, "lxml")
        assert not page.select("script, [src], [href]")
        return list(page.stripped_strings)
    if exported.extension == "json":
        return [json.dumps(json.loads(body), ensure_ascii=False).replace('\\"', '"')]
    return [body.decode()]


def text(*entries, **options):
    return "\n".join(cells(export(entries, **options)))


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("kind", ["prizes", "pending", "standings"])
def test_the_banner_and_public_messages_go_wherever_prizes_do(kind, format_):
    for each in (entry(LAST_ROUND), entry(FINISHED), entry(LAST_ROUND.changed(rounds=6))):
        shown = text(each, kind=kind, format=format_, columns=["name", "cash"])
        assert each.report.banner in shown
        assert "CHECK CLASS SETUP - no registered player fits U1000." in shown
        assert "No age is recorded" not in shown


@pytest.mark.parametrize("format_", FORMATS)
def test_names_stay_text(format_):
    shown = text(entry(FINISHED), entry(FINISHED), format=format_, title="=Spring <b>Open</b>")
    assert all(name in shown for name in HOSTILE)


def test_the_prize_report_shows_only_what_is_clinched():
    shown = text(entry(LAST_ROUND))
    assert "Only clinched prizes are shown." in shown
    assert (HOSTILE[0] in shown, HOSTILE[1] in shown) == (True, False)


def test_the_final_report_as_a_table():
    final = Entry(locked(prize_report(FINISHED)), FINISHED.setup)
    columns = ["place", "number", "cash", "split", "trophies", "credited_to", "contact"]
    (sheet,) = json.loads(export([final], format="json", columns=columns).body)["sections"]
    (table,) = sheet["tables"]
    assert sheet["banner"] == "FINAL AWARDS"
    assert table["headers"] == ["Place", "#", "Cash", "Split", "Trophies", "Credited to", "Contact"]
    assert table["rows"] == [
        ["1st", 1, "200.00", None, "Cup", "1st", "555-0100"],
        ["2T", 2, "50.00", "2-way", "", "2nd", None],
        ["2T", 3, "50.00", "2-way", "", "2nd", None],
    ]
    assert sheet["footer"] == ["Total cash awarded: 300.00. Fund: 335.00. Unawarded: 35.00."]


def test_a_spreadsheet_can_add_up_the_cash():
    body = export([entry(FINISHED)], format="xlsx", columns=["cash"]).body
    values = [row[0] for row in openpyxl.load_workbook(io.BytesIO(body)).active.values]
    assert [value for value in values if isinstance(value, int | float)] == [200, 50, 50]


def test_standings_without_prizes_have_no_word_of_them():
    shown = text(entry(LAST_ROUND), kind="standings", with_prizes=False, columns=["name", "cash"])
    assert HOSTILE[1] in shown
    assert not any(word in shown for word in ("200", "PARTIAL", "CHECK", "Cup"))


def test_an_export_shows_no_more_than_its_view():
    everything = {"kind": "pending", "columns": ["name", "most", "contact"]}
    assert HOSTILE[1] in text(entry(LAST_ROUND, "everything"), **everything)
    assert HOSTILE[1] not in text(entry(LAST_ROUND, "clinched"), **everything)
    assert "555" not in text(entry(FINISHED, "everything"), columns=["name", "contact"])
    hidden = text(entry(FINISHED, "nothing"), kind="standings")
    assert ("awaiting the director's lock" in hidden, HOSTILE[0] in hidden) == (True, False)


def test_an_assigned_board_is_not_printed_as_a_fact():
    unnumbered = LAST_ROUND.changed(games=[game(5, 2, 3)])
    shown = text(entry(unnumbered), kind="pending")
    assert f"{HOSTILE[1]} v {HOSTILE[2]}" in shown
    assert "Playing on" not in shown


def test_the_setup_prints_and_loads_again():
    scaled = FINISHED.changed(rules={"based_on": {"percent": 60, "guaranteed_places": 1}})
    shown = " ".join(text(entry(scaled), kind="setup").split())
    assert "Place everyone 2nd 100.00 60.00" in shown
    assert "U1000 rated 999 or below 1st 30.00 18.00" in shown
    assert "Prizes are paid at 60%; 1 place guaranteed." in shown
    saved = export([entry(scaled)], kind="setup", format="json").body
    assert PrizeSetup.parse(json.loads(saved)) == scaled.setup


@pytest.mark.parametrize("options", [{"kind": "x"}, {"format": "x"}, {"columns": ["x"]}])
def test_an_unknown_choice_is_refused(options):
    with pytest.raises(InputError, match=f"^{next(iter(options))}: "):
        export([entry(FINISHED)], **options)


@pytest.mark.parametrize("kind", ["prizes", "standings", "setup"])
def test_thousands_are_separated_for_people_and_not_for_programs(kind):
    rich = [entry(FINISHED.changed(prizes=[place(12_000, 100)]))] * 2
    for format_, amount in [("text", "12,000.00"), ("html", "12,000.00"), ("csv", "12000.00")]:
        shown = text(*rich, kind=kind, format=format_)
        assert amount in shown.split()
        assert "Fund: 12,100.00." in shown
        assert "1,500" not in shown
    assert '"12000.00"' in text(*rich, kind=kind, format="json")
    page = openpyxl.load_workbook(io.BytesIO(export(rich, kind=kind, format="xlsx").body)).active
    shapes = {cell.value: cell.number_format for row in page.rows for cell in row}
    assert (shapes[12_000], shapes.get(1500, "General")) == ("#,##0.00", "General")


def test_a_page_of_many_columns_prints_on_its_side():
    few = ["place", "name", "score", "cash", "summary"]
    many = [*few, "number", "rating", "status", "standing"]
    pages = [export([entry(FINISHED)], format="html", columns=keys).body for keys in (few, many)]
    assert [b"size: landscape" in page for page in pages] == [False, True]
