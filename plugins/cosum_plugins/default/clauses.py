"""Sentences as typed, cut again where the opinion turns or another one starts."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Ints, Locale, Mask, hookimpl, option
from cosum_plugins.shared.text.markup import MARKUP
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.shared.text.pieces import locate, with_text
from cosum_plugins.shared.text.typed_sentences import any_of, typed_sentences
from cosum_plugins.shared.text.words import Words

_CUT = "\x1f"
_SPACE = r"[\s\x00-\x1f]"
_BULLET = r"[,;:，；*•·+–—)-]|\.\.+|[0-9]\) "
SHORTEST_CLAUSE = 2
SHORTEST_RUN_ON_PART = 5


class _Patterns(NamedTuple):
    joint: str
    plain_and: str
    run_on_joint: str
    turn: str
    concession: str
    lead: str
    trail: str


@cache
def _patterns(locale: Locale) -> _Patterns:
    def listed(*names: str, most: int | None = None) -> str:
        lines = [line for name in names for line in locale.lines(f"{name}.txt")[:most]]
        listed = pl.Series(lines, dtype=pl.String)
        return any_of([*listed, *locale.fold(listed), *listed.str.normalize("NFD")])

    before, after = (" ", "[ ,]") if locale.settings.get("spaces", True) else ("", "")
    turn = rf"{before}{listed('contrast', 'concessives')}{after}|; |；"
    connector = rf"{listed('contrast', 'conjunctions', 'concessives')}(?:{after}|$)"
    plain_and = rf"{before}{listed('conjunctions', most=1)}{before}"
    return _Patterns(
        joint=rf"(?:,|，)?(?:{turn})|,[^0-9]|，| [-–—]+ |{plain_and}",
        plain_and=f"^{plain_and}",
        run_on_joint=rf"{before}{listed('conjunctions')}{before}",
        turn=rf"^[,，]?(?:{turn})",
        concession=rf"^[\s,，]*{listed('concessives')}{after}",
        lead=rf"^(?:{_SPACE}|{_BULLET}|{MARKUP})*(?:{connector}[\s,，]*){{0,2}}",
        trail=rf"(?:{_SPACE}|[,;，；(–—-] |[,，；]|{MARKUP})+$",
    )


@dataclass
class Clauses:
    """Sentences as people type them, cut where the opinion turns."""

    run_on: int = option(35, "Cut a sentence of more words at commas and conjunctions.", min=10)

    @hookimpl
    def cosum_segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        patterns = _patterns(locale)
        sentences = typed_sentences(texts, locale)
        parts = locate(self._cut_at_joints(sentences["text"], locale))
        sentence = parts["row"].to_numpy()
        opens = np.diff(sentence, prepend=-1) != 0
        jointed = np.flatnonzero(~(opens & np.append(opens[1:], True)))
        opens[jointed] = self._opens_clause(parts["text"].gather(jointed), opens[jointed], locale)

        first = np.flatnonzero(opens)
        last = np.append(first, len(opens))[1:] - 1
        origin = sentences["start"].to_numpy()[sentence[first]]
        heads, tails = parts[first], parts[last]
        start = origin + heads["start"].to_numpy() + _matched_length(heads["text"], patterns.lead)
        end = origin + tails["end"].to_numpy() - _matched_length(tails["text"], patterns.trail)
        spans = {"row": sentences["row"].gather(sentence[first]), "start": start, "end": end}
        return with_text(pl.DataFrame(spans).filter(pl.col("start") < pl.col("end")), texts)

    def _cut_at_joints(self, sentences: pl.Series, locale: Locale) -> pl.Series:
        """Each sentence's parts, cut before every place where a clause might start."""
        patterns = _patterns(locale)
        marked = sentences.str.replace_all(_CUT, " ", literal=True)
        marked = marked.str.replace_all(patterns.joint, f"{_CUT}$0")
        # Five bytes a word is low enough for every script; the words are counted later.
        long = (sentences.str.len_bytes() > 5 * self.run_on).arg_true()
        run_ons = marked.gather(long).str.replace_all(patterns.run_on_joint, f"{_CUT}$0")
        return marked.scatter(long, run_ons).str.split(_CUT)

    def _opens_clause(self, parts: pl.Series, opens_sentence: Mask, locale: Locale) -> Mask:
        patterns = _patterns(locale)
        bare = parts.str.replace(patterns.lead, "")
        words = Words.of_texts(bare, locale)
        opinions = Opinions(words)
        size = words.count(words.tokens.is_word)
        sentence = np.cumsum(opens_sentence) - 1
        before, after = _within(size, opens_sentence)

        turns = parts.str.contains(patterns.turn).to_numpy()
        concedes = parts.str.contains(patterns.concession).to_numpy() & opens_sentence
        turns = turns | np.roll(concedes, 1)
        opens = opens_sentence | (turns & (before >= SHORTEST_CLAUSE) & (after >= SHORTEST_CLAUSE))

        # "If it rains, it leaks" and "a lid, which leaks" are one statement each.
        depends = words.has_at(0, words.listed("anaphora", "irrealis"))
        clause = np.cumsum(opens) - 1
        free = ~depends & ~np.roll(depends | _ends_mid_phrase(opinions), 1)
        free &= ~depends[opens][clause] & ~_inside_brackets(parts, opens_sentence)
        before_in_clause, after_in_clause = _within(size, opens)

        has_opinion = (opinions.total(opinions.score != 0) > 0) & (size >= SHORTEST_CLAUSE)
        after_comma = parts.str.contains(r"^(?:,|，| [-–—])").to_numpy()
        # "I wish it were soft and more sturdy" has one wish for both halves.
        governs = words.count(words.listed("irrealis", "negators")) > 0
        governed = _within(governs.astype(np.int64), opens)[0] > 0
        after_and = parts.str.contains(patterns.plain_and).to_numpy() & ~governed
        # In "how quickly and quietly it boils", the two words share the rest of the sentence.
        is_opinion = opinions.word_score != 0
        after_and &= ~(words.has_at(0, is_opinion) & np.roll(words.has_at(-1, is_opinion), 1))
        opens |= free & (after_comma | after_and) & has_opinion & np.roll(has_opinion, 1)

        is_run_on = np.bincount(sentence, size)[sentence] > self.run_on
        stretch = before_in_clause // (self.run_on // 3)
        roomy = np.minimum(before_in_clause, after_in_clause) >= SHORTEST_RUN_ON_PART
        opens |= is_run_on & ~depends & roomy & (stretch != np.roll(stretch, 1))
        # What has no words of its own, such as a lone "However", falls away when it is trimmed.
        return np.asarray(opens | (_within(size, opens)[0] == 0))


def _within(size: Ints, opens: Mask) -> tuple[Ints, Ints]:
    """For each part, the words of its group that come before it, and from it on."""
    ends, group = np.append(0, size.cumsum()), opens.cumsum()
    bounds = ends.take(np.append(opens, True).nonzero()[0])
    return ends[:-1] - bounds.take(group - 1), bounds.take(group) - ends[:-1]


def _ends_mid_phrase(opinions: Opinions) -> Mask:
    """As in "a very pretty, sturdy frame"."""
    words = opinions.words
    determiner, degree = words.listed("determiners"), words.listed("intensifiers")
    attributive = words.has_at(-2, determiner) | (
        words.has_at(-2, degree) & words.has_at(-3, determiner)
    )
    dangles = words.has_at(-1, words.listed("dangling"))
    return dangles | (attributive & words.has_at(-1, opinions.word_score != 0))


def _inside_brackets(parts: pl.Series, opens_sentence: Mask) -> Mask:
    rows, depth = parts.str.contains("[()]").arg_true(), np.zeros(len(parts), np.int64)
    opened, closed = (parts[rows].str.count_matches(mark, literal=True) for mark in "()")
    depth[rows] = opened.cast(pl.Int64) - closed
    return _within(depth, opens_sentence)[0] > 0


def _matched_length(texts: pl.Series, pattern: str) -> Ints:
    return texts.str.extract(pattern, 0).str.len_chars().fill_null(0).cast(pl.Int64).to_numpy()
