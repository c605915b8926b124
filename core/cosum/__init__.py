"""What people praise and what they complain about, with counts and quotes.

The public names are listed once, in __init__.pyi, where type checkers see them. They load on first
use, so that `cosum --help` need not import numpy.
"""

import ast
from importlib import import_module
from pathlib import Path
from typing import Any

from cosum.plugins.discovery import find, installed

_HOMES = {
    alias.name: node.module
    for node in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
    if isinstance(node, ast.ImportFrom) and node.module.startswith("cosum.")
    for alias in node.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __dir__():  # a command's Python twin, such as cosum.compare
        return find(name, "function").load()
    raise AttributeError(f"module 'cosum' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, *(entry.name for entry in installed("function"))]
