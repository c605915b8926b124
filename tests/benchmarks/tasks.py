"""The commands, flags and kinds of input that scaling.py times, in Python and as a command."""

from typing import Any, NamedTuple

import polars as pl
from speed import with_dates

import cosum
from cosum_plugins.writing.xlsx import write_workbook

WEEKS = 12
SHARED_THEMES = 20


class Task(NamedTuple):
    """`file` is a name in the folder of `write_inputs`; so is a setting that ends in .toml."""

    command: str = "summarize"
    settings: dict[str, Any] = {}  # noqa: RUF012 (never changed)
    file: str = "reviews.jsonl"
    output: str = "out.json"


TASKS = {
    "plain": Task(),
    "where": Task(settings={"where": "rating <= 4 AND text LIKE '% %'"}),
    "since": Task(settings={"since": "2024-09-09"}),
    "by-week": Task(settings={"by": "week"}),
    "by-day-html": Task(settings={"by": "day"}, output="out.html"),
    "by-day-xlsx": Task(settings={"by": "day"}, output="out.xlsx"),
    "by-column": Task(settings={"by": "rating"}),
    "sort-impact": Task(settings={"sort": "impact"}, output="out.md"),
    "save-themes": Task(settings={"save_themes": "out.toml"}),
    "own-themes": Task(settings={"themes": "own.toml"}),
    "shared-themes": Task(settings={"themes": "shared.toml"}),
    "pros-cons": Task(file="sided.csv"),
    **{f"read-{kind}": Task(file=f"reviews.{kind}") for kind in ("csv", "parquet", "xlsx", "json")},
    **{f"write-{kind}": Task(output=f"out.{kind}") for kind in ("txt", "csv", "xlsx", "html")},
    **{
        f"tag-{kind}": Task("tag", {"entity_column": "none"}, output=f"out.{kind}")
        for kind in ("csv", "parquet", "xlsx", "json")
    },
    "tag-each": Task("tag", output="out.csv"),
    "compare": Task("compare", file="two.jsonl"),
    "compare-html": Task("compare", file="two.jsonl", output="out.html"),
}
# What only Python can do with a result.
USES = {
    "iterate": list,
    "look-up": lambda result: [result[entity] for entity in result.frame["entity"]],
    "to-frame": lambda result: result.to_frame(),
    "to-evidence": lambda result: result.to_frame(evidence=True, uncovered=True),
    "notebook": lambda result: result._repr_html_(),
}


def write_inputs(reviews, folder):
    reviews = with_dates(reviews, WEEKS)
    reviews.write_ndjson(folder / "reviews.jsonl")
    reviews.write_json(folder / "reviews.json")
    reviews.write_csv(folder / "reviews.csv")
    reviews.write_parquet(folder / "reviews.parquet")
    with (folder / "reviews.xlsx").open("wb") as stream:
        write_workbook({"Reviews": reviews.cast({"date": pl.String})}, stream)
    halves = pl.col("text").str.splitn(". ", 2).struct.rename_fields(["pros", "cons"])
    reviews.with_columns(halves).unnest("text").write_csv(folder / "sided.csv")
    is_early = pl.int_range(pl.len()) < pl.len() // 2
    two = reviews.with_columns(entity=pl.when(is_early).then(pl.lit("a")).otherwise(pl.lit("b")))
    two.write_ndjson(folder / "two.jsonl")
    cosum.summarize(reviews, save_themes=folder / "own.toml")
    pooled = {"entity_column": "none", "sentences": SHARED_THEMES // 2}
    cosum.summarize(reviews, save_themes=folder / "shared.toml", **pooled)


def _arguments(task, folder):
    """Also clears the way, as --save-themes overwrites nothing."""
    (folder / "out.toml").unlink(missing_ok=True)
    settings = {
        key: folder / value if value.endswith(".toml") else value
        for key, value in task.settings.items()
    }
    if task.command == "compare":
        return [folder / task.file, "a", "b"], settings
    return [folder / task.file], settings | {"jobs": 1}


def run_in_python(task, folder):
    """Without the writing, which is timed for each format."""
    given, settings = _arguments(task, folder)
    return getattr(cosum, task.command)(*given, **settings)


def command_line(task, folder):
    given, settings = _arguments(task, folder)
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]
    command = [] if task.command == "summarize" else [task.command]
    return [*command, *map(str, given), *flags, "-o", str(folder / task.output)]
