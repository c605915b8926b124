"""What the chat model put under no point must not come back as one."""

from dataclasses import dataclass

from cosum import hookimpl


@dataclass
class ThemesOnly:
    """Show the themes, and discover nothing beside them."""

    @hookimpl
    def cosum_select(self) -> list[int]:
        return []
