"""The main command."""

import sys
from pathlib import Path
from typing import Any

import click

from cosum import installed
from cosum.cli import (
    build_pipeline,
    format_for,
    input_flags,
    method_flags,
    note,
    open_output,
    output_flags,
    read_reviews,
)

TEXTS_WORTH_A_PROGRESS_BAR = 20_000


class _Command(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = ", ".join(e.name for e in installed("command") if e.name != self.name)
        formatter.write_paragraph()
        formatter.write_text(f"Other commands: {names}. Try: cosum COMMAND --help")


@click.command(cls=_Command, context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@method_flags
@click.option("--overall", is_flag=True, help="One summary regardless of polarity.")
@click.option(
    "--aspects", metavar="auto|FILE", help="Sections per aspect: found, or from seed words."
)
@input_flags
@output_flags
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes. [default: as pays]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.version_option(package_name="cosum", message="cosum %(version)s")
def summarize(files: tuple[Path, ...], **flags: Any) -> None:
    """Show what people praise and complain about, per product, with counts and quotes.

    With no FILE, read standard input.
    """
    from cosum_plugins.reading.summaries import inputs_at_risk

    if not files and (sys.stdin is None or sys.stdin.isatty()):
        click.echo(click.get_current_context().get_help(), err=True)
        sys.exit(2)
    pipeline = build_pipeline(flags, *format_for(flags["format"], flags["output"]))
    settings = [Path(flags[name]) for name in ("config", "aspects", "resources") if flags[name]]
    inputs = inputs_at_risk(files or [Path("-")], flags["output"])
    with open_output(flags["output"], [*inputs, *settings]) as stream:
        reviews = read_reviews(pipeline, files, flags)
        size = reviews.frame.height
        hidden = size < TEXTS_WORTH_A_PROGRESS_BAR or not sys.stderr.isatty()
        with click.progressbar(
            length=size, label="Summarizing", file=sys.stderr, hidden=hidden
        ) as bar:
            result = pipeline.summarize(
                reviews, jobs=flags["jobs"], scheduler=flags["scheduler"], progress=bar.update
            )
            bar.update(size - bar.pos)
        for line in result.notes[len(reviews.notes) :]:
            note(line)
        pipeline.hooks.write(result, stream)
