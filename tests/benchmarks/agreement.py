"""Does a summary have the points that the reviews are labelled with, and their counts?

    python -m tests.benchmarks.agreement FOLDER ... [--words 100] [--plugin NAME] [--set OPTION]

A FOLDER has reviews.jsonl (`entity`, `id`, `text`, `rating`) and pieces.jsonl (`review`, `start`,
`end`, `points`), or made-up products as training/points/README.md describes them. In percent:

precision  of the reviews cited, those that make their quote's point. A repeat, a bare verdict and
           a quote with no opinion of its side cite none rightly.
recall     of all the times that a review makes a point, those that are cited
agreement  the harmonic mean of the two; also on complaints alone
counted    of each side's five main points, those whose count is within 30% or one review
useful     lines that make a specific point not yet shown
wrong      lines with no opinion of their side

Where only some reviews are labelled, a point says what most of its labelled evidence says.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from statistics import harmonic_mean, mean

import polars as pl

import cosum
from training.meaning.products import read_product


def from_made_up(paths):
    reviews, pieces = [], []
    for product in map(read_product, paths):
        for number, review in enumerate(product.reviews):
            name, text = f"{product.name}/{number}", review.text(product.locale)
            reviews.append(
                {"entity": product.name, "id": name, "text": text, "rating": review.stars}
            )
            end = 0
            for piece in review.pieces:
                start = text.index(piece.text, end)
                end = start + len(piece.text)
                pieces.append({"review": name, "start": start, "end": end, "points": piece.keys})
    return reviews, pieces


def _keys(span, pieces, sign):
    """The labels of this side on the pieces that overlap the span by half of the shorter."""
    return {
        key
        for piece in pieces
        if 2 * (min(piece["end"], span.end) - max(piece["start"], span.start))
        >= min(piece["end"] - piece["start"], span.end - span.start)
        for key in piece["points"]
        if key[0] == sign
    }


def _lines(result, labelled, sampled):
    """Each point's product, its sign, its labels and its labelled reviews."""
    for entity in result:
        for sign, points in (("+", entity.praise), ("-", entity.complaints)):
            for point in points:
                spans = [span for span in point.evidence if span.review in labelled]
                if spans and sampled:
                    said = (sorted(_keys(s, labelled[s.review], sign)) or [""] for s in spans)
                    keys = {Counter(key for keys in said for key in keys).most_common(1)[0][0]} - {
                        ""
                    }
                elif spans:
                    keys = _keys(point, labelled[point.review], sign)
                if spans:
                    yield entity.entity, sign, keys, {span.review for span in spans}


def figures(reviews, pieces, **settings):
    product_of = {review["id"]: review["entity"] for review in reviews}
    labelled, makers = defaultdict(list), defaultdict(set)
    for piece in pieces:
        labelled[piece["review"]].append(piece)
        for key in piece["points"]:
            if key[1:] not in ("", "other"):
                makers[product_of[piece["review"]], key].add(piece["review"])

    result = cosum.summarize(reviews, **settings)
    cited, right, lone, lines, shown = Counter(), Counter(), Counter(), Counter(), {}
    for product, sign, keys, backers in _lines(result, labelled, len(labelled) < len(reviews)):
        new = [(product, key) for key in sorted(keys) if (product, key) in makers.keys() - shown]
        cited[sign] += len(backers)
        if new:
            point = max(new, key=lambda point: len(makers[point] & backers))
            shown[point] = len(backers)
            right[sign] += len(makers[point] & backers)
        is_lone = not new and sign + "other" in keys
        lone[sign] += is_lone
        lines["useful" if new or is_lone else "idle" if keys else "wrong"] += 1

    def shares(signs):
        hits = sum(right[sign] for sign in signs)
        made = sum(len(found) for (_, key), found in makers.items() if key[0] in signs)
        return (hits + sum(lone[s] for s in signs)) / sum(cited[s] for s in signs), hits / made

    main = defaultdict(list)
    for point in sorted(makers, key=lambda point: (-len(makers[point]), point)):
        main[point[0], point[1][0]] += [point] * (len(makers[point]) >= 3)
    counts = [(shown.get(p, -9), len(makers[p])) for points in main.values() for p in points[:5]]
    return {
        "agreement": harmonic_mean(shares("+-")),
        "on complaints": harmonic_mean(shares("-")),
        **dict(zip(("precision", "recall"), shares("+-"), strict=True)),
        "counted": mean(abs(count - true) <= max(0.3 * true, 1) for count, true in counts),
        **{kind: lines[kind] / lines.total() for kind in ("useful", "wrong")},
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--plugin", action="append", default=[])
    parser.add_argument("--set", action="append", default=[], metavar="PLUGIN.OPTION=VALUE")
    arguments = parser.parse_args()
    options = dict(assignment.split("=", 1) for assignment in arguments.set)
    for folder in arguments.folders:
        files = [folder / f"{name}.jsonl" for name in ("reviews", "pieces")]
        if files[0].exists():
            data = [pl.read_ndjson(file, infer_schema_length=None).to_dicts() for file in files]
        else:
            data = from_made_up(sorted(folder.rglob("*.txt")))
        found = figures(*data, words=arguments.words, plugins=arguments.plugin, options=options)
        print(
            folder.name, *(f"{name} {100 * value:.1f}" for name, value in found.items()), sep=", "
        )


if __name__ == "__main__":
    main()
