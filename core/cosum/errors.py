"""The faults that cosum reports as one message, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches

MOST_LISTED = 60


class CosumError(Exception):
    """Base of every fault that the user can mend."""


class InputError(CosumError):
    """The reviews cannot be read or summarized as given."""


class ConfigError(CosumError):
    """A plugin, option, preset or locale is unknown, or a value does not fit."""


class PluginError(CosumError):
    """A chosen plugin failed to load, raised, or broke its hook's contract."""


class Breach(Exception):  # noqa: N818
    """A check's finding, which completes the sentence "The plugin returned ..."."""


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them all."""
    names = sorted(set(known))
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    listed = ", ".join(names[:MOST_LISTED]) + ", ..." * (len(names) > MOST_LISTED)
    return f"Choose from: {listed}." if names else "There are none to choose from."
