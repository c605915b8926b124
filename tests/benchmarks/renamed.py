"""Does `cosum compare` find differences between two random halves of one product?

    python tests/benchmarks/renamed.py REVIEWS

In one half, the words of the product's name are replaced, in the case that each was typed in. The
halves are called 1 and 2, so the names have to be learnt from the reviews.
"""

import argparse
import re
from functools import partial

import polars as pl

import cosum

STAND_INS = ["zorbly", "quenta", "vimlo"]


def in_its_case(match, word):
    typed = match[0]
    return word.upper() if typed.isupper() else word.title() if typed[0].isupper() else word


def halves(reviews, name):
    reviews = reviews.sample(fraction=1, shuffle=True, seed=0)
    texts, middle = reviews["text"].to_list(), reviews.height // 2
    for old, new in zip(name.split(), STAND_INS, strict=False):
        pattern, rename = re.compile(rf"(?i)\b{re.escape(old)}\b"), partial(in_its_case, word=new)
        texts[middle:] = [pattern.sub(rename, text) for text in texts[middle:]]
    entities = ["1"] * middle + ["2"] * (len(texts) - middle)
    return reviews.with_columns(text=pl.Series(texts), entity=pl.Series(entities))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews")
    products = pl.read_ndjson(parser.parse_args().reviews).partition_by("entity", as_dict=True)
    differing = 0
    for (name,), reviews in products.items():
        comparison = cosum.compare(halves(reviews, name), "1", "2")
        points = comparison.points("a") + comparison.points("b")
        differing += bool(points)
        for point in points:
            print(f"{name}: {point.a.support} against {point.b.support}: {point.text}", flush=True)
    print(f"{differing} of {len(products)} products differ from themselves")


if __name__ == "__main__":
    main()
