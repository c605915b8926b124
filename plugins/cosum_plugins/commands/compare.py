"""cosum compare."""

from itertools import takewhile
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
)
from cosum_plugins.commands.flags import filter_flags
from cosum_plugins.commands.progress import progress, writing
from cosum_plugins.commands.summarize import protected_files, read_aloud


@click.command()
@click.argument("arguments", nargs=-1, required=True, metavar="FILE... A B [C]...")
@method_flags
@click.option("--themes", metavar="FILE", help="Count the themes of this TOML file.")
@input_flags
@filter_flags
@output_flags
def compare(arguments: tuple[str, ...], **flags: Any) -> None:
    """Show what each product is praised and faulted for more than the others."""
    from cosum_plugins.analysis.comparing.compare import compare_with

    files, names = _split(arguments)
    pipeline = build_pipeline(flags, *format_for(flags["format"], flags["output"]))
    with open_output(flags["output"], protected_files(files, flags)) as stream:
        reviews = read_aloud(pipeline, files, flags)
        with progress("Comparing"):
            comparison = compare_with(pipeline, reviews, names)
        for line in comparison.notes:
            note(line)
        with writing(stream):
            comparison.write(pipeline.recipe.chosen["format"].plugin, stream)


def _split(arguments: tuple[str, ...]) -> tuple[list[Path], list[str]]:
    """The first is a file and the last two are names. Between them, a file is what exists."""
    if len(arguments) < 3:
        raise click.UsageError("Give a file and at least two entities: FILE A B.")
    files = [arguments[0], *takewhile(_is_input, arguments[1:-2])]
    return [Path(file) for file in files], list(arguments[len(files) :])


def _is_input(argument: str) -> bool:
    try:
        return argument == "-" or Path(argument).exists()
    except OSError:  # a product's title may be too long for a file's name
        return False
