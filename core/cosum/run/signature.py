"""One line that names everything that shaped a result."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl
import scipy

from cosum.data.locale import Locale
from cosum.plugins.choices import Chosen
from cosum.plugins.recipe import Recipe

_UNSIGNED = ("resources", "execution", "format")  # the locales are signed by their content


def make_signature(recipe: Recipe, locales: Iterable[Locale]) -> str:
    chosen = [choice for stage, choice in recipe.chosen.items() if stage not in _UNSIGNED]
    parts = [f"{choice.stage}:{_describe(choice)}" for choice in chosen]
    parts += [f"{name}:{limit}" for name, limit in vars(recipe.budget).items() if limit]
    parts += [f"overall:{'yes' if recipe.overall else 'no'}"]
    parts += [f"order:{'support' if recipe.by_support else 'picked'}"]
    parts += [f"resources:{recipe.resources.resolve().name}"] if recipe.resources else []
    parts += [f"locale:{locale.code}#{locale.digest}" for locale in locales]
    libraries = [f"{library.__name__} {library.__version__}" for library in (np, scipy, pl)]
    versions = [*sorted({choice.origin for choice in chosen}), *libraries]
    return "|".join([*parts, f"versions:{','.join(versions)}"])


def _describe(choice: Chosen) -> str:
    values = ",".join(f"{k}={_value(v)}" for k, v in choice.options.items())
    return f"{choice.name}({values})" if values else choice.name


def _value(value: object) -> str:
    if not isinstance(value, Path):
        return str(value)
    if not value.is_file():
        return value.name
    with value.open("rb") as file:
        return f"{value.name}#{hashlib.file_digest(file, 'sha256').hexdigest()[:10]}"
