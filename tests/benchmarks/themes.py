"""Do themes made from half of a product's reviews count the other half rightly?

    python -m tests.benchmarks.themes FOLDER

FOLDER is as for agreement.py, and also has points.jsonl (`entity`, `point`, `name`).
"""

import sys
import tempfile
from pathlib import Path

import polars as pl

import cosum
from cosum_plugins.analysis.themes.file import Theme, as_toml


def main(folder):
    reviews, pieces, points = (
        pl.read_ndjson(folder / f"{name}.jsonl", infer_schema_length=None)
        for name in ("reviews", "pieces", "points")
    )
    reviews = reviews.with_columns(early=(pl.int_range(pl.len()) < pl.len() // 2).over("entity"))
    pieces = (
        pieces.sort(pl.col("points").list.len(), maintain_order=True)
        .explode("points", empty_as_null=False)
        .rename({"points": "point", "review": "id"})
        .join(reviews, "id", maintain_order="left")
        .join(points, ["entity", "point"], maintain_order="left")
    )
    example = pl.col("text").str.slice("start", pl.col("end") - pl.col("start")).head(5)
    given = pieces.filter("early").group_by("entity", "point", "name", maintain_order=True)
    given = given.agg(example).filter(pl.col("text").list.len() > 1)
    right = set(
        pieces.filter(~pl.col("early")).join(given, ["entity", "point"])["name", "id"].rows()
    )
    themes = [
        Theme(name, int(f"{point[0]}1"), examples, entity=entity)
        for entity, point, name, examples in given.rows()
    ]
    with tempfile.TemporaryDirectory() as temporary:
        (path := Path(temporary, "themes.toml")).write_text("".join(map(as_toml, themes)), "utf-8")
        result = cosum.summarize(reviews.filter(~pl.col("early")).drop("early"), themes=path)
    cited = set(result.to_frame(evidence=True).drop_nulls("theme")["theme", "review"].rows())
    hits = len(cited & right)
    print(f"precision {hits / len(cited):.1%}, recall {hits / len(right):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
