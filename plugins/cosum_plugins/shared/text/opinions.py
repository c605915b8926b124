"""The lexicon's hits in some texts, and what negates or suspends them."""

from functools import cache, cached_property

import numpy as np
import polars as pl

from cosum import Floats, Ints, Locale, Mask, Passages
from cosum_plugins.shared.ranges import ranges
from cosum_plugins.shared.text.keys import KeyIndex, keys_of
from cosum_plugins.shared.text.lexicon import lexicon_of
from cosum_plugins.shared.text.stemming import stem
from cosum_plugins.shared.text.words import Words, words_of

# Reaches count content words; a function word uses up less of one.
STOP_WORD_STEP = 0.3
NEGATION_REACH = 3
IRREALIS_REACH = 5
BACKWARD_REACH = 2


class Opinions:
    """`start`, `end`, `entry`, `owner`, `score` and the masks named for hits run over the hits."""

    def __init__(self, words: Words) -> None:
        self.words = words
        lexicon = lexicon_of(words.locale)
        exact = lexicon.exact(words)
        entry = np.where(exact >= 0, exact, lexicon.by_stem(words))
        unprefixed, self._has_prefix = _without_negation_prefix(words)
        flipped = (entry < 0) & (unprefixed >= 0)
        entry = np.where(flipped, unprefixed, entry)
        self.word_score: Floats = lexicon.scores[entry] * np.where(flipped, -1, 1)

        self._matches = lexicon.phrases.match(words, entry)
        self.start, self.end, self.entry = self._matches
        first, is_single = words.tokens.ids[self.start], self.end - self.start == 1
        self.owner: Ints = words.tokens.owner[self.start]
        self.score: Floats = np.where(is_single, self.word_score[first], lexicon.scores[self.entry])
        self.is_guess: Mask = is_single & (exact[first] < 0)
        self.is_emoji: Mask = ~words.tokens.is_word[first]

    @cached_property
    def in_hit(self) -> Mask:
        """For each token: is it part of a hit?"""
        covered = np.zeros(len(self.words.tokens.ids), dtype=bool)
        covered[self._matches.covered()] = True
        return covered

    @cached_property
    def _barriers(self) -> Mask:
        words = self.words
        barriers = (words.is_mark | words.listed("contrast", "conjunctions"))[words.tokens.ids]
        return np.append(barriers, True)

    @cached_property
    def _opens_text(self) -> Mask:
        opens = np.zeros(len(self.words.tokens.ids) + 1, dtype=bool)
        opens[self.words.tokens.starts] = True
        return opens

    def _scope(self, triggers: Mask, reach: int, step: int = 1) -> Mask:
        """The tokens within `reach` of a trigger, up to the end of its clause."""
        ids, opens_text = self.words.tokens.ids, self._opens_text
        inside = np.zeros(len(triggers), dtype=bool)
        place = np.flatnonzero(triggers)
        left = np.full(len(place), float(reach))
        while len(place):
            goes_on = ~(opens_text[place + (step > 0)] | self._barriers[place + step]) & (left > 0)
            place = place[goes_on] + step
            inside[place] = True
            left = left[goes_on] - np.where(self.words.is_stop[ids[place]], STOP_WORD_STEP, 1)
        return inside

    @cached_property
    def _negators(self) -> Mask:
        """A negator inside an idiom ("can't go wrong") has done its work already."""
        is_negator = self.words.listed("negators") | (self._has_prefix & (self.word_score == 0))
        return np.asarray(is_negator[self.words.tokens.ids] & ~self.in_hit)

    @cached_property
    def negated(self) -> Mask:
        """For each token: does a negator govern it?"""
        scope = self._scope(self._negators, NEGATION_REACH)
        if self.words.locale.settings.get("negators_follow"):
            closing = self._negators & self._barriers[1:]
            last = self.words.tokens.starts[1:][np.diff(self.words.tokens.starts) > 0] - 1
            closing[last] = self._negators[last]
            scope |= self._scope(closing, BACKWARD_REACH, step=-1)
        return scope

    @cached_property
    def hit_negated(self) -> Mask:
        # "Nefunguje dobře": a complaint with the prefix also cancels the praise that follows.
        prefixed = (self._has_prefix & (self.word_score < 0))[self.words.tokens.ids]
        cancelled = self._scope(prefixed, 2)[self.start] & (self.score > 0)
        # "N'avait aucun goût": a phrase with a negator of its own is not negated again.
        hit, token = ranges(self.start, self.end)
        immune = self.is_emoji.copy()
        immune[hit[self.words.listed("negators")[self.words.tokens.ids[token]]]] = True
        negated: Mask = (self.negated[self.start] | cancelled) & ~immune
        return negated

    @cached_property
    def unreal(self) -> Mask:
        """For each token: is it only wished for, expected or supposed?"""
        triggers = self.words.listed("irrealis")[self.words.tokens.ids]
        # "Would recommend" means it; "I wish" is a complaint, and what follows is the wish.
        triggers[self._matches.covered()] &= np.repeat(self.score < 0, self.end - self.start)
        return self._scope(triggers, IRREALIS_REACH)

    @cached_property
    def hit_unreal(self) -> Mask:
        return np.asarray(self.unreal[self.start] & ~self.is_emoji)

    @cached_property
    def signed(self) -> Floats:
        """Each hit's score, turned round where it is negated."""
        return np.where(self.hit_negated, -self.score, self.score)

    def total(self, values: Floats | Mask) -> Floats:
        """Sum a value over each text's hits."""
        return np.bincount(self.owner, values, len(self.words.tokens)).astype(np.float64)


def _without_negation_prefix(words: Words) -> tuple[Ints, Mask]:
    """For words such as ne-příjemný: the rest's lexicon entry, and whether the rest is a word."""
    entry, known = np.full(len(words.keys), -1), np.zeros(len(words.keys), dtype=bool)
    if prefix := words.locale.settings.get("negation_prefix"):
        vocabulary = words.tokens.vocabulary
        long_enough = vocabulary.str.len_chars() >= 2 * len(prefix) + (len(prefix) > 1)
        rows = np.flatnonzero(
            (vocabulary.str.starts_with(prefix) & long_enough).to_numpy() & ~words.is_stop
        )
        keys = keys_of(stem(vocabulary.gather(rows).str.strip_prefix(prefix), words.locale))
        entry[rows] = lexicon_of(words.locale).phrases.single(keys)
        known[rows] = (entry[rows] >= 0) | (_known_stems(words.locale).find(keys) >= 0)
    return entry, known


@cache
def _known_stems(locale: Locale) -> KeyIndex:
    lines = [
        line for name in ("generic", "synonyms", "copulas") for line in locale.lines(f"{name}.txt")
    ]
    return KeyIndex(np.unique(Words.of_texts(pl.Series(lines, dtype=pl.String), locale).keys))


def _opinions(passages: Passages) -> Opinions:
    return Opinions(words_of(passages))


def opinions_of(passages: Passages) -> Opinions:
    return passages.derived(_opinions)
