import csv
import io
import zipfile

import openpyxl
import polars as pl
import pytest

import cosum
from cosum_plugins.writing import sheet_rows, xlsx
from tests.support import EXAMPLES, run_cosum


def csv_rows(result, **options):
    return list(csv.DictReader(io.StringIO(result.render("csv", **options).decode())))


def workbook(result):
    return openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))


@pytest.mark.parametrize("evidence", [False, True])
def test_csv_holds_the_frame(sample, evidence):
    rows = sample.to_frame(evidence).to_dicts()
    spelled = {"None": "", "True": "true", "False": "false"}
    expected = [{k: spelled.get(repr(v), str(v)) for k, v in row.items()} for row in rows]
    assert csv_rows(sample, evidence=evidence) == expected


@pytest.mark.parametrize("evidence", [False, True])
def test_no_csv_cell_is_a_formula(tricky, tricky_comparison, evidence):
    for result in (tricky, tricky_comparison):
        rows = csv_rows(result, evidence=evidence)
        # An impact is a number, and may be negative.
        cells = [cell for row in rows for name, cell in row.items() if name != "impact"]
        assert any(cell.startswith("'=SUM(A1)") for cell in cells)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) or "\x1b" in cell for cell in cells)


def test_csv_has_a_byte_order_mark_on_request(sample):
    assert sample.render("csv", bom=True) == b"\xef\xbb\xbf" + sample.render("csv")


def test_the_workbook_holds_the_frames_as_strings_and_numbers(tricky):
    book = workbook(tricky)
    assert book.sheetnames == ["Points", "Evidence", "Sections", "Uncovered", "Verdicts", "About"]
    for name, frame in (("Points", tricky.to_frame()), ("Evidence", tricky.to_frame(True))):
        stored = [
            tuple(v.replace("_x001B_", "\x1b") if isinstance(v, str) else v for v in row)
            for row in book[name].values
        ]
        assert stored == [tuple(frame.columns), *frame.rows()]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert not any(cell.hyperlink for cell in cells)


def test_a_comparison_lists_both_entities_evidence(tricky_comparison):
    head, *rows = workbook(tricky_comparison)["Evidence"].values
    passages = {(row[head.index("entity")], row[head.index("passage")]) for row in rows}
    for one in (tricky_comparison.a, tricky_comparison.b):
        assert (one.entity, "The button is excellent.") in passages


def test_rows_beyond_a_sheet_go_on_to_the_next(sample, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 21)
    sheets = [sheet for sheet in workbook(sample) if sheet.title.startswith("Evidence")]
    assert max(sheet.max_row for sheet in sheets) == 21
    assert [row for sheet in sheets for row in [*sheet.values][1:]] == sample.to_frame(True).rows()


def test_a_cell_is_cut_to_what_excel_holds():
    result = cosum.summarize([{"product": "x" + "😀" * 20_000, "text": "The lid is terrible."}])
    name = workbook(result)["Points"]["A2"].value
    assert name.endswith("😀…")
    assert len(name.encode("utf-16-le")) // 2 <= 32_767


@pytest.mark.parametrize("cells_at_once", [4, 1000])
def test_awkward_cells_are_read_back(monkeypatch, cells_at_once):
    monkeypatch.setattr(sheet_rows, "CELLS_AT_ONCE", cells_at_once)
    texts = ["<r>a & b</r>", " padded\n", "_x0041_", "bell\x07\r", "=1+1", None]
    numbers = [1.0, -0.087, 1e300, None, 2.5e-9, 7.0]
    table = pl.DataFrame({"<b>": texts, "row": numbers, "A": [None, 1, 2, 3, 4, -5]})
    stream = io.BytesIO()
    xlsx.write_workbook({"Sheet": table, "Empty": table.clear()}, stream)
    assert pl.read_excel(stream.getvalue()).equals(table)
    # In this mode it goes by the size that a sheet states.
    book = openpyxl.load_workbook(stream, read_only=True)
    assert [sheet.calculate_dimension() for sheet in book] == ["A1:C7", "A1:C1"]
    head, first, *_ = book["Sheet"].rows
    assert [cell.font.bold for cell in (head[0], first[0])] == [True, False]
    assert [cell.number_format for cell in first[:2]] == ["@", "General"]


def test_a_number_that_is_none_is_an_error_and_no_formula():
    stream = io.BytesIO()
    xlsx.write_workbook({"Sheet": pl.DataFrame({"x": [float("nan"), float("inf")]})}, stream)
    cells = openpyxl.load_workbook(stream)["Sheet"]["A"][1:]
    assert [(cell.data_type, cell.value) for cell in cells] == [("e", "#NUM!")] * 2


def test_a_workbook_has_the_same_bytes_at_any_time_and_place(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    run_cosum(EXAMPLES / "reviews.csv", "-o", tmp_path / "out.xlsx")
    assert (tmp_path / "out.xlsx").read_bytes() == sample.render("xlsx")
    assert {item.date_time[0] for item in zipfile.ZipFile(tmp_path / "out.xlsx").filelist} == {1980}


def test_a_workbook_is_not_written_to_a_terminal(sample):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    terminal = Terminal()
    with pytest.raises(cosum.ConfigError, match=r"-o FILE\.xlsx"):
        cosum.Pipeline(["format:xlsx"]).hooks.write(sample, terminal)
    assert not terminal.getvalue()
