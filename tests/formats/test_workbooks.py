"""Workbooks as people lay them out."""

import io
import zipfile

import openpyxl
import pytest
import xlsxwriter

from clinch import InputError
from clinch_service.formats.archive import unpack
from clinch_service.formats.tables.workbook import workbook_lines
from tests.formats.simulated import gist, read

HEADER = ["Name", "Rating", "Score"]
EXPECTED = {"Aa": (1800, 4, None), "Bb": (1700, 4, None), "Cc": (None, 1, None)}


def workbook(rows, *merged, finish=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    if finish:
        finish(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_styles(count):
    """A few kilobytes, whatever the count."""
    styles = b'<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    styles += b"<cellXfs>" + b"<xf/>" * count + b"</cellXfs></styleSheet>"
    with (
        zipfile.ZipFile(io.BytesIO(workbook([HEADER, ["Aa", 1800, 2]]))) as plain,
        zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as styled,
    ):
        for name in plain.namelist():
            styled.writestr(name, styles if name == "xl/styles.xml" else plain.read(name))
    return data.getvalue()


@pytest.mark.parametrize(
    "written",
    [
        workbook([HEADER, ["Aa", 1800, 2], ["Bb", 1700], ["Cc", None, 0.5]], "C2:C3"),
        workbook(
            [
                ["Name", "Rating", None, "Score"],
                [None, "Post", "Pre"],
                *(["Aa", 1, 1800, 2], ["Bb", 1, 1700, 2], ["Cc", 1, None, 0.5]),
            ],
            *("A1:A2", "B1:C1", "D1:D2"),
        ),
        workbook([HEADER, ["Aa_x000D_\n", "1800", "2"], ["Bb", "1,700", "2.0"], ["Cc", "", "½"]]),
    ],
    ids=["a tie's merged score", "a header on two rows", "numbers as text"],
)
def test_layouts(written):
    reading = read(written)
    assert (gist(reading.section), reading.warnings) == (EXPECTED, ())


def test_a_players_second_line_is_not_another_player():
    rows = [[*HEADER, "Rd 1"], ["Aa", 900, 1, "W2"], [None] * 3 + ["w"], ["Bb", 800, 0, "L1"]]
    section = read(workbook(rows, "A2:A3", "B2:B3", "C2:C3")).section
    assert gist(section) == {"Aa": (900, 2, None), "Bb": (800, 0, None)}


def test_a_hidden_sheet_is_left_out_but_a_filtered_row_is_not():
    def hide(book):
        book.copy_worksheet(book.active).sheet_state = "hidden"
        book.active.row_dimensions[2].hidden = True

    rows = [HEADER, ["Aa", 1800, 2], ["Bb", 1700, 2], ["Cc", None, 0.5]]
    assert gist(read(workbook(rows, finish=hide)).section) == EXPECTED


def test_a_formula_gives_its_saved_value():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, ["Aa", 1800, 2], ["Bb", 1700], ["Cc", None, 0.5]]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("C3", "=1+1", None, 2)
    assert gist(read(data.getvalue()).section) == EXPECTED


def test_a_formula_with_no_saved_value_does_not_pass_for_a_blank():
    with pytest.raises(InputError, match="cell B2: its formula has not been calculated"):
        read(workbook([HEADER, ["Aa", "=1800+5", 2]]))


def test_millions_of_styles_are_refused_unread():
    assert gist(read(with_styles(1_000)).section) == {"Aa": (1800, 4, None)}
    with pytest.raises(InputError, match="far too many cell styles"):
        read(with_styles(3_000_000))


def test_a_cell_in_the_last_column_widens_no_row():
    scores = [("Aa", 1800, 2), ("Bb", 1700, 2), ("Cc", None, 0.5)]
    rows = [{"A": name, "B": rating, "C": score, "XFD": 1} for name, rating, score in scores]
    data = workbook([HEADER, *rows])
    assert [len(line.cells) for line in workbook_lines(data, unpack(data))] == [3] * 4
    assert gist(read(data).section) == EXPECTED
