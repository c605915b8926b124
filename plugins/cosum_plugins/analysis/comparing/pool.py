"""Summarize several products as one, so that the same points are counted in each."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np
import polars as pl

from cosum import Budget, Candidates, Floats, Hooks, Ints, Locale, Pipeline
from cosum_plugins.analysis.comparing.cores import cores
from cosum_plugins.analysis.comparing.leftovers import leftover_points
from cosum_plugins.analysis.comparing.unnamed import Unnamed, names_in, pattern_of
from cosum_plugins.analysis.themes.codebook import Codebook
from cosum_plugins.analysis.themes.file import Theme
from cosum_plugins.shared.comparison import Compared
from cosum_plugins.shared.frames import spans_of
from cosum_plugins.shared.meter import advance, muted, part
from cosum_plugins.shared.text.quotes import as_quotes

# Far beyond any budget: what sets a small product apart is rare in the pool.
POINTS_PER_SIDE = 100
_SPAN = ["id", "start", "end", "field"]


class Pool:
    """A product is a `group`, as under --by. `cited` has a row for each `point` and `passage`.

    After the points that were found come their cores, each with its point as `parent`.
    """

    def __init__(
        self,
        pipeline: Pipeline,
        ordered: pl.DataFrame,
        products: Sequence[Compared],
        locale: Locale,
    ) -> None:
        titles = [title for one in products for title in (one.entity, one.name) if title]
        pooled = _for_pool(pipeline, [one.entity for one in products])
        names = names_in(ordered, titles, locale) - _counted_words(pooled)
        advance(0.1)
        pattern = pattern_of(names, locale)
        _choose(pooled, "cleaning", Unnamed(pipeline.hooks.clean, pattern))
        # An id is unique only within its product.
        self.reviews = ordered.with_row_index("source").with_columns(
            group="entity", entity=pl.lit(""), own_id="id", id=pl.col("review").cast(pl.String)
        )
        with part(0.6), muted():
            passages, hooks = pooled.analyze(self.reviews, locale)
        self.candidates = Candidates(passages, np.arange(len(passages)), hooks)
        self.frame = passages.frame.with_row_index("passage")
        whole = self.reviews["text"].gather(self.frame["source"])
        typed = whole.str.slice(self.frame["start"], self.frame["end"] - self.frame["start"])
        self._named = replace(passages, frame=self.frame.with_columns(text=typed))
        self._clean = pipeline.hooks.clean
        self._has_name = typed.str.contains(pattern).to_numpy()
        self.points = self.cited = pl.DataFrame()
        if len(passages):
            with part(0.17), muted():
                self._locate(pooled.sections(passages, hooks))
            with part(0.1), muted():
                self._add_leftovers(hooks)
            self._add_cores()

    def _locate(self, summary: pl.DataFrame) -> None:
        sections = summary["sections"].explode(empty_as_null=False).struct.unnest()
        points = sections.select("polarity", "points").explode("points", empty_as_null=False)
        points = points.unnest("points").rename({"review": "id"}).with_row_index("point")
        spans = spans_of(points.select("point", "evidence")).unnest("evidence").drop("review")
        places = self.frame.select("passage", *_SPAN)
        points, cited = (
            rows.join(places, _SPAN, nulls_equal=True, maintain_order="left").drop(_SPAN)
            for rows in (points.select("point", "polarity", "theme", *_SPAN), spans)
        )
        self._add(points, cited)

    def _add_leftovers(self, hooks: Hooks) -> None:
        is_free = ~self.candidates.passages.marks["verdict"]
        is_free[self.cited["passage"].to_numpy()] = False
        for _, _, members in hooks.themes(self.candidates):  # a hidden theme cites nothing
            is_free[members] = False
        rest = self.candidates.subset(np.flatnonzero(is_free))
        found = [
            (polarity, quote, evidence.tolist())
            for polarity, side in (("positive", 1), ("negative", -1))
            for quote, evidence in leftover_points(rest, hooks, side)
        ]
        schema = {"polarity": pl.String(), "passage": pl.UInt32(), "evidence": pl.List(pl.UInt32)}
        points = pl.DataFrame(found, schema, orient="row").with_row_index("point", len(self.points))
        cited = points.select("point", passage="evidence").explode("passage", empty_as_null=False)
        self._add(points.drop("evidence"), cited)

    def _add_cores(self) -> None:
        found = self.cited.join(self.points.filter(pl.col("theme").is_null()), "point", "semi")
        rows = cores(found, self.candidates.passages).rename({"point": "parent"})
        rows = rows.with_columns(point=pl.col("parent").rle_id() + self.points.height)
        parents = self.points.rename({"point": "parent"})
        points = rows.select("point", "parent").unique(maintain_order=True)
        points = points.join(parents, "parent", maintain_order="left")
        self._add(points, rows.drop("parent"))

    def _add(self, points: pl.DataFrame, cited: pl.DataFrame) -> None:
        cited = cited.join(self.frame.drop("text"), "passage", maintain_order="left")
        self.points = pl.concat([self.points, points], how="diagonal_relaxed")
        self.cited = pl.concat([self.cited, cited], how="diagonal_relaxed")

    def clearest(self, rows: Ints, quote: int) -> int:
        """Which of `rows` best stands in for `quote`: quotable, without a name, and near it."""
        nearness = self.candidates.similarity.between(rows, np.array([quote]))[:, 0]
        quotable = self.candidates.derived(_worth)[rows] > 0
        return int(rows[np.lexsort((rows == quote, nearness, ~self._has_name[rows], quotable))[-1]])

    def text(self, row: int) -> str:
        """The passage as a quote, with its names."""
        return str(
            as_quotes(self._clean(self._named.texts.gather([row]), self._named.locale)).item()
        )

    def is_echoed(self, evidence: Ints) -> bool:
        """Does another product have a passage so like one of these that "only" would mislead?"""
        quote = int(evidence[0])
        side, similarity = int(np.sign(self.candidates.polarity[quote])), self.candidates.similarity
        is_other = self.frame["group"].ne(self.frame["group"][quote]).to_numpy()
        rows = np.flatnonzero(is_other & self.candidates.on_side(side))
        if not len(rows):
            return False
        return bool(similarity.between(rows, evidence).max() >= similarity.same_point)


def _worth(candidates: Candidates) -> Floats:
    return candidates.importance.scores([])


def _for_pool(pipeline: Pipeline, entities: list[str]) -> Pipeline:
    """A theme that holds for one of the products is counted in all."""
    pooled = copy(pipeline)
    chosen = {stage: one for stage, one in pipeline.recipe.chosen.items() if stage != "aspects"}
    budget = Budget(sentences=POINTS_PER_SIDE)
    pooled.recipe = replace(pipeline.recipe, chosen=chosen, budget=budget, overall=False)
    if codebook := copy(_codebook(pooled)):
        own = [theme for theme in codebook.themes if theme.entity in (None, *entities)]
        codebook.themes = _merged(own)
        _choose(pooled, "themes", codebook)
    return pooled


def _merged(themes: list[Theme]) -> tuple[Theme, ...]:
    """Themes of one name, which a file may give for each product, become one."""
    merged: dict[tuple[object, ...], Theme] = {}
    for theme in themes:
        key = theme.name, theme.side, theme.locale, bool(theme.words)
        known = merged.get(key, Theme(theme.name))
        texts = {k: getattr(known, k) + getattr(theme, k) for k in ("examples", "misses", "words")}
        merged[key] = replace(theme, entity=None, **texts)
    return tuple(merged.values())


def _codebook(pipeline: Pipeline) -> Codebook | None:
    choice = pipeline.recipe.chosen.get("themes")
    return choice.plugin if choice and isinstance(choice.plugin, Codebook) else None


def _counted_words(pipeline: Pipeline) -> set[str]:
    """A name that a theme counts has to stay."""
    themes = codebook.themes if (codebook := _codebook(pipeline)) else ()
    phrases = [phrase.lower() for theme in themes for phrase in theme.words]
    return {*phrases, *" ".join(phrases).split()}


def _choose(pipeline: Pipeline, stage: str, plugin: object) -> None:
    chosen = dict(pipeline.recipe.chosen)
    chosen[stage] = replace(chosen[stage], plugin=plugin)
    pipeline.recipe, pipeline.hooks = replace(pipeline.recipe, chosen=chosen), Hooks(chosen)
