"""Before the run proper: sample each product, say what will be sent, and have it read."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import polars as pl

from cosum import ConfigError, Pipeline, Recipe, Result, Reviews, hookimpl, option
from cosum.cli import note
from cosum_llm import labels, sampling
from cosum_llm.chat import KEY_VARIABLE, Chat
from cosum_llm.prompt import INSTRUCTIONS, Passage
from cosum_llm.reading import Reading, read_all
from cosum_llm.themes import LlmPoints

_CUTTING = ("resources", "language", "segmentation", "cleaning")
_TEXT = "llm_text"  # a text's row in the reviews


@dataclass
class Llm:
    """Have a chat model read a sample of each product. It comes with --preset llm."""

    url: str | None = option(None, "An OpenAI-compatible server, with its path, such as /v1.")
    model: str | None = option(None, "The model's name on that server.")
    reviews: int = option(400, "The most reviews of a product to send.", min=1, max=2000)
    max_words: int = option(200_000, "Do not start if more words of reviews are to go.", min=0)
    context: int = option(4096, "The tokens that the server gives a request in all.", min=1024)
    temperature: float | None = option(0.0, "'none' leaves it to the server.", min=0, max=2)
    parallel: int = option(4, "The most requests under way at once.", min=1)
    timeout: float = option(300.0, "Seconds to wait for an answer.", min=0.01)
    retries: int = option(2, "Further tries after a failure or a faulty answer.", min=0)

    revision = hashlib.sha256(INSTRUCTIONS.encode()).hexdigest()[:10]

    @hookimpl
    def cosum_analyze(
        self, reviews: Reviews, recipe: Recipe, summarize: Callable[[Reviews, Recipe], Result]
    ) -> Result:
        if not isinstance(getattr(recipe.chosen.get("themes"), "plugin", None), LlmPoints):
            raise ConfigError("'llm' needs the themes plugin 'llm-points'. Use --preset llm.")
        if not self.url or not self.model:
            raise ConfigError(
                "Name a server and its model: --set llm.url=URL --set llm.model=NAME. "
                "There is no default, and nothing has been sent."
            )
        _check_url(self.url)
        chat = Chat(
            self.url, self.model, self.context, self.temperature, self.timeout, self.retries
        )
        cutting = [recipe.chosen[stage].plugin for stage in _CUTTING]
        plain = Pipeline(cutting, locale=recipe.locale, resources=recipe.resources)

        def read_and_summarize(reviews: Reviews, recipe: Recipe) -> Result:
            samples = self._samples(reviews, plain)
            readings = self._read(samples, chat)
            return summarize(_labelled(reviews, samples, readings), recipe)

        # This takes the default analysis's place, but stars and groups are wanted all the same.
        with chat.client:
            return plain.hooks.analyze(reviews, recipe, read_and_summarize)

    def _samples(self, reviews: Reviews, pipeline: Pipeline) -> list[pl.DataFrame]:
        """For each product and language, the passages of the reviews to be read."""
        numbered = replace(reviews, frame=reviews.frame.with_row_index(_TEXT))
        samples = []
        for locale, ordered in pipeline.by_language(numbered).items():
            chosen = sampling.sample(ordered, self.reviews)
            samples += pipeline.passages(chosen, locale).frame.partition_by("entity")
        return samples

    def _read(self, samples: list[pl.DataFrame], chat: Chat) -> list[Reading]:
        rows = (sample.select(Passage._fields).iter_rows() for sample in samples)
        readings, words = [Reading([*map(Passage._make, some)]) for some in rows], 0
        for reading, sample in zip(readings, samples, strict=True):
            while reading.advance(chat, send=False):
                pass
            words += int(sample["words"][reading.done :].sum())
        if words > self.max_words:
            raise ConfigError(
                f"This would send about {words:,} words to {self.url}, and llm.max_words is "
                f"{self.max_words:,}. Nothing has been sent. Raise it, or lower llm.reviews."
            )
        if any(reading.left for reading in readings):
            note(f"llm: sending about {words:,} words of reviews to '{self.model}' at {self.url}")
            read_all(readings, chat, self.parallel)
        return readings


def _check_url(url: str) -> None:
    """The address is shown in messages and in the signature, so it may hold no secret."""
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or any(sign in url for sign in "@?#"):
        raise ConfigError(
            "llm.url must be like http://HOST:PORT/v1, with no password or query. "
            f"A key goes in {KEY_VARIABLE}."
        )


def _labelled(reviews: Reviews, samples: list[pl.DataFrame], readings: list[Reading]) -> Reviews:
    found: dict[int, list[dict[str, object]]] = {}
    for sample, reading in zip(samples, readings, strict=True):
        texts, starts = sample[_TEXT].to_list(), sample["start"].to_list()
        found |= {text: [] for text in texts}
        for place, point, rank in labels.one_point_each(reading.points, reading.passages):
            side = labels.SIDES[point.side]
            label = {"at": starts[place], "name": point.name, "side": side, "rank": rank}
            found[texts[place]].append(label)
    column = pl.Series(labels.COLUMN, [*map(found.get, range(reviews.frame.height))], labels.TYPE)
    return replace(reviews, frame=reviews.frame.with_columns(column))
