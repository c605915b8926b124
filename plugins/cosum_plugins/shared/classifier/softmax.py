"""Maximum-entropy (softmax) regression with an L2 penalty."""

import numpy as np

from cosum import Floats, Sparse
from cosum_plugins.shared.meter import tracked

MEMORY = 6


def softmax(logits: Floats) -> Floats:
    """Row by row. With so few columns, it is far quicker to work on the transpose."""
    columns = np.ascontiguousarray(logits.T)
    powers = np.exp(columns - columns.max(axis=0))
    return np.asarray((powers / powers.sum(axis=0)).T)


def fit_softmax(
    features: Sparse, targets: Floats, penalty: float, steps: int, offset: Floats | float = 0.0
) -> Floats:
    """The weights that minimise -Σ targets · log softmax(offset + features @ W) + penalty·|W|²/2.

    A row of `targets` sums to that example's weight. This is L-BFGS with a diagonal scaling,
    written out because a summary fits one, and scipy.optimize takes 0.1 s to import.
    """
    weight = targets.sum(axis=1, keepdims=True)
    scale = 1 / (penalty + (features * features).T @ weight / 4)

    def evaluate(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(offset + features @ weights)
        loss = -np.vdot(targets, np.log(chances + 1e-30)) + penalty * np.vdot(weights, weights) / 2
        return float(loss), features.T @ (chances * weight - targets) + penalty * weights

    weights: Floats = np.zeros((features.shape[1], targets.shape[1]))
    loss, gradient = evaluate(weights)
    history: list[tuple[Floats, Floats]] = []
    for _ in tracked(range(steps), steps):
        step = -_newton_direction(gradient, history[-MEMORY:], scale)
        while (trial := evaluate(weights + step))[0] > loss and np.abs(step).max() > 1e-9:
            step = step / 2
        change = trial[1] - gradient
        if np.vdot(step, change) <= 1e-12:
            break
        history = [*history[-MEMORY:], (step, change)]
        weights, (loss, gradient) = weights + step, trial
    return weights


def _newton_direction(
    gradient: Floats, history: list[tuple[Floats, Floats]], scale: Floats
) -> Floats:
    direction, alphas = gradient.copy(), []
    for step, change in reversed(history):
        alphas.append(np.vdot(step, direction) / np.vdot(step, change))
        direction -= alphas[-1] * change
    if not history:
        return np.asarray(direction * scale / 8)
    step, change = history[-1]
    direction *= scale * (np.vdot(step, change) / np.vdot(change, change * scale))
    for (step, change), alpha in zip(history, reversed(alphas), strict=True):
        direction += step * (alpha - np.vdot(change, direction) / np.vdot(step, change))
    return direction
