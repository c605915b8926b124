"""Around the run proper: sample each product, say what will be sent, and have it read."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import polars as pl

from cosum import ConfigError, Pipeline, Recipe, Result, Reviews, hookimpl, option
from cosum_llm import labels, sampling
from cosum_llm.chat import KEY_VARIABLE, Chat
from cosum_llm.naming import named
from cosum_llm.points import LlmPoints
from cosum_llm.progress import progress_bar, say
from cosum_llm.prompt import INSTRUCTIONS
from cosum_llm.reading import Reading, read_all

_CUTTING = ("resources", "language", "segmentation", "cleaning")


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
    schema: bool = option(False, "Have the server hold the answer to its form, if it can.")
    search: int | None = option(None, "Sets figures.search: this takes that plugin's place.", min=0)

    revision = hashlib.sha256(INSTRUCTIONS.encode()).hexdigest()[:10]

    @hookimpl
    def cosum_analyze(
        self, reviews: Reviews, recipe: Recipe, summarize: Callable[[Reviews, Recipe], Result]
    ) -> Result:
        if not isinstance(recipe.chosen["selection"].plugin, LlmPoints):
            raise ConfigError("'llm' needs the selection plugin 'llm-points'. Use --preset llm.")
        if not self.url or not self.model:
            raise ConfigError(
                "Name a server and its model: --set llm.url=URL --set llm.model=NAME. "
                "There is no default, and nothing has been sent."
            )
        _check_url(self.url)
        patience = self.timeout, self.retries
        chat = Chat(self.url, self.model, self.context, self.temperature, self.schema, *patience)
        # This takes the default analysis's place, but stars and groups are wanted all the same.
        plain = Pipeline(
            [recipe.chosen[stage].plugin for stage in _CUTTING],
            options={} if self.search is None else {"figures.search": self.search},
            locale=recipe.locale,
            resources=recipe.resources,
        )
        found = []

        # Called back, so that what the default analysis refuses is refused before it is paid for.
        def read_and_summarize(reviews: Reviews, recipe: Recipe) -> Result:
            numbered = replace(reviews, frame=reviews.frame.with_row_index(labels.TEXT))
            if not (samples := self._samples(numbered, plain)):
                return summarize(reviews, recipe)
            points = [reading.points for reading in self._read(samples, chat)]
            found.append(pl.concat(map(labels.labelled, samples, points)))
            return summarize(labels.attach(numbered, pl.concat(samples), found[0]), recipe)

        with chat.client:
            result = plain.hooks.analyze(reviews, recipe, read_and_summarize)
        return named(result, found[0]) if found else result

    def _samples(self, reviews: Reviews, pipeline: Pipeline) -> list[pl.DataFrame]:
        """For each product and language, the passages of the reviews to be read."""
        samples = []
        with progress_bar() as bar:
            bar.add_task("Sampling", total=None)
            for locale, ordered in pipeline.by_language(reviews).items():
                frame = pipeline.passages(sampling.sample(ordered, self.reviews), locale).frame
                samples += frame.with_columns(locale=pl.lit(locale.code)).partition_by("entity")
        return samples

    def _read(self, samples: list[pl.DataFrame], chat: Chat) -> list[Reading]:
        readings, words = [Reading(labels.passages_of(sample)) for sample in samples], 0
        with progress_bar() as bar:
            pairs = zip(readings, samples, strict=True)
            for reading, sample in bar.track(pairs, len(samples), description="Recalling answers"):
                while reading.advance(chat, send=False):
                    pass
                words += int(sample["words"][reading.done :].sum())
        if words > self.max_words:
            raise ConfigError(
                f"This would send about {words:,} words to {self.url}, and llm.max_words is "
                f"{self.max_words:,}. Nothing has been sent. Raise it, or lower llm.reviews."
            )
        if any(reading.left for reading in readings):
            say(f"sending about {words:,} words of reviews to '{self.model}' at {self.url}")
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
