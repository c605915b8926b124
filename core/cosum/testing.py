"""For plugin authors: `check_plugin("mine")` tests the promises that every plugin must keep."""

from collections.abc import Callable

from cosum.plugins.discovery import find

check_plugin: Callable[..., None] = find("check_plugin", "function").load()
