"""Helpers for the tests of the input stage and the readers."""

from pathlib import Path

from cosum import ReadOptions
from cosum_plugins.reading.tables import Tables

EXPORTS = Path(__file__).parent / "plugins" / "reading" / "exports"


def load(source, **options):
    return Tables().cosum_load(source, ReadOptions(**options))


def saved(path, content, encoding="utf-8"):
    """The path, after writing text or bytes to it exactly."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def texts(source, **options):
    return load(source, **options).frame["text"].to_list()


def rows(source, *columns, **options):
    return load(source, **options).frame.select(columns).rows()
