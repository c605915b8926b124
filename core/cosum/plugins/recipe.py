"""Merge the presets, a config file and the caller's arguments into one recipe."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cosum.data.budget import Budget
from cosum.errors import ConfigError
from cosum.plugins.choices import Chosen, configure, identify, refuse_idle_options, values_for
from cosum.plugins.config import Layer, preset_layers, read_config
from cosum.plugins.discovery import Entry, find, installed
from cosum.plugins.stages import STAGES

LIMITS = ("words", "sentences", "bytes")


@dataclass(frozen=True)
class Recipe:
    """Everything that shapes a result, the reviews and the locale's files aside."""

    chosen: Mapping[str, Chosen]
    budget: Budget
    overall: bool
    by_support: bool
    order: str
    locale: str | None
    resources: Path | None


def make_recipe(arguments: Layer, config: Path | None) -> Recipe:
    user = [read_config(config), arguments] if config else [arguments]
    layers = [*preset_layers(arguments.preset or user[0].preset), *user]
    sources: dict[str, Entry | Chosen] = {}
    options: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    for layer in layers:
        sources.update(pair for plugin in layer.plugins for pair in identify(plugin))
        options |= layer.options
        if any(limit in layer.settings for limit in LIMITS):  # a budget is replaced as a whole
            settings = {key: value for key, value in settings.items() if key not in LIMITS}
        settings |= layer.settings
    for stage in settings.keys() & {"aspects", "themes"}:
        options |= _choose(stage, str(settings[stage]), settings[f"{stage}_reader"], sources)
    refuse_idle_options(arguments.options, sources)
    # A config file may hold options for plugins that only some runs choose, but no typos.
    named = {key.rpartition(".")[0] for key in user[0].options if config}
    for plugin in sorted(named - {source.name for source in sources.values()}):
        find(plugin)
    if (order := settings["order"]) not in ("support", "impact", "picked"):
        raise ConfigError(f"The order is 'support', 'impact' or 'picked', not '{order}'.")
    return Recipe(
        chosen={
            stage: configure(sources[stage], values_for(stage, sources[stage].name, options))
            for stage in STAGES
            if stage in sources
        },
        budget=Budget(*(settings.get(limit) for limit in LIMITS)),
        overall=settings.get("overall", False),
        by_support=order != "picked",
        order=order,
        locale=settings.get("locale"),
        resources=Path(settings["resources"]) if "resources" in settings else None,
    )


def _choose(stage: str, value: str, reader: str, sources: dict[str, Any]) -> dict[str, str]:
    """`value` names a plugin of the stage, or a file for the chosen one, else for `reader`."""
    if value in (names := [entry.name for entry in installed(stage)]):
        sources[stage] = find(value, stage)
        return {}
    if not Path(value).is_file():
        choices = ", ".join(names)
        raise ConfigError(f"--{stage}: there is no file '{value}'. Its plugins are: {choices}.")
    return {f"{stage}:{sources.setdefault(stage, find(reader, stage)).name}.file": value}
