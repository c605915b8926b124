"""One line that names everything that shaped a result."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import importlib_metadata

from cosum import Locale, Recipe, installed
from cosum.plugins.choices import Chosen
from cosum.plugins.discovery import describe

_UNSIGNED = ("resources", "execution", "format")  # the locales are signed by their content


def make_signature(recipe: Recipe, locales: Iterable[Locale]) -> str:
    chosen = [choice for stage, choice in recipe.chosen.items() if stage not in _UNSIGNED]
    parts = [f"{choice.stage}:{_describe(choice)}" for choice in chosen]
    parts += [f"{name}:{limit}" for name, limit in vars(recipe.budget).items() if limit]
    parts += [f"overall:{'yes' if recipe.overall else 'no'}", f"order:{recipe.order}"]
    parts += [f"resources:{recipe.resources.resolve().name}"] if recipe.resources else []
    parts += [f"locale:{locale.code}#{locale.digest}" for locale in locales]
    origins = {choice.origin for choice in chosen} | {e.origin for e in installed("tokenizer")}
    versions = [*sorted(origins), *sorted(set().union(*map(_libraries, origins)) - origins)]
    return "|".join([*parts, f"versions:{','.join(versions)}"])


@cache
def _libraries(origin: str) -> set[str]:
    """What the distribution that is described so always requires, each with its version."""
    own: Any = next((entry.point.dist for entry in installed() if entry.origin == origin), None)
    required = [line for line in (own and own.requires) or () if ";" not in line]
    names = (re.split(r"[^\w.-]", line)[0] for line in required)
    found: Any = (next(iter(importlib_metadata.distributions(name=name)), None) for name in names)
    return {describe(distribution) for distribution in found if distribution}


def _describe(choice: Chosen) -> str:
    revision = choice.guard(lambda: getattr(choice.plugin, "revision", None))
    settings = choice.options | ({"revision": revision} if revision else {})
    values = ",".join(f"{name}={_value(value)}" for name, value in settings.items())
    return f"{choice.name}({values})" if values else choice.name


def _value(value: object) -> str:
    if not isinstance(value, Path):
        return str(value)
    if not value.is_file():
        return value.name
    with value.open("rb") as file:
        return f"{value.name}#{hashlib.file_digest(file, 'sha256').hexdigest()[:10]}"
