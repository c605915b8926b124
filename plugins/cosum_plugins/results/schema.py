"""The types of a result's sections, as in the JSON."""

import polars as pl

SIDE_NAMES = {1: "positive", -1: "negative", 0: "any"}


def span_fields(fields: bool) -> dict[str, pl.DataType]:
    """How a passage is cited. `field` is there only when several columns hold text."""
    span = {"review": pl.String(), "start": pl.UInt32(), "end": pl.UInt32()}
    return span | {"field": pl.String()} if fields else span


def section_fields(fields: bool) -> dict[str, pl.DataType]:
    span = span_fields(fields)
    spans, count = pl.List(pl.Struct(span)), pl.UInt32()
    point = {"text": pl.String(), **span, "support": count, "theme": pl.String()}
    return {
        "polarity": pl.String(),
        "aspect": pl.String(),
        **dict.fromkeys(["positive_reviews", "negative_reviews"], count),
        "note": pl.String(),
        "points": pl.List(pl.Struct(point | {"request": pl.Boolean(), "evidence": spans})),
        "uncovered": count,
        "uncovered_evidence": spans,
        "verdicts": count,
        "verdict_evidence": spans,
    }


def sections_type(fields: bool) -> pl.List:
    return pl.List(pl.Struct(section_fields(fields)))
