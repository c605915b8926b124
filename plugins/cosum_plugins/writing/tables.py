"""The tables that the spreadsheet formats write, beyond what `to_frame` gives."""

import polars as pl

from cosum import Result
from cosum_plugins.shared.comparison import Comparison
from cosum_plugins.shared.frames import by_group, filled


def with_every_entity(points: pl.DataFrame, result: Result) -> pl.DataFrame:
    """An entity with no points gets a row in which a point's cells are empty."""
    keys = ["entity", "locale", "reviews", *filled(result.frame, "name")]
    rows = result.frame[keys].join(
        points, keys, "left", nulls_equal=True, maintain_order="left_right"
    )
    return rows[points.columns]


def section_counts(result: Result) -> pl.DataFrame:
    """A row for each section, so that an entity with no points is accounted for too."""
    frame = result.frame.explode("sections", empty_as_null=False).unnest("sections")
    frame = frame.drop("groups", "uncovered_evidence", "verdict_evidence", strict=False)
    return frame.with_columns(pl.col("points").list.len())


def group_shares(result: Result) -> pl.DataFrame:
    """A row for each point and group, to pivot or chart."""
    keys = [
        "entity",
        *filled(result.frame, "name"),
        "locale",
        "aspect",
        "polarity",
        "theme",
        "text",
    ]
    share = pl.col("support") / pl.col("reviews")
    return by_group(result).select(*keys, "group", "reviews", "support", share=share)


def compared_evidence(comparison: Comparison) -> pl.DataFrame:
    """A row for each passage that backs a point, of any entity."""
    rows = comparison.texts.select("entity", "id", "field", "text").iter_rows()
    texts = {(entity, review, field): text for entity, review, field, text in rows}
    entities, passages = [one.entity for one in comparison.entities], []
    for section in comparison.sections:
        for point in section.points:
            for name, share in zip(entities, point.shares, strict=True):
                head = section.kind, point.polarity, point.text, name
                for span in share.evidence:
                    passage = texts[name, span.review, span.field][span.start : span.end]
                    passages.append((*head, span.review, span.start, span.end, span.field, passage))
    names = ["kind", "polarity", "point", "entity", "review", "start", "end", "field", "passage"]
    schema = {name: pl.UInt32 if name in ("start", "end") else pl.String for name in names}
    frame = pl.DataFrame(passages, schema=schema, orient="row")
    return frame.drop("field") if comparison.texts["field"].is_null().all() else frame
