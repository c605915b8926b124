"""Write the files in `0.1.0/written`, and what cosum made of its stored formats then.

It runs only under cosum 0.1.0 (commit 33a4299). Never renew its output with a later release.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
from cosum_plugins.classifier.features import FEATURES
from cosum_plugins.classifier.model import load_model
from cosum_plugins.text.opinions import opinions_of

import cosum

COMMANDS = """
reviews.csv --sentences 2 -o written/sides.json
reviews.csv --sentences 1 --overall -o written/overall.json
reviews.csv --config config.toml -o written/configured.json
albergo.txt --resources languages -o written/albergo.json
compare reviews.csv "Trailhead Travel Mug" "Pulse Wireless Earbuds" --sentences 1 \
    -o written/comparison.json
segment towns.jsonl --format json -o written/segments.json
evaluate written/sides.json references.jsonl --format json -o written/sides-scores.json
evaluate written/overall.json general.jsonl --format json -o written/overall-scores.json
train polarity reviews.csv --from-scratch -o written/opinion.npz
train polarity reviews.csv --from-scratch --for maxent -o written/maxent.npz
train regression reviews.csv general.jsonl --ridge 1 --hidden 8 --entropy average \
    -o written/regression.json
"""
TEXTS = [
    "Keeps my coffee hot for hours.",
    "The lid leaks and the paint peels.",
    "The staff were not friendly.",
    "I wish the battery lasted longer.",
    "Great sound, and easy to pair.",
    "We arrived on a Tuesday.",
]


def analyze(**settings):
    pipeline = cosum.Pipeline(locale="en", **settings)
    [(locale, rows)] = pipeline.by_language(pipeline.load(TEXTS)).items()
    return pipeline.analyze(rows, locale)


def by_text(passages, values):
    return dict(zip(passages.texts, np.round(values, 6).tolist(), strict=True))


os.chdir(Path(__file__).with_name("0.1.0"))
Path("written").mkdir(exist_ok=True)
for line in COMMANDS.strip().splitlines():
    subprocess.run([sys.executable, "-m", "cosum", *shlex.split(line)], check=True)

predictions = {}
for kind, features in FEATURES.items():
    passages, _ = analyze(plugins=["regex"])
    model = load_model(kind, passages.locale, Path(f"written/{kind}.npz"))
    predictions[kind] = by_text(passages, model.logits(features(opinions_of(passages))))
for kind in ("linear", "elm"):
    options = {"regression.model": "written/regression.json", "regression.regressor": kind}
    passages, hooks = analyze(preset="regression", options=options)
    candidates = cosum.Candidates(passages, np.arange(len(passages)), hooks)
    predictions[kind] = by_text(passages, candidates.importance.scores([]))
Path("written/predictions.json").write_text(json.dumps(predictions) + "\n")
