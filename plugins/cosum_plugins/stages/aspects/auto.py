"""Aspects found in the data: the nouns on which most reviews of a product have an opinion."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Aspects, Passages, hookimpl, number, option
from cosum_plugins.shared.text.concepts import NONE, citation_forms, concept_spans, names_whole
from cosum_plugins.shared.text.names import capitals, is_name
from cosum_plugins.shared.text.nouns import noun_cues
from cosum_plugins.shared.text.opinions import opinions_of

LEAST_NOUN_SHARE = 0.25
# "Life" is no aspect where it mostly follows "battery".
MOST_BOUND_SHARE = 0.6
# The singular names the aspect even if the plural is several times as common.
NAME_SHARE = 0.25


@dataclass
class Auto:
    """Each product's most discussed nouns."""

    most: int = option(8, "Aspects for one product, at most.", min=1)
    fewest_reviews: int = option(2, "The reviews with an opinion that an aspect needs.", min=1)
    _cues: pl.DataFrame | None = field(default=None, init=False, repr=False)
    _capitals: pl.DataFrame | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        self._cues = _cue_totals(passages.derived(_occurrences))
        self._capitals = passages.derived(_capitals).filter(pl.col("capitals") > 0)

    @hookimpl
    def cosum_aspects(self, passages: Passages) -> Aspects:
        found = passages.derived(_occurrences)
        known = [_cue_totals(found), *([] if self._cues is None else [self._cues])]
        totals = pl.concat(known).group_by("form").sum()
        found = found.join(totals, "form", maintain_order="left").with_columns(
            has_opinion=passages.polarity[found["passage"].to_numpy()] != 0
        )
        chosen = (
            found.group_by("entity", "concept")
            .agg(
                reviews=pl.col("review").filter("has_opinion").n_unique(),
                is_noun=(pl.col("cues") / pl.col("uses")).mean() >= LEAST_NOUN_SHARE,
                bound=pl.col("previous").filter(pl.col("previous") != NONE).unique_counts().max()
                / pl.len(),
            )
            .filter("is_noun", pl.col("reviews") >= self.fewest_reviews)
            .join(_names(found), ["entity", "concept"])
            .join(self._own_names(passages), ["entity", "name"], "anti")
            .filter(pl.col("bound").fill_null(0) < MOST_BOUND_SHARE)
            .sort("entity", "reviews", "name", descending=[False, True, False])
            .filter(pl.int_range(pl.len()).over("entity") < self.most)
        )
        members = found.join(chosen, ["entity", "concept"]).unique(["passage", "concept"])
        names, column = number(citation_forms(members["name"], passages.locale))
        rows = members["passage"].to_numpy()
        shares = 1 / np.bincount(rows)[rows]
        return Aspects(
            names.to_list(), csr_array((shares, (rows, column)), shape=(len(passages), len(names)))
        )

    def _own_names(self, passages: Passages) -> pl.DataFrame:
        """Names that other products share, such as Bluetooth, can be aspects."""
        names = passages.derived(_capitals).filter(is_name())
        known = names if self._capitals is None else self._capitals
        totals = known.group_by("word").agg(total=pl.sum("capitals"))
        others = pl.col("total").fill_null(0) - pl.col("capitals_right").fill_null(0)
        names = names.join(totals, "word", "left").join(known, ["entity", "word"], "left")
        numbers = passages.frame.select("entity", number=pl.Series(passages.entity)).unique()
        own = names.filter(pl.col("capitals") > others).join(numbers, "entity")
        return own.select(entity="number", name="word")


def _capitals(passages: Passages) -> pl.DataFrame:
    return capitals(passages.frame, passages.locale)


def _occurrences(passages: Passages) -> pl.DataFrame:
    """A row for each use of a concept that is neither an opinion word nor the product itself."""
    tokens = passages.tokens
    start, end, concept = passages.derived(concept_spans)
    owner = tokens.owner[start]
    is_opinion = opinions_of(passages).word_score[tokens.ids[end - 1]] != 0
    kept = ~is_opinion & ~passages.derived(names_whole)
    adjoins = (np.roll(end, 1) == start) & (np.roll(owner, 1) == owner) & np.roll(kept, 1)
    joiner = " " if passages.locale.settings.get("spaces", True) else ""
    form = tokens.vocabulary.gather(tokens.ids[start])
    for offset in range(1, int((end - start).max(initial=1))):
        longer = np.flatnonzero(end - start > offset)
        following = tokens.vocabulary.gather(tokens.ids[start[longer] + offset])
        form = form.scatter(longer, form.gather(longer) + joiner + following)
    columns = {
        "passage": owner,
        "entity": passages.entity[owner],
        "review": passages.review[owner],
        "concept": concept,
        "previous": np.where(adjoins, np.roll(concept, 1), NONE),
        "form": form,
        "cue": noun_cues(passages, start, end),
    }
    return pl.DataFrame(columns).filter(kept)


def _cue_totals(found: pl.DataFrame) -> pl.DataFrame:
    return found.group_by("form").agg(cues=pl.col("cue").sum(), uses=pl.len())


def _names(found: pl.DataFrame) -> pl.DataFrame:
    """The form that stands most often as a noun, or a shorter common form of the same word."""
    keys, form = ["entity", "concept"], pl.col("form")
    weight = pl.col("weight")
    forms = found.group_by(*keys, "form").agg(weight=(pl.col("cue") + 1.1).sum().round(3))
    forms = forms.sort(*keys, "weight", "form", descending=[False, False, True, False])
    commonest = form.first().over(keys)
    shortens = commonest.str.starts_with(form) & (
        commonest.str.len_chars() - form.str.len_chars() <= 2
    )
    forms = forms.filter(shortens & (weight >= NAME_SHARE * weight.first().over(keys)))
    return forms.group_by(keys).agg(name=form.last())
