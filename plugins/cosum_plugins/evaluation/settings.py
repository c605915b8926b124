"""What decides a ROUGE figure, and the line that states it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from importlib_metadata import version

from cosum import Budget, ConfigError, Locale, suggest
from cosum_plugins.shared.rouge.counting import Measure

_CHOICES = {
    "tokenizer": ("rouge155", "locale"),
    "split": ("lines", "sentences"),
    "combine": ("pooled", "best", "mean"),
}
MOST_RESAMPLES = 100_000


@dataclass(frozen=True)
class Settings:
    """`tokenizer` and `split` follow the language when None. The limits cut every text."""

    measures: str | Sequence[str | int] = "1,2,l,su4"
    tokenizer: str | None = None
    split: str | None = None
    stem: bool = False
    lemmas: bool = False
    drop_stopwords: bool = False
    combine: str = "pooled"
    beta: float = 1.0
    words: int | None = None
    bytes: int | None = None
    resamples: int = 1000
    confidence: float = 0.95

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices and (value or name == "combine"):
                raise ConfigError(f"Unknown {name} '{value}'. {suggest(str(value), choices)}")
        Budget(words=self.words, bytes=self.bytes)
        faults = {
            "Name at least one measure.": not self.parsed_measures(),
            "Choose --stem or --lemmas, not both.": self.stem and self.lemmas,
            "Choose --words or --bytes, not both.": self.words and self.bytes,
            "--beta must be a number above 0.": not 0 < self.beta * abs(self.beta) < math.inf,
            "--confidence must lie between 0 and 1, as 0.95 does.": not 0 < self.confidence < 1,
            f"--resamples must be from 0 to {MOST_RESAMPLES:,}.": not (
                0 <= self.resamples <= MOST_RESAMPLES
            ),
        }
        for message, is_fault in faults.items():
            if is_fault:
                raise ConfigError(message)

    def parsed_measures(self) -> list[Measure]:
        names = self.measures.split(",") if isinstance(self.measures, str) else self.measures
        return list(dict.fromkeys(Measure.parse(str(name)) for name in names))

    def for_locale(self, locale: Locale) -> "Settings":
        """These settings with nothing left open."""
        is_english = locale.code.split("-")[0] == "en"
        tokenizer = self.tokenizer or ("rouge155" if is_english else "locale")
        split = self.split or ("lines" if tokenizer == "rouge155" else "sentences")
        return replace(self, tokenizer=tokenizer, split=split)

    def signature(self, locale: Locale) -> str:
        forms, libraries = "as-written", ["cosum"]
        if self.lemmas:
            forms, libraries = "lemmas", ["cosum", "simplemma"]
        elif self.stem and self.tokenizer == "rouge155":
            forms, libraries = "porter", ["cosum", "nltk"]
        elif self.stem:
            forms, libraries = "snowball", ["cosum", "PyStemmer"]
        uses_locale = self.tokenizer == "locale" or self.lemmas or self.drop_stopwords
        parts = {
            "tokenizer": self.tokenizer,
            "locale": uses_locale and f"{locale.code}#{locale.digest}",
            "forms": forms,
            "stopwords": "dropped" if self.drop_stopwords else "kept",
            "split": self.split,
            "references": self.combine,
            "beta": f"{self.beta:g}",
            "words": self.words,
            "bytes": self.bytes,
            "bootstrap": self.resamples and f"{self.resamples}@{self.confidence:g}",
            "versions": ",".join(f"{name} {version(name)}" for name in libraries),
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)
