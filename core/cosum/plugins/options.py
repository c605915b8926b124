"""A plugin's options are its dataclass fields: help, parsing and validation derive from them."""

import dataclasses
import math
from collections.abc import Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import click

from cosum.errors import ConfigError, suggest

T = TypeVar("T")


def option(default: T, help: str, *, min: float | None = None, max: float | None = None) -> T:
    """Declare a documented option, with inclusive bounds if it is a number."""
    return dataclasses.field(default=default, metadata={"help": help, "min": min, "max": max})


class Option(NamedTuple):
    name: str
    type: click.ParamType[Any]
    default: Any
    help: str
    nullable: bool

    def parse(self, value: Any) -> Any:
        if self.nullable and (value is None or str(value).lower() == "none"):
            return None
        # Through text, so that a config file's 2.5 or true is no more an integer than --set's.
        parsed = self.type.convert(str(value), None, None)
        if isinstance(parsed, float) and not math.isfinite(parsed):
            raise click.BadParameter(f"{value} is not a finite number.")
        return parsed


def options_of(plugin: type) -> list[Option]:
    """The options of a plugin class: the fields that its constructor takes."""
    if not dataclasses.is_dataclass(plugin):
        return []
    fields = [field for field in dataclasses.fields(plugin) if field.init]
    # Only the options' own hints are resolved: other fields may name types imported lazily.
    hints = {"__annotations__": {f.name: f.type for f in fields}, "__module__": plugin.__module__}
    types = get_type_hints(type(plugin.__name__, (), hints))
    return [_describe(field, types[field.name]) for field in fields]


def _describe(field: dataclasses.Field[Any], hint: Any) -> Option:
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    kind = next(member for member in members if member is not NoneType)
    low, high = field.metadata.get("min"), field.metadata.get("max")
    parser: click.ParamType[Any]
    if get_origin(kind) is Literal:
        parser = click.Choice(get_args(kind))
    elif kind is Path:
        parser = click.Path(exists=True, path_type=Path)
    elif kind in (int, float) and (low, high) != (None, None):
        parser = (click.IntRange if kind is int else click.FloatRange)(low, high)
    else:
        parser = click.types.convert_type(kind)
    help_text = field.metadata.get("help", "")
    return Option(field.name, parser, field.default, help_text, NoneType in members)


def parse_options(plugin: type, name: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Check `values` against the plugin's options and give them their types."""
    known = {option.name: option for option in options_of(plugin)} if values else {}
    parsed = {}
    for key, value in values.items():
        if (match := known.get(key.replace("-", "_"))) is None:
            raise ConfigError(f"The plugin '{name}' has no option '{key}'. {suggest(key, known)}")
        try:
            parsed[match.name] = match.parse(value)
        except click.BadParameter as error:
            raise ConfigError(f"Bad value for {name}.{key}: {error.message}") from None
    return parsed
