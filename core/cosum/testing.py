"""For plugin authors: `check_plugin("mine")` tests the promises that every plugin must keep."""

from collections.abc import Callable
from importlib import import_module

from cosum.plugins.discovery import find

check_plugin: Callable[..., None] = find("check_plugin", "function").load()
SAMPLE: list[dict[str, object]] = import_module(check_plugin.__module__).SAMPLE
