"""Rows of cells, saved as text, a page, a workbook or a database."""

import csv
import html
import io
import struct
import zipfile

import odfdo
import openpyxl


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def aligned(rows):
    widths = [max(len(str(row[n])) for row in rows if len(row) > 1) for n in range(len(rows[-1]))]
    return "".join(" ".join(map(str.ljust, map(str, row), widths)) + "\n" for row in rows)


def page(rows):
    body = "".join("<tr>" + "".join(f"<td>{html.escape(str(c))}" for c in r) + "\n" for r in rows)
    return f"<html><body><table><tr><td>Menu</td><td><table>\n{body}</table></table></body></html>"


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Group {number}")
        for row in rows:
            sheet.append([str(cell) if isinstance(cell, str) else cell for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(*sheets):
    document = odfdo.Document("spreadsheet")
    document.body.clear()
    for number, rows in enumerate(sheets, 1):
        document.body.append(table := odfdo.Table(f"Group {number}"))
        table.set_values(rows)
        table.append_row(odfdo.Row(width=1, repeated=1_000_000))
    document.save(data := io.BytesIO())
    return data.getvalue()


def dbf(records):
    keys, width = list(records[0]), 30
    head = struct.pack("<B3xIHH20x", 3, len(records), 33 + 32 * len(keys), 1 + width * len(keys))
    head += b"".join(struct.pack("<11sc4xB15x", key.encode(), b"C", width) for key in keys)
    body = "".join(" " + "".join(f"{each[key]:<{width}}" for key in keys) for each in records)
    return head + b"\r" + body.encode("cp1252") + b"\x1a"


def zipped(*files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, file in enumerate(files):
            archive.writestr(f"folder/{number}", file)
    return data.getvalue()
