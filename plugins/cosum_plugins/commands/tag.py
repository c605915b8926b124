"""cosum tag."""

from pathlib import Path
from typing import Any

import click

from cosum.cli import build_pipeline, note, open_output, output_flags
from cosum_plugins.commands.flags import summary_flags
from cosum_plugins.commands.progress import writing
from cosum_plugins.commands.summarize import (
    protected_files,
    read_aloud,
    require_input,
    summarize_aloud,
)

TOO_MANY_POINTS = (
    "The points are too many for a column each. So 'complaint 1' holds a product's first complaint "
    "where the review makes it, and so on. For 0s and 1s, choose products with --where, or pass "
    "--entity-column none to find the points that they share."
)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@summary_flags
@output_flags
def tag(files: tuple[Path, ...], **flags: Any) -> None:
    """Give back every row, with a column for each point: 1 if the review makes it, else 0.

    With no FILE, read standard input. The formats are csv (the default), xlsx, parquet and json.
    """
    from cosum_plugins.analysis.tags import table_and_tags
    from cosum_plugins.writing.tagged import table_format, write_table

    require_input(files)
    name = table_format(flags["format"], flags["output"])
    pipeline = build_pipeline(flags, "format:csv")  # so that --set csv.bom applies
    with open_output(flags["output"], protected_files(files, flags)) as stream:
        reviews = read_aloud(pipeline, files, flags | {"keep_table": True})
        result = summarize_aloud(pipeline, reviews, flags)
        with writing(stream):
            table, tags = table_and_tags(reviews, result, pipeline.recipe)
            if tags.ranked:
                note(TOO_MANY_POINTS)
            write_table(table, tags, name, pipeline.recipe.chosen["format"].plugin, stream)
