"""Lets plugins share work on the same passages, such as one SVD for two stages."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Self, TypeVar, cast

T = TypeVar("T")


class Memo:
    @cached_property
    def _memo(self) -> dict[Hashable, Any]:
        return {}

    def derived(self, compute: Callable[..., T], *arguments: Hashable) -> T:
        """`compute(self, *arguments)`, worked out once for this object."""
        key = (compute, arguments)
        if key not in self._memo:
            self._memo[key] = compute(self, *arguments)
        return cast(T, self._memo[key])

    def forget(self) -> Self:
        """Drop all that was derived, which frees it at once even if it refers back to `self`."""
        self._memo.clear()
        return self
