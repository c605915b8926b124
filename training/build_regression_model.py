"""Rebuild the shipped regression model: python training/build_regression_model.py GUM

GUM is a folder with reviews.jsonl.gz (entity, text), references.jsonl.gz (entity, text) and
meta.jsonl.gz (entity, licence, split). See docs/papers/regression.md for the source.
"""

import argparse
from pathlib import Path

import polars as pl

import cosum
from cosum_plugins.evaluation.regression import held_out_report, make_examples, train
from cosum_plugins.evaluation.sources import read_references
from cosum_plugins.papers.regression.features import Features
from cosum_plugins.papers.regression.model import SHIPPED, Elm

# Share-alike texts train nothing that ships.
LICENCES = ["CC BY 2.5", "CC BY 4.0"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path)
    parser.add_argument("--held-out", type=Path, help="write the other documents to this folder")
    arguments = parser.parse_args()
    meta = pl.read_ndjson(arguments.gum / "meta.jsonl.gz")
    allowed = meta.filter(pl.col("licence").is_in(LICENCES), split="train")["entity"]
    is_allowed = pl.col("entity").is_in(allowed.implode())
    tables = {
        name: pl.read_ndjson(arguments.gum / f"{name}.jsonl.gz")
        for name in ("reviews", "references")
    }
    pipeline, features, elm = cosum.Pipeline(preset="regression", locale="en"), Features(), Elm()
    reviews = pipeline.load(tables["reviews"].filter(is_allowed))
    references = read_references(tables["references"].filter(is_allowed))
    examples = make_examples(pipeline, reviews, references, features)
    SHIPPED.write_bytes(train(examples, features, elm).to_json())
    print(held_out_report(examples, features, elm, pipeline))
    if arguments.held_out:
        arguments.held_out.mkdir(parents=True, exist_ok=True)
        for name, table in tables.items():
            table.filter(~is_allowed).write_ndjson(arguments.held_out / f"{name}.jsonl")


if __name__ == "__main__":
    main()
