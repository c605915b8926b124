"""For the published methods, which know neither bare verdicts nor requests."""

from collections.abc import Mapping
from dataclasses import dataclass

from cosum import Mask, hookimpl


@dataclass
class Unmarked:
    """Every opinion counts as specific, and none as a request."""

    @hookimpl
    def cosum_mark(self) -> Mapping[str, Mask]:
        return {}
