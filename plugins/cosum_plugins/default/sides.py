"""A passage's side: a logistic regression over what the models, its review and its product say."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from cosum import Floats, Ints, Passages
from cosum_plugins.shared.classifier.model import NEGATIVE, POSITIVE

# The script that trains the models of meaning fits these weights, on made-up products.
WEIGHTS_FILE = Path(__file__).with_name("sides.json")
# Real reviews are harder than those, so all that the text and the stars say counts for less.
TRUST = 0.7
# No model's chance is taken to be below this.
LEAST_CHANCE = 0.0025


def side_features(passages: Passages, first: Floats, second: Floats) -> Floats:
    """From two models' chances of a complaint, of no opinion and of praise.

    The last column is how the product's other passages lean. Where one side is rare, much of what
    looks like it is a false alarm.
    """
    verdict = (first + second)[:, POSITIVE] / 2 - (first + second)[:, NEGATIVE] / 2
    rating = passages.frame["rating"].to_numpy()
    stars, unrated = np.nan_to_num(rating - 3) / 2, np.isnan(rating)
    columns = [
        np.log((first + LEAST_CHANCE) * (second + LEAST_CHANCE)) / 2,
        np.ones(len(passages)),
        *(stars.clip(0), stars.clip(max=0), unrated),
        _mean_of_others(passages.review, verdict) * unrated,
        _mean_of_others(passages.entity, verdict),
    ]
    return np.vstack([column.T for column in columns]).T


def side_logits(passages: Passages, first: Floats, second: Floats) -> Floats:
    features = side_features(passages, first, second)
    features[:, :-1] *= TRUST
    return features @ _weights()


def _mean_of_others(group: Ints, values: Floats) -> Floats:
    """Shrunk towards zero where the others are few."""
    others = np.bincount(group, values)[group] - values
    return np.asarray(others / (np.bincount(group)[group] + 1))


@cache
def _weights() -> Floats:
    return np.array(json.loads(WEIGHTS_FILE.read_text("utf-8")))
