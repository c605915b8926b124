"""Turn lists of plugins and option values into a pipeline for each combination."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from cosum import STAGES, ConfigError, Pipeline, suggest

Axes = Mapping[str, Sequence[Any]]
Choices = dict[str, str]
FIXED_STAGES = ("input", "resources", "language", "execution", "analysis", "format")
UNUSED = "-"


def parse_axes(assignments: Sequence[str]) -> Axes:
    axes: dict[str, list[str]] = {}
    for assignment in assignments:
        name, _, values = (part.strip() for part in assignment.partition("="))
        axes.setdefault(name, []).extend(filter(None, map(str.strip, values.split(","))))
    return axes


def combinations(axes: Axes, base: Mapping[str, Any]) -> list[tuple[Choices, Pipeline]]:
    """`base` holds the arguments of `Pipeline` that all runs share.

    An axis is a stage, "preset", PLUGIN.OPTION, or an OPTION of every chosen plugin that has it.
    Runs that differ only in an option that their plugins lack are made once.
    """
    for name, values in axes.items():
        if isinstance(values, str) or not len(values):
            raise ConfigError(
                f"The grid's '{name}' needs a list of values, as in --grid importance=topic,length."
            )
        if name in FIXED_STAGES:
            raise ConfigError(f"A grid cannot vary the stage '{name}'.")
    runs = {tuple(choices.values()): (choices, run) for choices, run in _runs(axes, base)}
    for name in axes:
        if all(choices[name] == UNUSED for choices, _ in runs.values()):
            options = (o for _, run in runs.values() for o in _option_keys(run))
            known = {"preset", *STAGES, *options} - {*FIXED_STAGES}
            raise ConfigError(
                f"The grid's '{name}' is no stage, and no option of a plugin in use. "
                f"{suggest(name, known)}"
            )
    return list(runs.values())


def _runs(axes: Axes, base: Mapping[str, Any]) -> Iterator[tuple[Choices, Pipeline]]:
    methods = [name for name in axes if name in STAGES or name == "preset"]
    options = [name for name in axes if name not in methods]
    for picked in product(*(axes[name] for name in methods)):
        method = dict(zip(methods, picked, strict=True))
        plugins = [f"{stage}:{name}" for stage, name in method.items() if stage != "preset"]
        arguments: dict[str, Any] = {
            **base,
            "plugins": [*base.get("plugins", ()), *plugins],
            "preset": method.get("preset", base.get("preset")),
        }
        keys = _option_keys(Pipeline(**arguments))
        for values in product(*(axes[name] if name in keys else [UNUSED] for name in options)):
            tuning = dict(zip(options, values, strict=True))
            given = {key: value for name, value in tuning.items() for key in keys.get(name, ())}
            arguments["options"] = {**(base.get("options") or {}), **given}
            yield {name: str((method | tuning)[name]) for name in axes}, Pipeline(**arguments)


def _option_keys(pipeline: Pipeline) -> dict[str, list[str]]:
    """For each name that an axis may have, the options that it sets."""
    keys: dict[str, list[str]] = {}
    for stage, choice in pipeline.recipe.chosen.items():
        for option in () if stage in FIXED_STAGES else choice.options:
            for name in (option, f"{choice.name}.{option}"):
                keys.setdefault(name, []).append(f"{stage}:{choice.name}.{option}")
    return keys
