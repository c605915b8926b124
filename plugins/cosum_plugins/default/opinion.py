"""Polarity made for reviews: the passage's words, then its review, then its product."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cosum import ConfigError, Floats, Locale, Passages, hookimpl, option
from cosum_plugins.default.meaning.model import has_new_entry, readings_of
from cosum_plugins.default.sides import side_logits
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

# How far a pros or a cons field speaks for its side, in log odds.
FIELD_LEAN = 4.0
FEWEST_RATED_REVIEWS = 25
MOST_RATED_PASSAGES = 12_000
STAR_PENALTY = 4.0
STAR_STEPS = 12


@dataclass
class Opinion:
    """Praise, complaint or neither, from trained models, the stars and the context."""

    model: Path | None = option(None, "A model from `cosum train polarity`, not the locale's.")
    threshold: float = option(0.4, "The probability that a side needs.", min=0.34, max=1)
    stars: float = option(0.75, "The weight of what the file's stars teach; 0 for none.", min=0)
    _own: Model | None = field(default=None, init=False, repr=False)
    _learnt: Model | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        # Read here, so that workers on other machines need not have the file.
        self._own = load_model("opinion", passages.locale, self.model) if self.model else None
        if self.stars:
            self._learnt = _learn_from_stars(passages, self._base(passages.locale))

    @hookimpl
    def cosum_prepare(self, passages: Passages) -> dict[str, tuple[Floats, Floats]]:
        return {"opinion": self._two_readings(passages)}

    @hookimpl
    def cosum_polarity(self, passages: Passages) -> Floats:
        by_words, by_meaning = passages.prepared.get("opinion") or self._two_readings(passages)
        column = passages.frame["side"].to_numpy()
        logits = side_logits(passages, by_words, by_meaning)
        chances = softmax(logits + FIELD_LEAN * np.outer(column, (-1, 0, 1)).clip(0))
        # Stars and context may silence a passage, but not turn it round: people give five stars
        # to get a complaint read.
        by_text = by_words * by_meaning
        side = np.where(column != 0, column, np.sign(by_text[:, POSITIVE] - by_text[:, NEGATIVE]))
        chance = np.where(side > 0, chances[:, POSITIVE], chances[:, NEGATIVE])
        return np.where(chance >= self.threshold, side * chance, 0)

    def _two_readings(self, passages: Passages) -> tuple[Floats, Floats]:
        """The chances by words, and by meaning where that model has a say."""
        by_words = self.by_words(passages)
        readings = None if self.model else readings_of(passages)
        by_meaning, is_guess = by_words, np.ones(len(passages), dtype=bool)
        if readings:
            # It hears an opinion, in a word that it does not know. A name or gibberish is none.
            by_meaning = readings.sides
            is_guess = readings.is_strange & (by_meaning.argmax(axis=1) != NEUTRAL)
        untaught = by_words.argmax(axis=1)
        if self._learnt:
            # The stars are a rough teacher, so they only settle guesses.
            rows = np.flatnonzero(is_guess)
            taught = self._learnt.logits([block.of(rows) for block in passages.derived(_features)])
            by_words[rows] = softmax(np.log(by_words[rows] + 1e-30) + self.stars * taught)
        # The words decide alone on a user's lexicon entry, and a guess that they do not bear out.
        is_open = (by_words.argmax(axis=1) != untaught) | (by_words.max(axis=1) < 0.5)
        alone = (is_guess & is_open) | has_new_entry(passages) if readings else is_guess
        return by_words, np.where(alone[:, None], by_words, by_meaning)

    def by_words(self, passages: Passages) -> Floats:
        """The chance of each class by stems, pairs of stems and the lexicon alone."""
        return softmax(self._base(passages.locale).logits(passages.derived(_features)))

    def _base(self, locale: Locale) -> Model:
        return self._own or load_model("opinion", locale, self.model) or _lexicon_model(locale)


def _features(passages: Passages) -> list[Block]:
    return opinion_features(opinions_of(passages))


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
