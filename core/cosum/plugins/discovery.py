"""Find what is installed from entry points alone, importing nothing until it is asked for."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import importlib_metadata

from cosum.errors import ConfigError, PluginError, suggest
from cosum.plugins.stages import REGISTRIES, STAGES

KINDS = {stage.group: name for name, stage in STAGES.items()} | {
    group: name for name, group in REGISTRIES.items()
}


@dataclass(frozen=True)
class Entry:
    """One installed plugin, locale, preset or command. `kind` is a stage or a registry."""

    kind: str
    name: str
    point: importlib_metadata.EntryPoint

    @property
    def origin(self) -> str:
        """The distribution that provides it, with its version."""
        distribution: Any = self.point.dist
        return describe(distribution)

    def load(self) -> Any:
        try:
            return self.point.load()
        except Exception as error:
            raise PluginError(
                f"The {self.kind} plugin '{self.name}' from {self.origin} failed to load: "
                f"{type(error).__name__}: {error}"
            ) from error

    @cached_property
    def folder(self) -> Path:
        """For data entries (locales, presets): the folder of the package that the entry names."""
        package = self.load()
        if not hasattr(package, "__path__"):
            raise PluginError(
                f"The {self.kind} '{self.name}' from {self.origin} must name a package, "
                f"not '{self.point.value}'."
            )
        return Path(next(iter(package.__path__)))


@cache
def describe(distribution: Any) -> str:
    try:
        # To parse all of the metadata, with its long description, takes a millisecond each.
        text = distribution.read_text("METADATA") or distribution.read_text("PKG-INFO")
        return " ".join(re.findall(rf"(?m)^{key}: (\S+)", text)[0] for key in ("Name", "Version"))
    except Exception:
        return "a distribution with unreadable metadata"


def entry_points() -> tuple[importlib_metadata.EntryPoint, ...]:
    """The entry points meant for cosum, also those in a misspelt group."""
    points = []
    for distribution in importlib_metadata.distributions():
        try:
            points += [p for p in distribution.entry_points if p.group.startswith("cosum")]
        except Exception:  # one distribution's malformed metadata must not hide the others
            continue
    return tuple(points)


@cache
def _scan() -> tuple[Entry, ...]:
    found: dict[tuple[str, str, str], Entry] = {}
    for point in entry_points():
        if kind := KINDS.get(point.group):
            found.setdefault((kind, point.name, point.value), Entry(kind, point.name, point))
    return tuple(found[key] for key in sorted(found))


def installed(kind: str | None = None) -> list[Entry]:
    """Every entry of one stage or registry, or of all."""
    return [entry for entry in _scan() if kind in (None, entry.kind)]


def service(name: str) -> Any:
    """One of the functions with which the built-in plugins shape and word a result."""
    return find(name, "service").load()


def find(name: str, kind: str | None = None) -> Entry:
    """The entry of that kind, or else the stage plugin called `name` or `stage:name`."""
    if kind is None and ":" in name:
        kind, name = name.split(":", 1)
        if kind not in STAGES:
            raise ConfigError(f"Unknown stage '{kind}'. {suggest(kind, STAGES)}")
    pool = installed(kind) if kind else [entry for entry in _scan() if entry.kind in STAGES]
    matches = [entry for entry in pool if entry.name == name]
    if not matches:
        nearest = suggest(name, (entry.name for entry in pool))
        if kind is None or kind in STAGES:
            nearest += " If you have just added it, install its package again."
        hints = (adviser.load()(name, kind) for adviser in installed("adviser"))
        advice = next(filter(None, hints), nearest)
        raise ConfigError(f"Unknown {kind or 'plugin'} '{name}'. {advice}")
    if len({entry.kind for entry in matches}) > 1:
        choices = " or ".join(f"'{entry.kind}:{name}'" for entry in matches)
        raise ConfigError(f"Several stages have a plugin '{name}'. Say {choices}.")
    if len(matches) > 1:
        # A newcomer that reuses a built-in's name must not break runs that never asked for it.
        built_in = [entry for entry in matches if entry.origin.startswith("cosum ")]
        if not built_in:
            origins = " and ".join(entry.origin for entry in matches)
            raise ConfigError(f"Both {origins} provide '{name}'. Uninstall one of them.")
        return built_in[0]
    return matches[0]
