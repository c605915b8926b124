"""Are quotes on the right side, and can their counts be believed?

    python tests/benchmarks/opinions.py FOLDER ... [--command 'cosum --preset thesis']

A FOLDER has reviews.jsonl (`entity`, `id`, `text`) and labels.jsonl (`id`, `polarity`, `themes`).
Prints a Markdown table, in percent:

purity     quotes whose review is labelled with their side
precision  cited reviews, the quoted one aside, that have the side and share a theme with it
reach      reviews with an opinion that some point cites rightly
"""

import argparse
import json
import shlex
import subprocess
from pathlib import Path

import polars as pl


def citations(command, folder):
    output = subprocess.run(
        [*shlex.split(command), str(folder / "reviews.jsonl"), "--format", "json"],
        capture_output=True,
        check=True,
    ).stdout
    rows = [
        (section["polarity"], point["review"], review)
        for entity in json.loads(output)["entities"]
        for section in entity["sections"]
        for point in section["points"]
        for review in {span["review"] for span in point["evidence"]}
    ]
    return pl.DataFrame(rows, schema=["side", "quote", "id"], orient="row")


def figures(cited, labels):
    quoted = labels.select(quote="id", quote_themes="themes")
    shares_theme = pl.col("themes").list.set_intersection("quote_themes").list.len() > 0
    has_side, is_quote = pl.col("polarity") == pl.col("side"), pl.col("id") == pl.col("quote")
    cited = (
        cited.join(labels, "id").join(quoted, "quote").with_columns(right=has_side & shares_theme)
    )
    opinions = labels["polarity"].is_in(["positive", "negative"]).sum()
    return cited.select(
        praise=has_side.filter(is_quote, pl.col("side") == "positive").mean(),
        complaints=has_side.filter(is_quote, pl.col("side") == "negative").mean(),
        precision=pl.col("right").filter(~is_quote).mean(),
        reach=pl.col("id").filter("right").n_unique() / opinions,
    ).row(0)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--command", default="cosum")
    arguments = parser.parse_args()
    print("| Data | Praise purity | Complaint purity | Precision | Reach |\n|---|---|---|---|---|")
    for folder in arguments.folders:
        labels = pl.read_ndjson(folder / "labels.jsonl")
        row = figures(citations(arguments.command, folder), labels)
        cells = ["no counts" if value is None else f"{100 * value:.1f}" for value in row]
        print(f"| {folder.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
