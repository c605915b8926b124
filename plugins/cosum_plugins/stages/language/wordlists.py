"""Detect each review's language from the installed locales' own word lists."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Floats, InputError, Ints, Locale, Mask, Reviews, hookimpl, number, option
from cosum_plugins.shared.text.markup import own_words
from cosum_plugins.stages.language.votes import PLAIN_SHARE, Votes, count_votes

UNSUPPORTED = -1
# Text of a language gets well over this share of the votes; its neighbours' text gets less.
OWN_SHARE = 0.3
# One review is left out only on stronger grounds than a whole product is.
STRAY_SHARE = 0.15
WORDS_TO_TELL = 7
CLEAR_LEAD = 2.0
# In a large product, a few reviews may look like any language.
RAREST_LANGUAGE = 0.01
ALWAYS_ENOUGH = 20


@dataclass
class WordLists:
    """Each review's language, by the words that the installed locales know."""

    fewest: int = option(3, "The reviews that a product's second language needs.", min=1)
    fallback: str = option("en", "The locale for a file whose words favour none.")

    @hookimpl
    def cosum_detect(self, reviews: Reviews, locales: Mapping[str, Locale]) -> pl.Series:
        frame = reviews.frame
        if frame.is_empty():
            return pl.Series(dtype=pl.String)
        codes = sorted(locales, key=lambda code: code != self.fallback)  # the first wins a tie
        review = frame["review"].rank("dense").to_numpy().astype(np.int64) - 1
        votes = count_votes(own_words(frame["text"]), [locales[code] for code in codes])
        by_review = _pooled(votes, review)
        entity = np.zeros(len(by_review.words), dtype=np.int64)
        entity[review] = number(frame["entity"])[1]

        overall = _verdict(_pooled(by_review, 0 * entity), np.zeros(1, dtype=np.int64), OWN_SHARE)
        by_entity = _pooled(by_review, entity)
        usual = _verdict(by_entity, overall.repeat(len(by_entity.words)), OWN_SHARE)
        language = _verdict(by_review, usual[entity], STRAY_SHARE)
        plain = by_review.votes.max(axis=1) >= PLAIN_SHARE * by_review.words
        language = self._without_strays(language, entity, usual, plain)
        if (language == UNSUPPORTED).all():
            raise InputError(
                f"The reviews are in none of the installed languages ({', '.join(locales)}). If "
                "they are, pass --locale CODE. To add a language, put its files in a folder and "
                "pass --resources DIR; see docs/locales.md."
            )
        return pl.Series([*codes, None]).gather(language[review])

    def _without_strays(self, language: Ints, entity: Ints, usual: Ints, plain: Mask) -> Ints:
        width = int(max(language.max(), usual.max())) + 2
        cell = entity * width + language + 1
        counts = np.bincount(cell, minlength=len(usual) * width).reshape(-1, width)
        enough = np.maximum(
            self.fewest,
            (RAREST_LANGUAGE * counts.sum(axis=1, keepdims=True)).clip(max=ALWAYS_ENOUGH),
        )
        kept = counts >= enough
        # Among equally common languages, the usual one is the main one.
        main = (counts + 0.5 * (np.arange(width) == usual[:, None] + 1)).argmax(axis=1)
        kept[np.arange(len(usual)), main] = True
        # In a product of an unsupported language, the odd review may pass for a neighbour's.
        unsupported, sizeable = main == 0, counts >= counts[:, :1] / 4
        kept[unsupported] &= sizeable[unsupported]
        # But such a product has nothing else to show, so reviews beyond doubt stay, however few.
        sure = (plain & sizeable.ravel()[cell]) | (language + 1 == counts.sum(axis=0).argmax())
        return np.where(kept.ravel()[cell] | (sure & unsupported[entity]), language, UNSUPPORTED)


def _pooled(votes: Votes, group: Ints) -> Votes:
    ones = np.ones(len(group), dtype=np.float32)
    pool = csr_array((ones, (group, np.arange(len(group)))))
    return Votes(*(pool @ column for column in votes))


def _verdict(tally: Votes, expected: Ints, least_share: float) -> Ints:
    """The expected language, unless the words speak clearly for another or for none."""
    rows, best = np.arange(len(expected)), tally.votes.argmax(axis=1)
    top, has_expectation = tally.votes[rows, best], expected != UNSUPPORTED

    def of_expected(table: Floats) -> Floats:
        return np.asarray(table[rows, expected] * has_expectation)

    other_script = has_expectation & (of_expected(tally.spelled) < tally.words / 3)
    lead = top - of_expected(tally.votes).clip(0)
    unopposed = (of_expected(tally.votes) <= 0) & (top >= 0.6 * tally.words) & (tally.words > 1)
    convincing = top >= OWN_SHARE * tally.words
    clear = (lead >= CLEAR_LEAD) | ((other_script | unopposed) & (top > 0))
    in_doubt = of_expected(tally.votes) < least_share * tally.words
    alien = other_script | (
        in_doubt & ((tally.words >= WORDS_TO_TELL) | (of_expected(tally.votes) < -2))
    )
    return np.select([clear & convincing, alien], [best, UNSUPPORTED], expected)
