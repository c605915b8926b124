"""The overview's table."""

from typing import Any

import polars as pl


def overview_rows(frame: pl.DataFrame) -> list[dict[str, Any]]:
    """For each entity: its counts, each side's best-backed point, and the text to search."""
    rows = []
    for row in frame.with_columns(_without_evidence()).iter_rows(named=True):
        sections = row.pop("sections")
        top: dict[str, dict[str, Any]] = {}
        words = [section["aspect"] or "" for section in sections]
        words += [row["entity"]] if row["name"] else []  # its name is searched as the heading
        for section in sections:
            for point in section["points"]:
                words += [point["text"], point["theme"] or ""]
                if point["support"] > top.setdefault(section["polarity"], point)["support"]:
                    top[section["polarity"]] = point
        rows.append(row | {"first": sections[0], "top": top, "words": " ".join(words)})
    return rows


def _without_evidence() -> pl.Expr:
    field = pl.element().struct.field
    points = pl.field("points").list.eval(pl.struct(field("text", "theme", "support")))
    return pl.col("sections").list.eval(
        pl.element().struct.with_fields(points, uncovered_evidence=None, verdict_evidence=None)
    )
