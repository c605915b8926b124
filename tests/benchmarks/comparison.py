"""Does `cosum compare` say more of two products than two separate summaries do?

    python tests/benchmarks/comparison.py REVIEWS REFERENCES

Entities are named PAIR/PRODUCT, as in CoCoTrip. References have the sections `contrastive` (said
only of that product) and `common`. Prints stemmed ROUGE-1 / ROUGE-2 F, as means over references.
"""

import argparse

import polars as pl
from rouge_score.rouge_scorer import RougeScorer

import cosum


def summaries(reviews):
    for pair in reviews.partition_by("pair"):
        a, b = pair["entity"].unique().sort()
        pair = pair.select("entity", "id", "text")
        compared, separate = cosum.compare(pair, a, b), cosum.summarize(pair, overall=True)
        for entity, kind in ((a, "a"), (b, "b")):
            own = compared.points(kind) + compared.points(f"{kind}-unsure")
            yield "compare", entity, "contrastive", own
            yield "compare", entity, "common", compared.points("both")
            for section in ("contrastive", "common"):
                yield "separate", entity, section, separate[entity].points("any")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews")
    parser.add_argument("references")
    arguments = parser.parse_args()
    reviews = pl.read_ndjson(arguments.reviews)
    reviews = reviews.with_columns(pair=pl.col("entity").str.split("/").list.first())
    references = pl.read_ndjson(arguments.references)
    scorer, rows = RougeScorer(["rouge1", "rouge2"], use_stemmer=True), []
    for method, entity, section, points in summaries(reviews):
        text = " ".join(point.text for point in points)
        for reference in references.filter(entity=entity, section=section)["text"]:
            scores = scorer.score(reference, text).values()
            rows.append((section, method, *(100 * score.fmeasure for score in scores)))
    table = pl.DataFrame(rows, schema=["section", "method", "R1", "R2"], orient="row")
    for section, method, one, two in sorted(table.group_by("section", "method").mean().rows()):
        print(f"{section}, {method}: {one:.1f} / {two:.1f}")


if __name__ == "__main__":
    main()
