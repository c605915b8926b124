"""cosum train regression."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cosum.cli import build_pipeline, input_flags, method_flags, note, open_output
from cosum_plugins.commands.progress import progress
from cosum_plugins.commands.summarize import read_aloud
from cosum_plugins.papers.regression.choices import CHOICES
from cosum_plugins.shared.meter import part


def _flag(name: str, help: str, **settings: Any) -> Callable[[Any], Any]:
    if name in CHOICES:
        settings = {"type": click.Choice(CHOICES[name]), "default": CHOICES[name][0]}
    return click.option(f"--{name}", help=help, show_default=True, **settings)


@click.command()
@click.argument("documents", type=click.Path(path_type=Path))
@click.argument("references", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="MODEL",
    help="The file to write, such as news.json.",
)
@_flag("entropy", "The entropy feature.")
@_flag("relevance", "The relevance feature.")
@_flag("relative", "The form of relative entropy.")
@_flag("symmetric", "What symmetric relevance divides by.")
@_flag("ordered", "Forward relevance counts only later sentences, backward earlier.", is_flag=True)
@_flag("scale", "Standardize features within each entity, or only by the training set.")
@_flag("hidden", "The ELM's hidden units.", type=click.IntRange(1, 2000), default=50, metavar="N")
@_flag("ridge", "The penalty on the ELM's weights.", type=click.FloatRange(0), default=0.0)
@_flag("seed", "Of the ELM's hidden layer.", type=click.IntRange(0), default=0, metavar="N")
@method_flags
@input_flags
def regression(documents: Path, references: Path, output: Path, **flags: Any) -> None:
    """Learn which sentences to pick from documents and their summaries.

    DOCUMENTS is any file that cosum reads. REFERENCES is JSON Lines with entity and text. The
    model holds both regressors. The flags from --plugin on start from the preset regression; they
    set the sentences, the terms and the length of the held-out summaries.
    """
    from cosum_plugins.evaluation.regression import held_out_report, make_examples, train
    from cosum_plugins.evaluation.sources import read_references
    from cosum_plugins.papers.regression.features import Features
    from cosum_plugins.papers.regression.model import Elm

    if not math.isfinite(flags["ridge"]):
        raise click.BadParameter("it must be a finite number.", param_hint="--ridge")
    features = Features(**{name: flags[name] for name in (*CHOICES, "ordered")})
    elm = Elm(flags["hidden"], flags["ridge"], flags["seed"])
    pipeline = build_pipeline(flags | {"preset": flags["preset"] or "regression"})
    with open_output(output, [documents, references]) as stream:
        reviews = read_aloud(pipeline, [documents], flags)
        with progress("Training"):
            with part(0.45):
                examples = make_examples(pipeline, reviews, read_references(references), features)
            with part(0.53):
                report = held_out_report(examples, features, elm, pipeline)
            stream.write(train(examples, features, elm).to_json())
    if left_out := len(reviews.entities) - len(examples):
        note(f"Entities left out, with no reference or no text in the main language: {left_out:,}.")
    click.echo(report, err=str(output) == "-")
    note(f"Use it with: cosum FILE --preset regression --set regression.model={output}")
