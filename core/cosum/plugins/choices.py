"""Turn plugin names, objects and option values into one configured plugin for each stage."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, fields, is_dataclass, replace
from errno import EDQUOT, EFBIG, ENOSPC
from functools import partial
from inspect import getmembers_static, signature
from typing import Any, TypeVar

from cosum.errors import Breach, ConfigError, CosumError, PluginError, suggest
from cosum.plugins.discovery import Entry, find
from cosum.plugins.options import parse_options
from cosum.plugins.stages import STAGES

T = TypeVar("T")


@dataclass(frozen=True)
class Chosen:
    """A configured plugin, with what is needed to name it in a signature or a failure."""

    stage: str
    name: str
    origin: str
    plugin: Any

    def blame(self, fault: str) -> PluginError:
        return PluginError(f"The {self.stage} plugin '{self.name}' from {self.origin} {fault}")

    @property
    def options(self) -> dict[str, Any]:
        """The plugin's options, as set."""
        declared = fields(self.plugin) if is_dataclass(self.plugin) else ()
        return {field.name: getattr(self.plugin, field.name) for field in declared if field.init}

    def guard(self, work: Callable[[], T], failure: str = "failed") -> T:
        """Run the plugin's code, and name the plugin if it fails."""
        try:
            return work()
        except (CosumError, BrokenPipeError, MemoryError):
            raise
        except Breach as breach:
            raise self.blame(f"returned {breach}.") from None
        except Exception as error:
            if getattr(error, "errno", None) in (ENOSPC, EDQUOT, EFBIG):  # the disk's fault
                raise
            raise self.blame(f"{failure}: {type(error).__name__}: {error}") from error


def identify(plugin: object) -> list[tuple[str, Entry | Chosen]]:
    """The stages that a name or an object fills. An object may fill several."""
    if isinstance(plugin, str):
        entry = find(plugin)
        return [(entry.kind, entry)]
    instance = plugin() if isinstance(plugin, type) else plugin
    name = type(instance).__name__.lower()
    stages = [stage for stage, spec in STAGES.items() if hasattr(instance, spec.hook)]
    if not stages:
        hooks = ", ".join(spec.hook for spec in STAGES.values())
        raise ConfigError(f"The object '{name}' is not a plugin: it has none of {hooks}.")
    origin = f"module {type(instance).__module__}"
    return [(stage, Chosen(stage, name, origin, instance)) for stage in stages]


def configure(source: Entry | Chosen, values: Mapping[str, Any]) -> Chosen:
    if isinstance(source, Chosen):
        _refuse_bare_options(source, type(source.plugin))
        parsed = parse_options(type(source.plugin), source.name, values)
        if parsed and is_dataclass(source.plugin) and not isinstance(source.plugin, type):
            return replace(source, plugin=replace(source.plugin, **parsed))
        return source
    plugin_class = source.load()
    chosen = Chosen(source.kind, source.name, source.origin, None)
    if not callable(plugin_class):
        raise chosen.blame(f"must name a class as module:Class, not '{source.point.value}'.")
    _refuse_bare_options(chosen, plugin_class)
    build = partial(_build, chosen, plugin_class, values)
    return replace(chosen, plugin=chosen.guard(build, "could not be set up"))


def _refuse_bare_options(chosen: Chosen, plugin_class: type) -> None:
    for name, value in getmembers_static(plugin_class):
        if isinstance(value, Field):
            raise chosen.blame(f"needs @dataclass on its class, for the option '{name}'.")


def _build(chosen: Chosen, plugin_class: type, values: Mapping[str, Any]) -> object:
    parsed = parse_options(plugin_class, chosen.name, values)
    try:
        signature(plugin_class).bind(**parsed)
    except TypeError as error:
        advice = 'Make it a dataclass field with a default: cosum.option(default, "Help.").'
        raise chosen.blame(f"could not be set up: {error}. {advice}") from error
    return plugin_class(**parsed)


def split_key(key: str) -> tuple[str, str]:
    plugin, _, name = key.rpartition(".")
    if not plugin or not name:
        raise ConfigError(f"An option is named PLUGIN.OPTION, but '{key}' is not.")
    return plugin, name


def values_for(stage: str, name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """The entries of `options` that address this plugin, by option name."""
    split = ((*split_key(key), value) for key, value in options.items())
    return {key: value for plugin, key, value in split if plugin in (name, f"{stage}:{name}")}


def refuse_idle_options(keys: Iterable[str], sources: Mapping[str, Entry | Chosen]) -> None:
    """An option for a plugin that is not in use would silently do nothing."""
    names = {source.name for source in sources.values()}
    qualified = {f"{stage}:{source.name}" for stage, source in sources.items()}
    for key in keys:
        plugin, _ = split_key(key)
        if plugin in names | qualified:
            continue
        try:
            advice = f"Choose it with --plugin {find(plugin).name}."
        except ConfigError:
            advice = suggest(plugin, names)
        raise ConfigError(f"'{key}' is for '{plugin}', which this run does not use. {advice}")
