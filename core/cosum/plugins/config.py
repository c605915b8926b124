"""Read presets and --config files, which share one TOML form."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cosum.errors import ConfigError, suggest
from cosum.plugins.discovery import find

CONFIG_VERSION = 1
SETTING_TYPES: dict[str, type] = {
    **dict.fromkeys(("words", "sentences", "bytes"), int),
    **dict.fromkeys(("order", "locale", "resources"), str),
    **dict.fromkeys(("aspects", "aspects_reader", "themes", "themes_reader"), str),
    "overall": bool,
}
FILE_TYPES = {"version": int, "description": str, "preset": str, "plugins": list, "options": dict}


@dataclass(frozen=True)
class Layer:
    """One source of choices. Later layers override earlier ones."""

    plugins: list[Any] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    preset: str | None = None
    description: str = ""


def read_toml(path: Path) -> dict[str, Any]:
    """Parse a TOML file, or say why it cannot be."""
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is not valid UTF-8 TOML: {error}") from None


def read_config(path: Path) -> Layer:
    table = read_toml(path)
    if table.get("version", CONFIG_VERSION) != CONFIG_VERSION:
        raise ConfigError(
            f"{path} has version {table['version']!r}; this cosum reads version {CONFIG_VERSION}."
        )
    types = FILE_TYPES | SETTING_TYPES
    for key, value in table.items():
        if key not in types:
            raise ConfigError(f"{path}: unknown key '{key}'. {suggest(key, types)}")
        if type(value) is not types[key]:
            raise ConfigError(f"{path}: '{key}' must be of type {types[key].__name__}.")
    if not all(isinstance(name, str) for name in table.get("plugins", [])):
        raise ConfigError(f"{path}: 'plugins' must be a list of names.")
    options: dict[str, Any] = {}
    for plugin, values in table.get("options", {}).items():
        if not isinstance(values, dict):
            raise ConfigError(f"{path}: put options under [options.PLUGIN], not '{plugin}' alone.")
        options |= {f"{plugin}.{key}": value for key, value in values.items()}
    settings = {key: table[key] for key in SETTING_TYPES if key in table}
    plugins, description = table.get("plugins", []), table.get("description", "")
    return Layer(plugins, options, settings, table.get("preset"), description)


def read_preset(name: str) -> Layer:
    return read_config(find(name, "preset").folder / f"{name}.toml")


def preset_layers(name: str | None) -> list[Layer]:
    """The default preset, then the presets that `name` builds on, then `name` itself."""
    chain: dict[str, Layer] = {}
    while name and name != "default":
        if name in chain:
            raise ConfigError(f"The preset '{name}' builds on itself.")
        chain[name] = read_preset(name)
        name = chain[name].preset
    return [read_preset("default"), *reversed(chain.values())]
