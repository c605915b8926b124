import io
import zipfile

import pytest

import cosum
from cosum.cli import format_for

FORMATS = ["text", "json", "html", "markdown", "csv", "xlsx"]
pytestmark = pytest.mark.parametrize("name", FORMATS)


def content(result, name):
    written = result.render(name)
    if name == "xlsx":
        archive = zipfile.ZipFile(io.BytesIO(written))
        written = b"".join(map(archive.read, archive.namelist()))
    return written.decode()


def test_unused_columns_and_controls_stay_out(name, tricky, tricky_comparison):
    for result in (tricky, tricky_comparison):
        written = content(result, name)
        assert "The button is excellent." in written
        assert "zed@" not in written
        assert "\x1b" not in written


@pytest.mark.parametrize("settings", [{}, {"overall": True}, {"aspects": "auto"}])
def test_entities_with_nothing_to_quote(name, settings):
    records = [{"product": "silent", "text": ""}, {"product": "plain", "text": "It is."}]
    written = content(cosum.summarize(records, locale="en", **settings), name)
    assert "silent" in written


def test_a_comparison_with_no_points(name):
    records = [{"product": product, "text": "It is."} for product in ("first", "second")]
    written = content(cosum.compare(records, "first", "second"), name)
    assert written.startswith("kind,") if name == "csv" else "second" in written


def test_the_extension_chooses_the_format(name, tmp_path):
    for extension in cosum.find(name, "format").load().extensions:
        assert format_for(None, tmp_path / f"out{extension}") == [f"format:{name}"]
