"""Count a review that was exported twice once, and give every review an id of its own."""

from collections.abc import Sequence

import polars as pl

from cosum_plugins.reading.names import text_roles
from cosum_plugins.shared.wording import plural

# With this many reviews an id, on average, the column names something else, such as the product.
REVIEWS_OF_A_FALSE_ID = 5
# Two people may well write the same short sentence, but hardly the same long one.
LONG_TEXT_BYTES = 100
MANY_COPIES = 0.05
_KEY = pl.struct("entity", "id")


def identify(
    rows: pl.DataFrame, labels: Sequence[str], trust_ids: bool
) -> tuple[pl.DataFrame, list[str]]:
    """The rows without duplicates and with unique ids. `labels` name the numbers in `source`."""
    if rows["fingerprint"].count():
        is_new = pl.struct("entity", "fingerprint").is_first_distinct()
        rows = rows.filter(pl.col("fingerprint").is_null() | is_new)
    numbered = pl.col("id").fill_null(pl.col("row").cast(pl.String))
    if _is_unique(simple := rows.with_columns(numbered)):
        return simple, []
    texts = text_roles(rows.columns)
    is_first = pl.struct(
        "entity", "id", *(pl.col(role).hash() for role in texts)
    ).is_first_distinct()
    kept = rows.filter(pl.col("id").is_null() | is_first)
    notes = []
    given = kept.select("source", "entity", "id").drop_nulls()
    if not trust_ids and given.height >= max(10, REVIEWS_OF_A_FALSE_ID * given.n_unique()):
        kept = rows.with_columns(id=pl.lit(None, pl.String))
        notes.append("The ids repeat too often to be reviews' ids, so row numbers are used.")
    kept = kept.with_columns(numbered)
    shared = kept.select(_KEY.is_duplicated()).to_series()
    if not shared.any():
        return kept, notes
    if len(labels) > 1:
        label = pl.col("source").replace_strict(dict(enumerate(labels)))
        in_several = pl.col("source").n_unique().over("entity", "id") > 1
        kept = kept.with_columns(
            id=pl.when(in_several).then(label + ":" + pl.col("id")).otherwise("id")
        )
    while not _is_unique(kept):  # a new name may itself be taken
        turn = pl.int_range(1, pl.len() + 1).over("entity", "id")
        renamed = pl.format("{}#{}", "id", turn)
        kept = kept.with_columns(id=pl.when(turn > 1).then(renamed).otherwise("id"))
    example = kept["id"].filter(shared)[-1]
    number = plural(int(shared.sum()), "different review")
    notes.append(f"{number} share ids or row numbers, so they are cited like '{example}'.")
    return kept, notes


def copies_note(texts: pl.DataFrame) -> list[str]:
    """They still count: shops paste one review under several buyers, but so do angry users."""
    long = texts.filter(pl.col("text").str.len_bytes() >= LONG_TEXT_BYTES)
    copies = long.height - long.select("entity", "text").hash_rows().n_unique()
    if copies <= max(1, MANY_COPIES * long.height):
        return []
    return [
        f"{copies:,} of {long.height:,} long texts are exact copies of another for the same "
        "product. Each counts as a review, so the counts may be too high."
    ]


def _is_unique(rows: pl.DataFrame) -> bool:
    # Hashes take far less memory than pairs of strings; only if two are equal is that not enough.
    if rows.select(_KEY.hash().n_unique()).item() == rows.height:
        return True
    return rows.n_unique(["entity", "id"]) == rows.height
