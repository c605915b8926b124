"""Assemble locales from installed distributions and the user's --resources folder."""

import re
from functools import cache
from pathlib import Path

from cosum import ConfigError, Locale, PluginError, installed, read_toml
from cosum_plugins.shared.locale.files import SETTINGS_FILE, FileLocale

_CODE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")
_DATA_SUFFIXES = (".txt", ".tsv", ".toml", ".npz")


def normalize_code(code: str) -> str:
    """cs_CZ.UTF-8, CS-cz and cs-CZ are all cs-cz."""
    return code.strip().split(".")[0].replace("_", "-").lower()


def _files(folder: Path) -> dict[str, Path]:
    return {path.name: path for path in folder.iterdir() if path.suffix in _DATA_SUFFIXES}


@cache
def _shared(locale: Locale) -> Locale:
    """One object for equal locales, so that what it has read and derived is kept."""
    return locale


def _locale(code: str, paths: dict[str, Path]) -> Locale:
    return _shared(FileLocale(code, paths))


def available_locales(resources: Path | None = None) -> dict[str, Locale]:
    """Every locale by code. Others' files override the built-in ones, and the user's all."""
    files: dict[str, dict[str, Path]] = {}
    for entry in sorted(installed("locale"), key=lambda e: not e.origin.startswith("cosum ")):
        try:
            found = _files(entry.folder / entry.name)
        except (PluginError, OSError):
            continue  # find_locale reports it to those who ask for this one
        files.setdefault(normalize_code(entry.name), {}).update(found)
    for code, folder in _user_folders(resources).items():
        files.setdefault(code, {}).update(_files(folder))
    for code in files:  # a regional variant needs only the files in which it differs
        files[code] = files.get(code.split("-")[0], {}) | files[code]
    return {code: _locale(code, files[code]) for code in sorted(files)}


def _user_folders(resources: Path | None) -> dict[str, Path]:
    """The folders under --resources that say which language they are for."""
    if resources is None:
        return {}
    if not resources.is_dir():
        raise ConfigError(f"--resources: {resources} is not a folder.")
    folders = {
        normalize_code(path.name): path
        for path in sorted(resources.iterdir())
        if path.is_dir() and _CODE.fullmatch(path.name) and _files(path)
    }
    if not folders and not _files(resources):
        raise ConfigError(f"--resources: {resources} holds no locale files. See docs/locales.md.")
    if code := _declared_code(resources):
        folders[code] = resources
    return folders


def _declared_code(folder: Path) -> str | None:
    settings = folder / SETTINGS_FILE
    code = read_toml(settings).get("code") if settings.is_file() else None
    return normalize_code(str(code)) if code else None


def _with_loose_files(locale: Locale, resources: Path | None) -> Locale:
    """Apply the files that lie directly in --resources and name no language."""
    if resources is None or _declared_code(resources):
        return locale
    return _locale(locale.code, dict(locale.paths) | _files(resources))


def find_locale(code: str, resources: Path | None = None) -> Locale:
    """The locale for a code such as cs, CS, cs_CZ or pt-BR."""
    locales, wanted = available_locales(resources), normalize_code(code)
    language = wanted.split("-")[0]
    for key in (wanted, language, *(key for key in locales if key.startswith(f"{language}-"))):
        if key in locales:
            return _with_loose_files(locales[key], resources)
    for entry in installed("locale"):
        if normalize_code(entry.name) in (wanted, language):
            raise PluginError(
                f"The locale '{entry.name}' from {entry.origin} has no folder "
                f"{entry.folder / entry.name}."
            )
    if resources and not _declared_code(resources) and _files(resources):
        return _locale(wanted, _files(resources))
    raise ConfigError(
        f"There are no resources for the language '{code}'. Installed: {', '.join(locales)}. "
        "To add one, put its files in a folder and pass --resources DIR; see docs/locales.md."
    )
