"""The default resources stage."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cosum import Locale, hookimpl
from cosum_plugins.shared.locale.lookup import available_locales, find_locale


@dataclass
class Folders:
    """The installed locales' folders, overridden by the files of --resources."""

    @hookimpl
    def cosum_locales(self, main: str | None, resources: Path | None) -> Mapping[str, Locale]:
        return {main: find_locale(main, resources)} if main else available_locales(resources)
