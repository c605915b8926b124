"""cosum segment."""

import sys
from pathlib import Path
from typing import Any

import click

from cosum import ConfigError
from cosum.cli import input_flags, note, open_output, output_flags, pipeline_arguments
from cosum_plugins.commands.progress import progress, writing
from cosum_plugins.commands.summarize import read_aloud


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@click.option("--literal", is_flag=True, help="The paper's method, which labels each block alone.")
@click.option(
    "--references",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="JSON Lines with id and boundaries to score against. [default: those in FILE]",
)
@click.option("--texttiling", is_flag=True, help="Score nltk's TextTiling too. It is slow.")
@click.option(
    "--set",
    "options",
    multiple=True,
    metavar="topics.OPTION=VALUE",
    help="Set an option; see `cosum plugins topics`. Repeatable.",
)
@click.option("-p", "--plugin", "plugins", multiple=True, metavar="NAME", help="Such as lemmas.")
@click.option("--config", metavar="FILE", help="Take plugins and options from a TOML file.")
@click.option("--locale", metavar="CODE", help="The documents' language. [default: detected]")
@click.option("--resources", metavar="DIR", help="Override a locale's files, or add a language.")
@input_flags
@output_flags
def segment(files: tuple[Path, ...], **flags: Any) -> None:
    """Find the subtopics that documents share, and cut each document into labelled segments.

    With no FILE, read standard input. The formats are text and json.
    """
    if not files and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("Name a FILE of documents.")
    from cosum import ReadOptions
    from cosum_plugins.papers.subtopics.method import segment_with, segmenting_pipeline
    from cosum_plugins.papers.subtopics.references import references_in

    output, given = flags["output"], flags["references"]
    form = flags["format"] or ("json" if output and output.suffix.lower() == ".json" else "text")
    if form not in ("text", "json"):
        raise ConfigError(f"cosum segment writes text or json, not '{form}'.")
    pipeline = segmenting_pipeline(flags["literal"], **pipeline_arguments(flags))
    others = [Path(flags[name]) for name in ("references", "config", "resources") if flags[name]]
    with open_output(output, [*(files or [Path("-")]), *others]) as stream:
        documents = read_aloud(pipeline, files, flags)
        options = ReadOptions(id_column=flags["id_column"], encoding=flags["encoding"])
        with progress("Segmenting"):
            references = references_in(given or files, options)
            result = segment_with(pipeline, documents, references, flags["texttiling"], bool(given))
        for line in result.notes:
            note(line)
        with writing(stream):
            stream.write((result.to_json() if form == "json" else result.to_text()).encode())
