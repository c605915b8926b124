"""Seeded reviews and matrices, for comparing methods with their literal versions."""

import random
from types import SimpleNamespace

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates

THINGS = ["lid", "motor", "handle", "battery", "screen", "cable", "price", "manual", "jar", "blade"]
VERDICTS = ["excellent", "great", "sturdy", "wonderful", "terrible", "awful", "flimsy", "useless"]
OTHER = ["kitchen", "morning", "soup", "sister", "shelf", "winter", "garage", "office", "garden"]


def made_up_reviews(seed, entities=2, reviews=12):
    """Records with praise, complaints, neutral sentences and repeated words."""
    rng = random.Random(seed)

    def sentence():
        things = " and the ".join(rng.choices(THINGS, k=rng.randint(1, 3)))
        verdict = rng.choice([*VERDICTS, "blue", "round"])
        where = "".join(f" for the {word}" for word in rng.choices(OTHER, k=rng.randint(0, 2)))
        return f"The {things} is {verdict}{where}."

    return [
        {
            "entity": f"product {entity}",
            "id": f"r{entity}-{number}",
            "text": " ".join(sentence() for _ in range(rng.randint(1, 3))),
        }
        for entity in range(entities)
        for number in range(reviews)
    ]


def random_weights(seed, passages, terms, density=0.15):
    rng = np.random.default_rng(seed)
    return rng.uniform(0.1, 2, (passages, terms)) * (rng.random((passages, terms)) < density)


def weighted(matrix):
    """Candidates that have nothing but these weights, passages by terms."""
    passages = SimpleNamespace(weights=csr_array(np.asarray(matrix, dtype=float)))
    return Candidates(passages, np.arange(len(matrix)), scoring=None)


def literal_svd(matrix, k):
    """U, Σ's diagonal and Vᵀ of terms by passages; each row of Vᵀ has its largest entry above 0."""
    u, sigma, vt = np.linalg.svd(np.transpose(matrix), full_matrices=False)
    signs = np.array([np.sign(max(row, key=abs)) for row in vt[:k]])
    return u[:, :k] * signs, sigma[:k], vt[:k] * signs[:, None]
