"""A reader from another distribution, written without importing cosum."""

import pytest

from cosum.cli.main import run
from cosum.plugins import discovery
from tests.reading import saved
from tests.support import EXAMPLES

MODULE = '''
import io
import tomllib

class Toml:
    """Reviews as TOML tables."""

    def read(self, stream, options):
        return tomllib.load(stream)["review"]

class Cards:
    """The wrapper closes the stream when it goes."""

    def read(self, stream, options):
        return io.TextIOWrapper(stream, "utf-8").read().split("---")
'''
ENTRY_POINTS = """[cosum.readers]
toml = strangers:Toml
cards = strangers:Cards
avro = no_such_module:Reader
csv = no_such_module:Reader
"""


@pytest.fixture
def cosum(tmp_path, monkeypatch, capsys):
    saved(tmp_path / "strangers.py", MODULE)
    saved(tmp_path / "strangers-1.0.dist-info" / "METADATA", "Name: strangers\nVersion: 1.0\n")
    saved(tmp_path / "strangers-1.0.dist-info" / "entry_points.txt", ENTRY_POINTS)
    monkeypatch.syspath_prepend(tmp_path)
    discovery._scan.cache_clear()

    def printed(*arguments):
        run([*map(str, arguments)])
        return capsys.readouterr()

    yield printed
    discovery._scan.cache_clear()


def test_it_reads_its_extension_in_any_encoding(cosum, tmp_path):
    path = saved(tmp_path / "a.TOML", '[[review]]\ntext = "The lid is terrible."', "utf-16")
    assert "The lid is terrible." in cosum(path).out


def test_it_may_close_the_stream(cosum, tmp_path):
    assert "(2 reviews)" in cosum(saved(tmp_path / "a.cards", "The lid leaks.---Great.")).out


def test_a_broken_one_harms_only_its_own_files(cosum, tmp_path):
    assert "Harbour View Hotel" in cosum(EXAMPLES / "reviews.csv").out
    assert "'avro' from strangers 1.0 failed" in cosum(saved(tmp_path / "a.avro", "x")).err


def test_its_faults_are_one_message(cosum, tmp_path):
    assert "a.toml: Expected '='" in cosum(saved(tmp_path / "a.toml", "not toml")).err
    failed = cosum(saved(tmp_path / "b.txt", "x = 1"), "--set", "tables.reader=toml")
    assert "'toml' from strangers 1.0 failed: KeyError" in failed.err
