"""What people praise and what they complain about, with counts and quotes.

These names are the public interface, for users and plugin authors alike. They load on first
use, so that `cosum --help` need not import numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

_EXPORTS = {
    "data.arrays": ["Floats", "Ints", "Mask", "Matrix", "Sparse"],
    "data.budget": ["Budget"],
    "data.candidates": ["Candidates"],
    "plugins.config": ["read_preset", "read_toml"],
    "plugins.discovery": ["Entry", "find", "installed"],
    "errors": ["ConfigError", "CosumError", "InputError", "PluginError", "suggest"],
    "plugins.hooks": ["Hooks"],
    "hookspecs": ["hookimpl"],
    "data.locale": ["Locale"],
    "plugins.options": ["option", "options_of"],
    "data.passages": ["Passages"],
    "run.pipeline": ["Pipeline", "summarize"],
    "plugins.resources": ["available_locales", "find_locale"],
    "data.results": ["SCHEMA_VERSION", "EntitySummary", "Point", "Result", "Section", "Span"],
    "data.reviews": ["REVIEW_SCHEMA", "ReadOptions", "Reviews"],
    "data.scorers": ["Aspects", "FixedScores", "Importance", "Similarity", "unit_rows"],
    "run.sections": ["summarize_passages"],
    "plugins.stages": ["REGISTRIES", "STAGES"],
    "run.tidy": ["MARKUP", "capitalize"],
    "data.tokens": ["Tokenizer", "Tokens", "number"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from cosum.data.arrays import Floats as Floats
    from cosum.data.arrays import Ints as Ints
    from cosum.data.arrays import Mask as Mask
    from cosum.data.arrays import Matrix as Matrix
    from cosum.data.arrays import Sparse as Sparse
    from cosum.data.budget import Budget as Budget
    from cosum.data.candidates import Candidates as Candidates
    from cosum.data.locale import Locale as Locale
    from cosum.data.passages import Passages as Passages
    from cosum.data.results import SCHEMA_VERSION as SCHEMA_VERSION
    from cosum.data.results import EntitySummary as EntitySummary
    from cosum.data.results import Point as Point
    from cosum.data.results import Result as Result
    from cosum.data.results import Section as Section
    from cosum.data.results import Span as Span
    from cosum.data.reviews import REVIEW_SCHEMA as REVIEW_SCHEMA
    from cosum.data.reviews import ReadOptions as ReadOptions
    from cosum.data.reviews import Reviews as Reviews
    from cosum.data.scorers import Aspects as Aspects
    from cosum.data.scorers import FixedScores as FixedScores
    from cosum.data.scorers import Importance as Importance
    from cosum.data.scorers import Similarity as Similarity
    from cosum.data.scorers import unit_rows as unit_rows
    from cosum.data.tokens import Tokenizer as Tokenizer
    from cosum.data.tokens import Tokens as Tokens
    from cosum.data.tokens import number as number
    from cosum.errors import ConfigError as ConfigError
    from cosum.errors import CosumError as CosumError
    from cosum.errors import InputError as InputError
    from cosum.errors import PluginError as PluginError
    from cosum.errors import suggest as suggest
    from cosum.hookspecs import hookimpl as hookimpl
    from cosum.plugins.config import read_preset as read_preset
    from cosum.plugins.config import read_toml as read_toml
    from cosum.plugins.discovery import Entry as Entry
    from cosum.plugins.discovery import find as find
    from cosum.plugins.discovery import installed as installed
    from cosum.plugins.hooks import Hooks as Hooks
    from cosum.plugins.options import option as option
    from cosum.plugins.options import options_of as options_of
    from cosum.plugins.resources import available_locales as available_locales
    from cosum.plugins.resources import find_locale as find_locale
    from cosum.plugins.stages import REGISTRIES as REGISTRIES
    from cosum.plugins.stages import STAGES as STAGES
    from cosum.run.pipeline import Pipeline as Pipeline
    from cosum.run.pipeline import summarize as summarize
    from cosum.run.sections import summarize_passages as summarize_passages
    from cosum.run.tidy import MARKUP as MARKUP
    from cosum.run.tidy import capitalize as capitalize
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            value = globals()[name] = getattr(import_module(f"cosum.{_HOMES[name]}"), name)
            return value
        # A command's Python twin, such as cosum.compare, comes from the plugin that provides it.
        for entry in import_module("cosum.plugins.discovery").installed("function"):
            if entry.name == name:
                return entry.load()
        raise AttributeError(f"module 'cosum' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
