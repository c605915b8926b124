"""Groups of flags that the main command shares with command plugins."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cosum.cli.output import note
from cosum.errors import ConfigError, PluginError
from cosum.plugins.discovery import find, installed

if TYPE_CHECKING:
    from cosum.data.reviews import Reviews
    from cosum.run.pipeline import Pipeline

F = TypeVar("F", bound=Callable[..., Any])
_COUNT: dict[str, Any] = {"type": click.IntRange(min=1), "metavar": "N"}
_PATH = click.Path(path_type=Path)
_SETTINGS = ("preset", "config", "locale", "resources", "words", "sentences", "bytes", "aspects")


def flag_group(*flags: Callable[[Any], Any]) -> Callable[[F], F]:
    return lambda command: reduce(lambda inner, flag: flag(inner), reversed(flags), command)


_repeatable = partial(click.option, multiple=True)
method_flags = flag_group(
    _repeatable("-p", "--plugin", "plugins", metavar="NAME", help="Use this plugin. Repeatable."),
    click.option("--preset", metavar="NAME", help="A named set of plugins, such as thesis."),
    _repeatable("--set", "options", metavar="PLUGIN.OPTION=VALUE", help="An option. Repeatable."),
    click.option("--config", metavar="FILE", help="Take plugins and options from a TOML file."),
    click.option("--locale", metavar="CODE", help="The reviews' language. [default: detected]"),
    click.option("--resources", metavar="DIR", help="Override a locale's files, or add one."),
    click.option("--words", **_COUNT, help="Words per section. [default: 100]"),
    click.option("--sentences", **_COUNT, help="Quotes per section."),
    click.option("--bytes", **_COUNT, help="Bytes per section."),
)

input_flags = flag_group(
    _repeatable("--text-column", metavar="NAME", help="A column with reviews' text. Repeatable."),
    click.option("--pros-column", metavar="NAME", help="The column whose answers are praise."),
    click.option("--cons-column", metavar="NAME", help="The column whose answers are complaints."),
    click.option("--entity-column", metavar="NAME", help="The column that names the product."),
    click.option("--rating-column", metavar="NAME", help="The column with the stars."),
    click.option("--id-column", metavar="NAME", help="The column with the review's id."),
    click.option("--encoding", metavar="NAME", help="The files' encoding. [default: detected]"),
)

output_flags = flag_group(
    click.option("--format", metavar="NAME", help="Output format. [default: by -o, else text]"),
    click.option("-o", "--output", type=_PATH, metavar="FILE", help="Write to this file."),
)


def format_for(name: str | None, output: Path | None) -> list[str]:
    """The format plugin that --format or -o's extension asks for, if either does."""
    if name:
        return [f"format:{find(name, 'format').name}"]
    if output is None or not output.suffix:
        return []
    # The likeliest first, as each one tried has to be imported.
    for entry in sorted(installed("format"), key=lambda e: e.name[0] != output.suffix[1].lower()):
        try:
            if output.suffix.lower() in getattr(entry.load(), "extensions", ()):
                return [f"format:{entry.name}"]
        except PluginError:
            continue  # a broken format harms only the runs that name it
    names = ", ".join(entry.name for entry in installed("format"))
    raise ConfigError(f"No format writes '{output.suffix}' files. Pass --format: {names}.")


def build_pipeline(flags: Mapping[str, Any], *plugins: str) -> Pipeline:
    """The pipeline that `method_flags` describe, with any further `plugins`."""
    from cosum.run.pipeline import Pipeline

    return Pipeline(**pipeline_arguments(flags, *plugins))


def pipeline_arguments(flags: Mapping[str, Any], *plugins: str) -> dict[str, Any]:
    """What `build_pipeline` passes to `Pipeline`, for a command that builds several."""
    options = {}
    for assignment in flags.get("options", ()):
        key, equals, options[key] = (part.strip() for part in assignment.partition("="))
        if not equals:
            raise ConfigError(f"--set takes PLUGIN.OPTION=VALUE, but '{key}' has no value.")
    return {
        "plugins": [*flags.get("plugins", ()), *plugins],
        "options": options,
        "overall": flags.get("overall") or None,
        **{name: flags.get(name) for name in (*_SETTINGS, "sort", "themes")},
    }


def read_reviews(pipeline: Pipeline, files: Sequence[Path], flags: Mapping[str, Any]) -> Reviews:
    """Read the files, or standard input for none or "-", and print the reader's notes."""
    from cosum.data.reviews import ReadOptions

    sources = [sys.stdin.buffer if str(file) == "-" else file for file in files or [Path("-")]]
    reviews = pipeline.load(sources, ReadOptions.take(dict(flags)))
    for line in reviews.notes:
        note(line)
    return reviews
