"""The main command."""

import sys
from pathlib import Path
from typing import Any

import click

from cosum.cli.flags import build_pipeline, input_flags, method_flags, output_flags, read_reviews
from cosum.cli.output import note, open_output
from cosum.errors import ConfigError, PluginError
from cosum.plugins.discovery import find, installed

TEXTS_WORTH_A_PROGRESS_BAR = 20_000


class _Command(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = ", ".join(entry.name for entry in installed("command"))
        formatter.write_paragraph()
        formatter.write_text(f"Other commands: {names}. Try: cosum COMMAND --help")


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
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        click.echo(click.get_current_context().get_help(), err=True)
        sys.exit(2)
    pipeline = build_pipeline(flags, *format_for(flags["format"], flags["output"]))
    settings = [Path(flags[name]) for name in ("config", "aspects", "resources") if flags[name]]
    with open_output(flags["output"], [*(files or [Path("-")]), *settings]) as stream:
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
