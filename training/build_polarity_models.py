"""Rebuild every shipped polarity model: python training/build_polarity_models.py PUBLIC [CODE ...]

PUBLIC is a folder with the public sets of PUBLIC_SETS, each as sentences.jsonl.gz with the keys
`text` and `polarity`. See docs/locales.md for their sources and licences.
"""

import argparse
from pathlib import Path

import polars as pl

import cosum
from cosum_plugins.shared.classifier.features import FEATURES
from cosum_plugins.shared.classifier.model import CLASSES
from cosum_plugins.shared.classifier.training import train

OWN_SENTENCES = Path(__file__).parent / "polarity"
LOCALES = Path(__file__).parents[1] / "plugins" / "cosum_plugins" / "locales"
# What one example counts for, beside 1 for a sentence of our own.
PUBLIC_SETS = {
    "en": {"cebab": 0.4, "dynasent": 0.25, "pros_cons": 0.15, "mams": 0.1},
    "zh": {"asap_sample": 0.5},
}


def examples_for(code: str, public: Path) -> pl.DataFrame:
    sets = [
        (pl.read_csv(path, separator="\t", quote_char=None), 1.0)
        for path in sorted((OWN_SENTENCES / code).glob("*.tsv"))
    ]
    for name, weight in PUBLIC_SETS.get(code, {}).items():
        sets.append((pl.read_ndjson(public / code / name / "sentences.jsonl.gz"), weight))
    frames = [frame.select("text", "polarity", weight=weight) for frame, weight in sets]
    return pl.concat(frames).filter(pl.col("polarity").is_in(CLASSES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", type=Path)
    parser.add_argument("codes", nargs="*", help="default: every locale")
    arguments = parser.parse_args()
    for code in arguments.codes or sorted(path.name for path in OWN_SENTENCES.iterdir()):
        examples = examples_for(code, arguments.public)
        for kind in FEATURES:
            model = train(examples, cosum.find_locale(code), kind)
            with (LOCALES / code / f"{kind}.npz").open("wb") as stream:
                model.save(stream)
            print(f"{code} {kind}: {examples.height:,} examples, {len(model.keys):,} features")


if __name__ == "__main__":
    main()
