"""What people praise and what they complain about, with counts and quotes.

These names are the public interface, for users and plugin authors alike. They load on first
use, so that `cosum --help` need not import numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_EXPORTS = {
    "arrays": ["Floats", "Ints", "Mask", "Matrix", "Sparse"],
    "budget": ["Budget"],
    "candidates": ["Candidates"],
    "config": ["read_preset", "read_toml"],
    "discovery": ["Entry", "find", "installed"],
    "errors": ["ConfigError", "CosumError", "InputError", "PluginError", "suggest"],
    "hooks": ["Hooks"],
    "hookspecs": ["hookimpl"],
    "locale": ["Locale"],
    "options": ["option", "options_of"],
    "passages": ["Passages"],
    "pipeline": ["Pipeline", "summarize"],
    "resources": ["available_locales", "find_locale"],
    "results": ["SCHEMA_VERSION", "EntitySummary", "Point", "Result", "Section", "Span"],
    "reviews": ["REVIEW_SCHEMA", "ReadOptions", "Reviews"],
    "scorers": ["Aspects", "FixedScores", "Importance", "Similarity", "unit_rows"],
    "sections": ["summarize_passages"],
    "stages": ["REGISTRIES", "STAGES"],
    "tidy": ["MARKUP", "capitalize"],
    "tokens": ["Tokenizer", "Tokens", "number"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from cosum.arrays import Floats as Floats
    from cosum.arrays import Ints as Ints
    from cosum.arrays import Mask as Mask
    from cosum.arrays import Matrix as Matrix
    from cosum.arrays import Sparse as Sparse
    from cosum.budget import Budget as Budget
    from cosum.candidates import Candidates as Candidates
    from cosum.config import read_preset as read_preset
    from cosum.config import read_toml as read_toml
    from cosum.discovery import Entry as Entry
    from cosum.discovery import find as find
    from cosum.discovery import installed as installed
    from cosum.errors import ConfigError as ConfigError
    from cosum.errors import CosumError as CosumError
    from cosum.errors import InputError as InputError
    from cosum.errors import PluginError as PluginError
    from cosum.errors import suggest as suggest
    from cosum.hooks import Hooks as Hooks
    from cosum.hookspecs import hookimpl as hookimpl
    from cosum.locale import Locale as Locale
    from cosum.options import option as option
    from cosum.options import options_of as options_of
    from cosum.passages import Passages as Passages
    from cosum.pipeline import Pipeline as Pipeline
    from cosum.pipeline import summarize as summarize
    from cosum.resources import available_locales as available_locales
    from cosum.resources import find_locale as find_locale
    from cosum.results import SCHEMA_VERSION as SCHEMA_VERSION
    from cosum.results import EntitySummary as EntitySummary
    from cosum.results import Point as Point
    from cosum.results import Result as Result
    from cosum.results import Section as Section
    from cosum.results import Span as Span
    from cosum.reviews import REVIEW_SCHEMA as REVIEW_SCHEMA
    from cosum.reviews import ReadOptions as ReadOptions
    from cosum.reviews import Reviews as Reviews
    from cosum.scorers import Aspects as Aspects
    from cosum.scorers import FixedScores as FixedScores
    from cosum.scorers import Importance as Importance
    from cosum.scorers import Similarity as Similarity
    from cosum.scorers import unit_rows as unit_rows
    from cosum.sections import summarize_passages as summarize_passages
    from cosum.stages import REGISTRIES as REGISTRIES
    from cosum.stages import STAGES as STAGES
    from cosum.tidy import MARKUP as MARKUP
    from cosum.tidy import capitalize as capitalize
    from cosum.tokens import Tokenizer as Tokenizer
    from cosum.tokens import Tokens as Tokens
    from cosum.tokens import number as number
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            value = globals()[name] = getattr(import_module(f"cosum.{_HOMES[name]}"), name)
            return value
        # A command's Python twin, such as cosum.compare, comes from the plugin that provides it.
        for entry in import_module("cosum.discovery").installed("function"):
            if entry.name == name:
                return entry.load()
        raise AttributeError(f"module 'cosum' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
