"""Polarity made for reviews: the passage's words, then its review, then its product."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cosum import ConfigError, Floats, Locale, Passages, hookimpl, option
from cosum_plugins.shared.classifier.features import (
    Block,
    design_matrix,
    lexicon_keys,
    opinion_features,
)
from cosum_plugins.shared.classifier.model import NEGATIVE, NEUTRAL, POSITIVE, Model, load_model
from cosum_plugins.shared.classifier.softmax import fit_softmax, softmax
from cosum_plugins.shared.text.lexicon import LEXICON_FILE
from cosum_plugins.shared.text.opinions import opinions_of

# How far a review leans to praise, in log odds, by its stars and by a pros or cons field.
STAR_LEAN = (-2.0, -1.4, -0.4, 0.2, 1.2)
FIELD_LEAN = 4.0
CONTEXT_LEAN = 3.0
# A lean mostly argues against the other side; it seldom turns a plain fact into an opinion.
OWN_SIDE_SHARE = 0.25
PRIOR_PASSAGES = 6
SAY_POWER = 3
PRIOR_ROUNDS = 4
FEWEST_RATED_REVIEWS = 25
MOST_RATED_PASSAGES = 12_000
STAR_PENALTY = 4.0
STAR_STEPS = 12


@dataclass
class Opinion:
    """Praise, complaint or neither, from a trained model, the stars and the context."""

    model: Path | None = option(None, "A model from `cosum train polarity`, not the locale's.")
    threshold: float = option(0.55, "The probability that a side needs.", min=0.34, max=1)
    stars: float = option(0.5, "The weight of what the file's stars teach; 0 for none.", min=0)
    _own: Model | None = field(default=None, init=False, repr=False)
    _learnt: Model | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        # Read here, so that workers on other machines need not have the file.
        self._own = load_model("opinion", passages.locale, self.model) if self.model else None
        if self.stars:
            self._learnt = _learn_from_stars(passages, self._base(passages.locale))

    @hookimpl
    def cosum_polarity(self, passages: Passages) -> Floats:
        blocks = passages.derived(_features)
        logits = self._base(passages.locale).logits(blocks)
        if self._learnt:
            logits = _lean(logits, self.stars * _odds(self._learnt.logits(blocks)))
        logits = _lean(logits, _review_lean(passages, softmax(logits)))
        chances = _with_entity_prior(softmax(logits), passages)
        is_clear = np.maximum(chances[:, POSITIVE], chances[:, NEGATIVE]) >= self.threshold
        side = np.where(chances[:, POSITIVE] > chances[:, NEGATIVE], 1, -1)
        return np.where(is_clear, side * np.maximum(chances[:, POSITIVE], chances[:, NEGATIVE]), 0)

    def _base(self, locale: Locale) -> Model:
        return self._own or load_model("opinion", locale, self.model) or _lexicon_model(locale)


def _features(passages: Passages) -> list[Block]:
    return opinion_features(opinions_of(passages))


def _odds(logits: Floats) -> Floats:
    return logits[:, POSITIVE] - logits[:, NEGATIVE]


def _lexicon_model(locale: Locale) -> Model:
    """For a language that has a lexicon but no trained model yet."""
    if not locale.lines(LEXICON_FILE):
        raise ConfigError(
            f"The locale '{locale.code}' has neither {LEXICON_FILE} nor opinion.npz, so praise "
            "cannot be told from complaints. See docs/locales.md."
        )
    grades = np.array([-3.5, -2.5, 2.5, 3.5])
    votes = np.concatenate([grades, 0.8 * grades, -0.8 * grades, 0 * grades, 0 * grades])
    weights = np.column_stack([np.maximum(-votes, 0), 0 * votes, np.maximum(votes, 0)])
    order = np.argsort(lexicon_keys())
    return Model("opinion", locale.code, lexicon_keys()[order], weights[order], np.eye(3)[NEUTRAL])


def _learn_from_stars(passages: Passages, base: Model) -> Model | None:
    """What the words of 1- and 2-star reviews, against 5-star ones, add to the base model."""
    rating = passages.frame["rating"].to_numpy()
    sides = [np.flatnonzero(rating <= 2.25), np.flatnonzero(rating >= 4.75)]
    if min(len(np.unique(passages.review[rows])) for rows in sides) < FEWEST_RATED_REVIEWS:
        return None
    sides = [rows[:: 1 + 2 * len(rows) // MOST_RATED_PASSAGES] for rows in sides]
    rows, sizes = np.concatenate(sides), np.array([len(rows) for rows in sides])
    targets = np.repeat(np.diag(sizes.min() / sizes), sizes, axis=0)
    blocks = passages.derived(_features)
    features, keys = design_matrix(blocks[:2], rows, least=3)
    # Many passages of an angry review are not angry, so the base model's say is halved.
    offset = base.logits(blocks)[rows][:, [NEGATIVE, POSITIVE]] / 2
    weights = np.zeros((len(keys), 3))
    weights[:, [NEGATIVE, POSITIVE]] = fit_softmax(
        features, targets, STAR_PENALTY, STAR_STEPS, offset
    )
    return Model("opinion", base.locale, keys, weights, np.zeros(3))


def _lean(logits: Floats, lean: Floats) -> Floats:
    leaned = logits.copy()
    leaned[:, POSITIVE] += np.where(lean > 0, OWN_SIDE_SHARE, 1 - OWN_SIDE_SHARE) * lean
    leaned[:, NEGATIVE] -= np.where(lean < 0, OWN_SIDE_SHARE, 1 - OWN_SIDE_SHARE) * lean
    return leaned


def _review_lean(passages: Passages, chances: Floats) -> Floats:
    """From the field, else the stars, else the review's other passages."""
    review, verdict = passages.review, _odds(chances)
    others = (np.bincount(review, verdict)[review] - verdict) / (np.bincount(review)[review] + 1)
    rating, side = (passages.frame[name].to_numpy() for name in ("rating", "side"))
    by_stars = np.interp(rating, range(1, 6), STAR_LEAN)
    lean = np.where(np.isnan(rating), CONTEXT_LEAN * others, by_stars)
    return np.where(side != 0, FIELD_LEAN * side, lean)


def _with_entity_prior(chances: Floats, passages: Passages) -> Floats:
    """Where one side is rare, most of what looks like it is a false alarm (Saerens et al. 2002).

    The model takes both sides to be equally common. Estimate each entity's true split by EM, and
    move the rarer side's excess to neutral.
    """
    entity = passages.entity
    praise, blame = chances[:, POSITIVE], chances[:, NEGATIVE]
    say = (praise + blame) ** SAY_POWER  # many near-neutral passages must not outvote one opinion
    opinionated = np.bincount(entity, say) + PRIOR_PASSAGES
    share = np.full(len(entity), 0.5)
    for _ in range(PRIOR_ROUNDS):
        odds = blame * share / (blame * share + praise * (1 - share) + 1e-12)
        blamed = np.bincount(entity, say * odds) + PRIOR_PASSAGES / 2
        share = (blamed / opinionated)[entity]
    factors = np.ones_like(chances)
    factors[:, NEGATIVE], factors[:, POSITIVE] = (
        np.minimum(2 * share, 1),
        np.minimum(2 - 2 * share, 1),
    )
    weighted = chances * factors
    return np.asarray(weighted / (weighted @ np.ones(3))[:, None])
