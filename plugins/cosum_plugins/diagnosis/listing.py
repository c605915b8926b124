"""What is installed, and each plugin's options."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING
from typing import Any

import click

import cosum
from cosum import STAGES, ConfigError, CosumError, find, installed, suggest
from cosum.plugins.config import read_preset
from cosum.plugins.discovery import Entry
from cosum.plugins.options import options_of
from cosum.plugins.stages import REGISTRIES
from cosum_plugins.shared.locale.lookup import find_locale

DEFAULT_PRESET = "default"


def describe(name: str | None) -> str:
    """A table of every entry or of one kind's, or the details of the entry called `name`."""
    kinds = [*STAGES, *REGISTRIES]
    entries = [entry for kind in kinds for entry in installed(kind)]
    if name is None or name in kinds:
        lines = [*_listing([entry for entry in entries if name in (None, entry.kind)])]
    else:
        lines = [line for entry in _named(name, entries) for line in ["", *_details(entry)]][1:]
    return "\n".join(lines)


def _named(name: str, entries: Sequence[Entry]) -> list[Entry]:
    matches = [entry for entry in entries if name in (entry.name, f"{entry.kind}:{entry.name}")]
    if matches:
        return matches
    try:
        return [find(name)]
    except ConfigError as error:
        # `find` knows which packages to install, but offers only the stages' names.
        if "pip install" in str(error):
            raise
        advice = suggest(name.rpartition(":")[2], (entry.name for entry in entries))
        raise ConfigError(f"Unknown plugin '{name}'. {advice}") from None


def _listing(entries: Sequence[Entry]) -> Iterator[str]:
    defaults = [*map(find, read_preset(DEFAULT_PRESET).plugins)]
    defaults.append(find(DEFAULT_PRESET, "preset"))
    rows = [["STAGE", "NAME", "ORIGIN", "DESCRIPTION"]]
    for entry in entries:
        try:
            summary = _description(entry).partition("\n")[0]
        except CosumError as error:
            summary = f"BROKEN: {' '.join(_cause(error).split())}"
        rows.append([entry.kind, entry.name + " *" * (entry in defaults), entry.origin, summary])
    yield from _aligned(rows)
    yield "\n* is the default. `cosum plugins NAME` shows a plugin's options."


def _cause(error: CosumError) -> str:
    """The row names the plugin already."""
    cause = error.__cause__
    return f"{type(cause).__name__}: {cause}" if cause else str(error)


def _description(entry: Entry) -> str:
    if entry.kind == "preset":
        return read_preset(entry.name).description
    if entry.kind == "locale":
        return str(find_locale(entry.name).settings.get("name", ""))
    plugin = entry.load()
    if entry.kind in STAGES and not hasattr(plugin, STAGES[entry.kind].hook):
        raise cosum.PluginError(f"'{entry.name}' has no method {STAGES[entry.kind].hook}.")
    text = plugin.help if isinstance(plugin, click.Command) else plugin.__doc__
    return inspect.cleandoc(text or "")


def _details(entry: Entry) -> Iterator[str]:
    yield f"{entry.name} ({entry.kind}, from {entry.origin})"
    yield _description(entry)
    if entry.kind == "preset":
        yield f"\n{(entry.folder / f'{entry.name}.toml').read_text('utf-8').strip()}"
    elif entry.kind == "locale":
        yield f"\nFiles: {', '.join(find_locale(entry.name).paths)}"
    elif entry.kind in STAGES:
        yield from _options(entry)


def _options(entry: Entry) -> Iterator[str]:
    options = options_of(entry.load())
    yield "\nOptions, with their defaults (change one with --set):" if options else "\nNo options."
    for option in options:
        default = option.default
        shown = str(default).lower() if default is None or isinstance(default, bool) else default
        shown = "(required)" if default is MISSING else shown
        yield f"  {entry.name}.{option.name}={shown}  [{_accepted(option.type)}]"
        if option.help:
            yield f"      {option.help}"


def _accepted(parser: click.ParamType[Any]) -> str:
    info: Mapping[str, Any] = parser.to_info_dict()
    if choices := info.get("choices"):
        return " | ".join(map(str, choices))
    limits = [("at least", info.get("min")), ("at most", info.get("max"))]
    bounds = [f"{words} {limit}" for words, limit in limits if limit is not None]
    return ", ".join([parser.name.removesuffix(" range"), *bounds])


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
