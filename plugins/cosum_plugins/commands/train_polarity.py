"""cosum train polarity."""

from pathlib import Path
from typing import Any

import click

from cosum.cli import build_pipeline, input_flags, note, open_output
from cosum_plugins.commands.progress import progress
from cosum_plugins.shared.meter import advance, part


@click.command()
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODEL",
    help="The file to write, such as shop.npz.",
)
@click.option(
    "--for",
    "kind",
    type=click.Choice(["opinion", "maxent"]),
    default="opinion",
    show_default=True,
    help="The polarity plugin that will use the model.",
)
@click.option(
    "--label-column",
    metavar="NAME",
    help="The column of labels: positive, negative or neutral.  "
    "[default: polarity, label or sentiment; else the stars]",
)
@click.option("--from-scratch", is_flag=True, help="Do not start from the locale's own model.")
@click.option("--locale", metavar="CODE", help="The texts' language.  [default: detected]")
@click.option("--resources", metavar="DIR", help="Override a locale's files, or add a language.")
@input_flags
def polarity(files: tuple[Path, ...], output: Path, kind: str, **flags: Any) -> None:
    """Learn polarity from labelled sentences or star-rated reviews."""
    from cosum_plugins.shared.classifier.examples import read_examples
    from cosum_plugins.shared.classifier.model import load_model
    from cosum_plugins.shared.classifier.training import held_out_report, train

    with open_output(output, files) as stream:
        with progress("Reading"):
            examples, locale = read_examples(build_pipeline(flags), files, flags)
        base = None if flags["from_scratch"] else load_model(kind, locale, None)
        with progress("Training"):
            advance(0)
            with part(0.45):
                report = held_out_report(examples, locale, kind, base)
            with part():
                train(examples, locale, kind, base).save(stream)
    click.echo(report)
    choice = "" if kind == "opinion" else f"--plugin {kind} "
    note(f"Use it with: cosum FILE {choice}--set {kind}.model={output}")
