"""Learn a polarity model from labelled texts. This also builds the shipped models."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array, hstack

from cosum import Floats, InputError, Locale
from cosum_plugins.shared.classifier.features import FEATURES, design_matrix
from cosum_plugins.shared.classifier.model import CLASSES, NEGATIVE, NEUTRAL, POSITIVE, Model
from cosum_plugins.shared.classifier.softmax import fit_softmax
from cosum_plugins.shared.meter import advance, part
from cosum_plugins.shared.text.keys import keys_of
from cosum_plugins.shared.text.lexicon import read_lexicon
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.shared.text.words import Words

STEPS = 80
PENALTY = {"opinion": 1.5, "maxent": 0.5}
LEXICON_WEIGHT = {"opinion": 0.7, "maxent": 1.0}
# Rarer features are dropped from a large set, to keep the file small.
EXAMPLES_FOR_PRUNING = 20_000
# Stands in for the neutral logit of a model that has never seen a neutral example.
NEVER = -20.0
FEWEST_HELD_OUT = 5


def train(examples: pl.DataFrame, locale: Locale, kind: str, base: Model | None = None) -> Model:
    """`examples` has `text`, `polarity` (one of CLASSES) and perhaps `weight`.

    With a `base`, only the difference from it is learnt, so a few examples go a long way.
    """
    if "weight" not in examples.columns:
        examples = examples.with_columns(weight=1.0)
    examples = examples.select("text", "polarity", "weight")
    if missing := {"negative", "positive"} - set(examples["polarity"].unique()):
        raise InputError(
            f"Training needs both sides, but no example is {' or '.join(sorted(missing))}."
        )
    if kind == "maxent":
        examples = examples.filter(pl.col("polarity") != "neutral")
    least = 2 if examples.height > EXAMPLES_FOR_PRUNING else 1
    if base is None:
        examples = pl.concat([examples, _lexicon_examples(locale, LEXICON_WEIGHT[kind])])
    labels = examples["polarity"].cast(pl.Enum(CLASSES)).to_physical().to_numpy()
    classes = [NEGATIVE, NEUTRAL, POSITIVE] if NEUTRAL in labels else [NEGATIVE, POSITIVE]
    targets = np.eye(3)[labels][:, classes] * examples["weight"].to_numpy()[:, None]
    # Even sides: how common each is differs by product, and is estimated when summarizing.
    sides = targets[:, [0, -1]].sum(axis=0)
    targets[:, [0, -1]] *= sides.mean() / sides

    blocks = FEATURES[kind](Opinions(Words.of_texts(examples["text"], locale)))
    advance(0.07)
    with part(0.35):
        features, keys = design_matrix(blocks, np.arange(examples.height), least)
    with_bias = csr_array(hstack([features, csr_array(np.ones((examples.height, 1)))]))
    weights = np.zeros((len(keys) + 1, 3))
    weights[-1] = 0 if base else NEVER
    offset = base.logits(blocks)[:, classes] if base else 0.0
    weights[:, classes] = fit_softmax(with_bias, targets, PENALTY[kind], STEPS, offset)
    model = Model(kind, locale.code, keys, weights[:-1].astype(np.float16), weights[-1])
    return model.plus(base) if base else model


def _lexicon_examples(locale: Locale, weight: float) -> pl.DataFrame:
    """Each entry as a tiny example, so that words which no sentence has are still learnt."""
    rows = [
        (entry, "positive" if score > 0 else "negative", weight * abs(score) / 2)
        for entry, score in read_lexicon(locale).items()
        if score
    ]
    schema = {"text": pl.String, "polarity": pl.String, "weight": pl.Float64}
    return pl.DataFrame(rows, schema=schema, orient="row")


def predict(model: Model, texts: pl.Series, locale: Locale) -> Floats:
    """The logits of CLASSES for each text."""
    return model.logits(FEATURES[model.kind](Opinions(Words.of_texts(texts, locale))))


def held_out_report(examples: pl.DataFrame, locale: Locale, kind: str, base: Model | None) -> str:
    """Train on four fifths and test on the rest. Equal texts stay on one side of the split."""
    if kind == "maxent":
        examples = examples.filter(pl.col("polarity") != "neutral")
    held = pl.Series(keys_of(examples["text"]) % 5 == 0)
    test, rest = examples.filter(held), examples.filter(~held)
    if test.height < FEWEST_HELD_OUT or not {"negative", "positive"} <= set(rest["polarity"]):
        return "Too few examples to measure accuracy on held-out ones."
    truth = test["polarity"].cast(pl.Enum(CLASSES)).to_physical().to_numpy()
    classes = np.union1d(truth, [NEGATIVE, POSITIVE])

    def figures(model: Model) -> str:
        right = classes[predict(model, test["text"], locale)[:, classes].argmax(axis=1)] == truth
        balanced = np.mean([right[truth == label].mean() for label in np.unique(truth)])
        return f"accuracy {right.mean():.1%}, balanced accuracy {balanced:.1%}"

    with part(0.95):
        model = train(rest, locale, kind, base)
    report = f"Held-out ({test.height:,} texts): {figures(model)}"
    return f"{report}\nThe locale's own model: {figures(base)}" if base else report
