"""Find the points in the passages that were not read, by kernel ridge regression on the rest.

Every read passage teaches: one that got no point holds its neighbours back from all of them.
"""

import numpy as np

from cosum import Candidates, Floats, Ints, Mask

RIDGE = 0.5
ROWS_AT_ONCE = 2000


def spread(candidates: Candidates, is_read: Mask, points: list[Ints]) -> list[Ints]:
    """Each point's read passages, followed by the unread ones that it wins."""
    read, unread = np.flatnonzero(is_read), np.flatnonzero(~is_read)
    if not points or not len(unread):
        return points
    truth = np.column_stack([np.isin(read, places) for places in points])
    inverse = np.linalg.inv(_kernel(candidates, read, read) + RIDGE * np.eye(len(read)))
    weights = inverse @ truth
    # What each read passage would score had it been left out, in closed form.
    least = _least_score(truth - weights / inverse.diagonal()[:, None], truth)
    chunks = np.split(unread, range(ROWS_AT_ONCE, len(unread), ROWS_AT_ONCE))
    scores = np.vstack([_kernel(candidates, rows, read) @ weights for rows in chunks]).round(5)
    winner = np.where(scores.max(axis=1) >= least, scores.argmax(axis=1), -1)
    return [np.append(places, unread[winner == n]) for n, places in enumerate(points)]


def _kernel(candidates: Candidates, rows: Ints, read: Ints) -> Floats:
    """Nearness, sharpened, and halved between passages that read as of different sides."""
    near = candidates.similarity.between(rows, read).astype(np.float64)
    sides = np.sign(candidates.polarity)
    return np.asarray((near + near**2) / np.where(sides[rows, None] == sides[read], 2, 4))


def _least_score(scores: Floats, truth: Mask) -> float:
    """The threshold with the best F1 on the read passages; out of reach if none is ever right."""
    best = scores.max(axis=1).round(5)
    order = np.argsort(-best, kind="stable")
    hits = truth[order, scores.argmax(axis=1)[order]].cumsum()
    f1 = hits / (np.arange(1, len(order) + 1) + truth.sum())
    # Halfway to the next score, or where the two kinds lie far apart, the weakest would be lost.
    last = f1.argmax()
    return float(np.append(best[order], 0)[last : last + 2].mean()) if hits[-1] else np.inf
