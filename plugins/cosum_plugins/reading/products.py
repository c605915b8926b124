"""Tell a product's name from its id, and from the titles that reviewers write."""

import re

import polars as pl

from cosum_plugins.reading.names import roles_of, words_of
from cosum_plugins.reading.ratings import read_ratings
from cosum_plugins.reading.sample import REPEATS, Sample

_ID = re.compile(r"\S*[\d.]\S*|[A-Z]{10}")
_HEADLINE_WORDS = range(2, 5)


def names_products(title: str, sample: Sample, used: dict[str, str]) -> bool:
    """Whether a "title" is the product's. As part of every review, it would gain false support."""
    if roles_of(title)["title"] < 0:  # "Review title"
        return False
    entity = used.get("entity")
    agreeing, _ = sample.agreement(title, entity)
    if agreeing and sample.follows(title, entity):
        return agreeing >= REPEATS - 1 or sample.mostly(title, _is_capitalized)
    if not sample.repeats(title, 2):
        return False
    if (spans := spans_stars(title, sample, used.get("rating"))) is not None:
        return spans
    # "Terrible Quality" is capitalized too, but it turns up among other titles and products.
    cells = sample.head(title).drop_nulls()
    in_runs = cells.rle().len() == cells.n_unique()
    return entity is None and sample.mostly(
        title,
        lambda cell: (
            _is_capitalized(cell) and (in_runs or len(cell.split()) not in _HEADLINE_WORDS)
        ),
    )


def _is_capitalized(title: str) -> bool:
    words = title.split()
    return sum(word[0].isupper() or word[0].isdigit() for word in words) * 2 > len(words)


def spans_stars(title: str, sample: Sample, rating: str | None) -> bool | None:
    """Whether most titles head both good and bad reviews. None if the file lacks either kind."""
    if rating is None:
        return None
    stars = read_ratings(sample.head(rating), rating).stars
    rows = pl.DataFrame({"title": sample.head(title), "stars": stars}).drop_nulls()
    both = (pl.col("stars").min() <= 2) & (pl.col("stars").max() >= 4)
    if not rows.select(both).item():
        return None
    return bool(rows.select(both.over("title").mean() > 0.5).item())


def name_column(entity: str, candidates: list[str], sample: Sample) -> str | None:
    """If the entities are ids, the column that gives each a name."""
    if not sample.mostly(entity, _ID.fullmatch):
        return None
    ids = sample.distinct(entity)

    def is_name(header: str) -> bool:
        if not sample.cells(header) or sample.mostly(header, _ID.fullmatch):
            return False
        # A product has one shop too, but a shop has many products.
        is_kin = not {"title", "product", *words_of(entity)}.isdisjoint(words_of(header))
        is_own = (
            sample.distinct(header) * 2 >= ids if is_kin else sample.distinct(header) >= ids > 1
        )
        return is_own and sample.follows(header, entity)

    return max(filter(is_name, candidates), key=sample.has_words, default=None)
