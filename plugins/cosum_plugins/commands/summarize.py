"""The main command."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cosum import installed
from cosum.cli import (
    build_pipeline,
    format_for,
    note,
    open_output,
    output_flags,
    read_reviews,
)
from cosum_plugins.commands.flags import summary_flags
from cosum_plugins.commands.progress import progress, writing
from cosum_plugins.shared.meter import counted

if TYPE_CHECKING:
    from cosum import Pipeline, Result, Reviews


class _Command(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = ", ".join(e.name for e in installed("command") if e.name != self.name)
        formatter.write_paragraph()
        formatter.write_text(f"Other commands: {names}. Try: cosum COMMAND --help")


@click.command(cls=_Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@summary_flags
@output_flags
@click.version_option(package_name="cosum", message="cosum %(version)s")
def summarize(files: tuple[Path, ...], **flags: Any) -> None:
    """Show what people praise and complain about, per product, with counts and quotes.

    With no FILE, read standard input.
    """
    require_input(files)
    pipeline = build_pipeline(flags, *format_for(flags["format"], flags["output"]))
    with open_output(flags["output"], protected_files(files, flags)) as stream:
        result = summarize_aloud(pipeline, read_aloud(pipeline, files, flags), flags)
        with writing(stream):
            pipeline.hooks.write(result, stream)


def require_input(files: Sequence[Path]) -> None:
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        click.echo(click.get_current_context().get_help(), err=True)
        sys.exit(2)


def protected_files(files: Sequence[Path], flags: Mapping[str, Any]) -> list[Path]:
    from cosum_plugins.reading.summaries import inputs_at_risk

    settings = [
        Path(flags[name])
        for name in ("config", "aspects", "themes", "resources")
        if flags.get(name)
    ]
    return [*inputs_at_risk(files or [Path("-")], flags["output"]), *settings]


def read_aloud(pipeline: Pipeline, files: Sequence[Path], flags: Mapping[str, Any]) -> Reviews:
    with progress("Reading"):
        return read_reviews(pipeline, files, flags)


def summarize_aloud(pipeline: Pipeline, reviews: Reviews, flags: Mapping[str, Any]) -> Result:
    """With a progress bar and the run's notes; and save the themes, if asked to."""
    # An analysis plugin may draw a bar of its own before the run starts.
    with progress("Summarizing", waits=True), counted(reviews.frame.height) as count:
        result = pipeline.summarize(
            reviews, jobs=flags["jobs"], scheduler=flags["scheduler"], progress=count
        )
    for line in result.notes[len(reviews.notes) :]:
        note(line)
    if flags["save_themes"]:
        from cosum_plugins.analysis.themes.saving import write_themes

        with progress("Saving themes"):
            write_themes(Path(flags["save_themes"]), result, pipeline)
    return result
