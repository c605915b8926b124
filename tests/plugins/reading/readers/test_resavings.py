"""The samples, saved again in the ways that people save them, are the same reviews."""

import csv
import gzip
import io
import json

import openpyxl
import polars as pl
import pytest

from cosum import InputError
from tests.reading import load, saved, texts
from tests.support import EXAMPLES


def delimited(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def json_lines(rows):
    return "".join(json.dumps(record) + "\n" for record in records(rows))


def by_product(rows):
    products = {}
    for id_, product, stars, text in rows[1:]:
        products.setdefault(product, []).append({"id": id_, "stars": int(stars), "text": text})
    return products


def nested(rows):
    products = by_product(rows).items()
    return [{"name": name, "rating": 3, "id": name, "reviews": own} for name, own in products]


def workbook(*sheets):
    book, stream = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell and cell.isdigit() else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def parquet(rows):
    pl.DataFrame(records(rows)).write_parquet(stream := io.BytesIO())
    return stream.getvalue()


TITLES = [["Export of reviews"], ["Product", "all"], []]
SAVINGS = {
    "semicolons": lambda rows: delimited(rows, delimiter=";", lineterminator="\r\n"),
    "tabs": lambda rows: delimited(rows, delimiter="\t"),
    "bars": lambda rows: delimited(rows, delimiter="|"),
    "old Mac": lambda rows: delimited(rows, lineterminator="\r"),
    "all quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "no last line end": lambda rows: delimited(rows).rstrip(),
    "padded": lambda rows: "".join(", ".join(f'"{c}"' for c in row) + "\n" for row in rows),
    "sep line": lambda rows: "sep=;\n" + delimited(rows, delimiter=";"),
    "titles": lambda rows: delimited(TITLES + rows),
    "blank rows": lambda rows: delimited([*rows[:3], [], [""] * 4, ["  "], *rows[3:], []]),
    "joined exports": lambda rows: delimited([*rows[:9], rows[0], *rows[9:]]),
    "loud header": lambda rows: delimited([[f" {name.upper()} " for name in rows[0]], *rows[1:]]),
    "reversed": lambda rows: delimited(["", *row[::-1], ""] for row in rows),
    "BOM": lambda rows: delimited(rows).encode("utf-8-sig"),
    "UTF-16": lambda rows: delimited(rows, delimiter="\t").encode("utf-16"),
    "UTF-16 unmarked": lambda rows: delimited(rows).encode("utf-16-le"),
    "Windows-1250": lambda rows: delimited(rows, delimiter=";").encode("cp1250"),
    "gzip": lambda rows: gzip.compress(delimited(rows).encode("cp1250")),
    "JSON Lines": json_lines,
    "JSON Lines, BOM": lambda rows: json_lines(rows).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "JSON array": lambda rows: json.dumps(records(rows), indent=2),
    "jq": lambda rows: "\n".join(json.dumps(record, indent=2) for record in records(rows)),
    "envelope": lambda rows: json.dumps({"message": "ok", "page": 1, "data": records(rows)}),
    "deep envelope": lambda rows: json.dumps({"result": {"items": records(rows)}, "page": {}}),
    "pages": lambda rows: "\n".join(json.dumps({"data": [record]}) for record in records(rows)),
    "by product": lambda rows: json.dumps(by_product(rows)),
    "nested": lambda rows: json.dumps(nested(rows)),
    "nested lines": lambda rows: "\n".join(map(json.dumps, nested(rows))),
    "pandas": lambda rows: json.dumps(
        {name: dict(enumerate(cells)) for name, *cells in zip(*rows, strict=True)}
    ),
    "xlsx": lambda rows: workbook(rows),
    "xlsx, titled": lambda rows: workbook([["Notes"], ["Made in May."]], TITLES + rows),
    "xlsx, two sheets": lambda rows: workbook(rows[:9], rows[:1] + rows[9:]),
    "Parquet": parquet,
}


@pytest.mark.parametrize("sample", ["reviews.csv", "recenze.csv"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_resaved_sample_is_the_same(sample, saving, tmp_path):
    rows = list(csv.reader((EXAMPLES / sample).read_text("utf-8").splitlines()))
    expected = [(product, id_, float(stars), text) for id_, product, stars, text in rows[1:]]
    path = saved(tmp_path / "export.dat", SAVINGS[saving](rows))
    for source in (path, io.BytesIO(path.read_bytes())):
        reviews = load(source)
        assert reviews.frame.select("entity", "id", "rating", "text").rows() == expected
        assert reviews.counts == {"rows": len(expected), "empty": 0, "duplicates": 0}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The café isn’t worth £5.", "cp1252"),
        ("Très bon hôtel, à côté de la gare.", "cp1252"),
        ("Příliš hlučná konvice, víko špatně těsní.", "cp1250"),
        ("Крышка плохо закрывается и течёт.", "cp1251"),
        ("质量很好，物流也很快。包装有点破损。", "gb18030"),
    ],
)
def test_a_guessed_encoding_is_reported(text, encoding, tmp_path):
    reviews = load(saved(tmp_path / "a.txt", "Fine.\n" * 30_000 + text, encoding))
    assert reviews.frame["text"][-1] == text
    assert "--encoding" in reviews.notes[0]


def test_encoding_overrules_the_guess(tmp_path):
    path = saved(tmp_path / "a.txt", "Fine.\nDobře.", "cp852")
    assert texts(path, encoding="cp852") == ["Fine.", "Dobře."]
    with pytest.raises(InputError, match="Line 2 is not valid utf-8"):
        load(path, encoding="utf-8")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        (EXAMPLES / "reviews.txt").read_text("utf-8").splitlines(),
        ["Good, cheap", "Bad, slow", "Nice, warm", "Loud, big"],
        ["Great", "Comment", "Awful"],
        ["[Update] It broke.", '"Great" is too kind.', 'A 5" screen; fine.', "{sigh} no"],
        ["Pros: warm; cons: leaks", "A\u2028B\x0cC"],
    ],
)
def test_lines_of_prose_are_not_taken_for_a_table(name, lines, tmp_path):
    assert texts(saved(tmp_path / name, "\r\n".join(lines) + "\r\n\r\n")) == lines


def test_short_lines_with_one_comma_are_text():
    assert len(texts(io.BytesIO("很好,不错\n太慢,不好\n便宜,好用\n漂亮,结实\n".encode()))) == 4


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('id,text\n007,"Two\r\nlines, ""quoted"""\n', ['Two\r\nlines, "quoted"']),
        ('id,text\n007,A 5" screen\n2,A 7" one\n', ['A 5" screen', 'A 7" one']),
        ('id,text\n007,A 5" or 7" screen\n', ['A 5" or 7" screen']),
        ('id\ttext\n007\t"Great\n2\t"Meh" I say\n', ['"Great', '"Meh" I say']),
        ("id,text,stars\n007,NA\n2,null,4\n", ["NA", "null"]),
        (
            "id;text\n007;Good, cheap, warm\n2;Bad, slow, big\n",
            ["Good, cheap, warm", "Bad, slow, big"],
        ),
    ],
)
def test_cells_are_kept_as_they_are(content, expected, tmp_path):
    frame = load(saved(tmp_path / "a.csv", content)).frame
    assert (frame["id"][0], frame["text"].to_list()) == ("007", expected)


def test_a_line_break_outside_quotes_is_reported(tmp_path):
    reviews = load(saved(tmp_path / "a.csv", "id,text,stars\n1,Hot,5\n2,Good\nand more,5\n"))
    assert "Line 3 has fewer fields than the header (2 lines" in reviews.notes[1]


def test_endless_json_keys_do_not_hide_a_known_one(tmp_path):
    lines = [json.dumps({"text": "Good.", f"key{number}": 1}) for number in range(300)]
    path = saved(tmp_path / "a.json", "\n".join([*lines, '{"text": "Bad.", "stars": 1}']))
    assert load(path).frame["rating"].to_list() == [*[None] * 300, 1]


def test_one_column_keeps_its_commas(tmp_path):
    path = saved(tmp_path / "a.csv", 'Review\nGood, cheap.\n"Bad, slow."\n')
    assert texts(path) == ["Good, cheap.", "Bad, slow."]


def test_a_table_without_a_header_is_read_by_number(tmp_path):
    path = saved(tmp_path / "a.csv", "Mug,5,Hot.\nMug,1,Leaks.\nCup,3,Small.\n")
    with pytest.raises(InputError, match=r"no header row.*--text-column 3"):
        load(path)
    reviews = load(path, text_column="3", entity_column="1")
    assert reviews.frame.select("entity", "text").rows()[::2] == [
        ("Mug", "Hot."),
        ("Cup", "Small."),
    ]


def test_json_values_of_mixed_types(tmp_path):
    lines = [
        '{"id": 12345678901234567890, "stars": "4", "text": "One.", "user": {"name": "Ann"}}',
        '{"id": "007", "stars": 4.5, "text": "Two.", "user": null, "pros": ["Hot", "Big"]}',
        '{"id": 3, "stars": NaN, "text": "Three.", "user": "Bob"}',
    ]
    frame = load(saved(tmp_path / "a.json", "\n".join(lines))).frame
    assert frame.select("id", "rating", "text").rows() == [
        ("12345678901234567890", 4, "One."),
        ("007", 4.5, "Two."),
        ("007", 4.5, "Hot\nBig"),
        ("3", None, "Three."),
    ]


@pytest.mark.parametrize("write", [delimited, json_lines])
def test_a_file_of_many_blocks(write, tmp_path):
    rows = [["id", "text"], *([str(n), f'Line "{n}"\nand, more.' * 50] for n in range(9000))]
    rows[8000][1] = "A lone\rreturn\nhere."
    path = saved(tmp_path / "big", content := write(rows))
    assert load(path).frame.select("id", "text").rows() == [tuple(row) for row in rows[1:]]
    first_of_last = content.count("\n") - write(rows[:1] + rows[-1:]).count("\n") + 1
    with pytest.raises(InputError, match=r"cut off") as fault:
        load(saved(path, content[:-9]))
    line = int(str(fault.value).split("Line ")[1].split()[0].replace(",", ""))
    assert 0 <= line - first_of_last <= 2


def test_mac_roman_french(tmp_path):
    lines = ["Très bon hôtel, à côté de la gare.", "Le petit déjeuner est décevant."]
    assert texts(saved(tmp_path / "a.txt", "\r".join(lines), "mac_roman")) == lines


def test_sheets_whose_other_columns_differ(tmp_path):
    sheets = [
        [["stars", "review", "Food"], ["5", "Hot soup.", "4"], ["4", "Good tea.", "4"]],
        [["North branch"], [], ["Parking", "Review", "Stars"], ["3", "Cold soup.", "1"]],
        [["Rating", "Comments"], ["2", "Slow waiter."]],
        [["Branch", "Comments"], ["North", "Opened in May."]],
    ]
    reviews = load(saved(tmp_path / "a.xlsx", workbook(*sheets)))
    assert sorted(reviews.frame["rating"]) == [1, 2, 4, 5]
    assert reviews.notes[-1].endswith(", not 'Sheet3'.")


def test_a_feed_with_more_links_than_reviews(tmp_path):
    entry = {"content": {"label": "It crashes."}}
    for entries in (entry, [entry]):
        feed = {"feed": {"link": [{"href": "a"}] * 6, "title": {"label": "App"}, "entry": entries}}
        assert texts(saved(tmp_path / "a.json", json.dumps(feed))) == ["It crashes."]
