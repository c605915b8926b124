"""cosum compare."""

from pathlib import Path
from typing import Any

import click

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
from cosum_plugins.commands.flags import filter_flags


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.argument("a")
@click.argument("b")
@method_flags
@input_flags
@filter_flags
@output_flags
def compare(files: tuple[Path, ...], a: str, b: str, **flags: Any) -> None:
    """Show what reviewers say of A and not of B, of B and not of A, and of both."""
    from cosum_plugins.analysis.comparison import compare_with
    from cosum_plugins.reading.summaries import inputs_at_risk

    pipeline = build_pipeline(flags, *format_for(flags["format"], flags["output"]))
    with open_output(flags["output"], inputs_at_risk(files, flags["output"])) as stream:
        comparison = compare_with(pipeline, read_reviews(pipeline, files, flags), a, b)
        for line in comparison.notes:
            note(line)
        comparison.write(pipeline.recipe.chosen["format"].plugin, stream)
