"""The themes file: TOML that a person edits, so every fault names its line."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cosum import ConfigError, read_toml, suggest

THEMES_VERSION = 1
SIDES = {"positive": 1, "negative": -1}
_TEXTS = "a list of texts in quotes"
_KINDS = {
    **dict.fromkeys(("name", "side", "entity", "locale"), "a text in quotes"),
    **dict.fromkeys(("examples", "not", "words"), _TEXTS),
    "hide": "true or false",
}
_SYNTAX = (
    'Begin each theme with [[themes]], use straight "quotes" with commas between them, write true '
    "in lower case, and save as UTF-8."
)
_HEADER = re.compile(r"\s*\[\[\s*themes\s*\]\]")


@dataclass(frozen=True)
class Theme:
    """`side` is 1, -1, or 0 if none is given. `misses` are the file's `not`."""

    name: str
    side: int = 0
    examples: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    entity: str | None = None
    locale: str | None = None
    hide: bool = False


class _LineError(Exception):
    """The key at fault, and what is wrong."""


def read_themes(path: Path) -> list[Theme]:
    try:
        table = read_toml(path)
    except ConfigError as error:
        raise ConfigError(f"{error}\n{_SYNTAX}") from None
    themes, number = list[Theme](), -1
    by_name: dict[str, list[Theme]] = defaultdict(list)
    try:
        entries = _entries(table)
        for entry in entries:
            number += 1
            themes.append(theme := _theme(entry))
            _refuse_twin(theme, by_name[theme.name])
            by_name[theme.name].append(theme)
    except _LineError as fault:
        key, message = fault.args
        raise ConfigError(f"{path}, line {_line(path, number, key)}: {message}") from None
    return themes


def _entries(table: dict[str, Any]) -> list[dict[str, Any]]:
    for key in sorted(table.keys() - {"version", "themes"}):
        raise _LineError(key, f"'{key}' stands outside a theme. Begin each theme with [[themes]].")
    if (version := table.get("version", THEMES_VERSION)) != THEMES_VERSION:
        raise _LineError("version", f"this is version {version!r}; cosum reads {THEMES_VERSION}.")
    entries = table.get("themes", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise _LineError("themes", "begin each theme with [[themes]], in double brackets.")
    return entries


def _theme(entry: dict[str, Any]) -> Theme:
    for key, value in entry.items():
        if key not in _KINDS:
            raise _LineError(key, f"unknown key '{key}'. {suggest(key, _KINDS)}")
        if not _is_right(key, value):
            raise _LineError(key, f"'{key}' must be {_KINDS[key]}, and not blank.")
    if "name" not in entry:
        raise _LineError("themes", "this theme has no name.")
    side = entry.get("side", "").lower()
    if side and side not in SIDES:
        raise _LineError("side", 'a side is "positive" or "negative".')
    if entry.get("words") and (entry.get("examples") or entry.get("not")):
        raise _LineError(
            "words", "a theme counts either words or what is like its examples, not both."
        )
    examples, misses, words = (tuple(entry.get(key, ())) for key in ("examples", "not", "words"))
    rest = {key: entry[key] for key in ("entity", "locale", "hide") if key in entry}
    return Theme(entry["name"], SIDES.get(side, 0), examples, misses, words, **rest)


def _is_right(key: str, value: object) -> bool:
    if key == "hide":
        return isinstance(value, bool)
    texts = value if _KINDS[key] == _TEXTS else [value]
    return isinstance(texts, list) and all(isinstance(text, str) and text.strip() for text in texts)


def _refuse_twin(new: Theme, namesakes: list[Theme]) -> None:
    for old in namesakes:
        if old.entity and new.entity and old.entity != new.entity:
            continue
        if all(
            not a or not b or a == b for a, b in ((old.side, new.side), (old.locale, new.locale))
        ):
            advice = "To merge the two, move the examples into one."
            raise _LineError("name", f"an earlier theme is also named '{new.name}'. {advice}")


def _line(path: Path, number: int, key: str) -> int:
    """The line of `key` in the theme with this number, or before all themes for -1."""
    lines = path.read_text("utf-8-sig").split("\n")
    headers = [place for place, line in enumerate(lines) if _HEADER.match(line)]
    start = headers[number] if 0 <= number < len(headers) else 0
    is_key = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=\].]""").match
    return 1 + next((place for place in range(start, len(lines)) if is_key(lines[place])), start)


def as_toml(theme: Theme) -> str:
    """A theme that was found: its name, side, product, language and examples."""
    side = next((name for name, sign in SIDES.items() if sign == theme.side), None)
    keys = {"name": theme.name, "side": side, "entity": theme.entity, "locale": theme.locale}
    lines = [f"{key} = {_quoted(value)}" for key, value in keys.items() if value]
    examples = [f"    {_quoted(example)}," for example in theme.examples]
    return "\n".join(["[[themes]]", *lines, "examples = [", *examples, "]", ""])


def _quoted(text: str) -> str:
    """A JSON string is a TOML string, but for DEL."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
