"""cosum evaluate."""

from __future__ import annotations

import json
import sys
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cosum import ConfigError
from cosum.cli import (
    input_flags,
    method_flags,
    note,
    open_output,
    output_flags,
    pipeline_arguments,
)
from cosum_plugins.commands.progress import progress
from cosum_plugins.commands.summarize import read_aloud

if TYPE_CHECKING:
    from cosum_plugins.evaluation.report import Ranking

_FILE = click.Path(path_type=Path, allow_dash=True)
_HELP = {
    "words": "Cut every text to N words. With --grid: words per section.",
    "bytes": "Cut every text to N bytes. With --grid: bytes per section.",
    "locale": "The texts' language. [default: detected]",
    "format": "text or json. [default: by -o, else text]",
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("summaries", type=_FILE)
@click.argument("references", type=_FILE)
@click.option(
    "--measures", metavar="LIST", help="Of 1, 2, ..., l, lcs, sN and suN. [default: 1,2,l,su4]"
)
@click.option(
    "--tokenizer",
    type=click.Choice(["rouge155", "locale"]),
    help="[default: rouge155 for English, else locale]",
)
@click.option(
    "--split",
    type=click.Choice(["lines", "sentences"]),
    help="ROUGE-L's sentences. [default: lines for rouge155]",
)
@click.option("--stem", is_flag=True, help="Compare stems.")
@click.option("--lemmas", is_flag=True, help="Compare dictionary lemmas.")
@click.option("--drop-stopwords", is_flag=True, help="Leave out the locale's stop words.")
@click.option(
    "--combine",
    type=click.Choice(["pooled", "best", "mean"]),
    help="How several references count. [default: pooled]",
)
@click.option("--beta", type=float, help="Above 1, F favours recall. [default: 1]")
@click.option("--resamples", type=int, metavar="N", help="0 for no intervals. [default: 1000]")
@click.option("--confidence", type=float, help="Of the intervals. [default: 0.95]")
@output_flags
@click.option(
    "--grid",
    multiple=True,
    metavar="NAME=A,B,...",
    help="Try these plugins of a stage, presets, or values of an option. Repeatable.",
)
@click.option("--rank-by", metavar="MEASURE", help="The grid's order, by F. [default: 2]")
@method_flags
@click.option("--overall", is_flag=True, help="One summary regardless of polarity.")
@click.option("--aspects", metavar="auto|FILE", help="Sections per aspect.")
@input_flags
def evaluate(summaries: Path, references: Path, **flags: Any) -> None:
    """Score summaries against references with ROUGE.

    SUMMARIES is cosum's JSON or, like REFERENCES, JSON Lines with entity, section and text.
    With --grid it is a file of reviews: they are summarized in every way that the grid lists,
    under the flags from --plugin on, and the ways are ranked.
    """
    from cosum_plugins.evaluation import method
    from cosum_plugins.evaluation.settings import Settings

    output = flags["output"]
    form = flags["format"] or ("json" if output and output.suffix.lower() == ".json" else "text")
    if form not in ("text", "json"):
        raise ConfigError(f"cosum evaluate writes text or json, not '{form}'.")
    names = [field.name for field in fields(Settings)]
    settings = {name: flags[name] for name in names if flags[name] is not None}
    sources = [sys.stdin.buffer if str(path) == "-" else path for path in (summaries, references)]
    others = [Path(flags[name]) for name in ("config", "aspects", "resources") if flags[name]]
    with open_output(output, [summaries, references, *others]) as stream:
        result: Any
        if flags["grid"]:
            result = _grid(summaries, sources[1], settings | {"words": None, "bytes": None}, flags)
        else:
            language = {name: flags[name] for name in ("locale", "resources")}
            _refuse_others({*names, *language, "format", "output"}, flags)
            with progress("Scoring"):
                result = method.evaluate(sources[0], sources[1], **language, **settings)
        for line in result.notes:
            note(line)
        text = json.dumps(result.to_dict()) if form == "json" else str(result)
        stream.write(f"{text}\n".encode())


def _refuse_others(used: set[str], flags: dict[str, Any]) -> None:
    for parameter in evaluate.params:
        if parameter.name not in used and flags.get(str(parameter.name)):
            raise ConfigError(f"{parameter.opts[-1]} has an effect only with --grid.")


def _grid(
    path: Path, references: object, settings: dict[str, Any], flags: dict[str, Any]
) -> Ranking:
    from cosum_plugins.evaluation.axes import combinations, parse_axes
    from cosum_plugins.evaluation.grid import rank
    from cosum_plugins.evaluation.settings import Settings

    rouge = Settings(**settings)
    runs = combinations(parse_axes(flags["grid"]), pipeline_arguments(flags))
    reviews = read_aloud(runs[0][1], [path], flags)
    with progress("Summarizing", waits=True):
        return rank(runs, reviews, references, rouge, flags["rank_by"])


for _parameter in evaluate.params:
    if isinstance(_parameter, click.Option) and _parameter.name in _HELP:
        _parameter.help = _HELP[_parameter.name]
