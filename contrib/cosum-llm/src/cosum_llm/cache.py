"""Answers on disk, a file for each request."""

import hashlib
import json
import os
from pathlib import Path

from platformdirs import user_cache_path

from cosum import ConfigError
from cosum.cli import open_output

FOLDER_VARIABLE = "COSUM_LLM_CACHE"


class Cache:
    def __init__(self) -> None:
        self._folder = Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("cosum-llm"))
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise ConfigError(
                f"Cannot keep answers in {self._folder}: {error.strerror}. "
                f"Name another folder in {FOLDER_VARIABLE}."
            ) from None

    def get(self, request: object) -> str:
        """The answer, or an empty text."""
        path = self._path(request)
        return path.read_text("utf-8", "replace") if path.is_file() else ""

    def put(self, request: object, answer: str) -> None:
        with open_output(self._path(request)) as stream:
            stream.write(answer.encode(errors="replace"))

    def _path(self, request: object) -> Path:
        return self._folder / hashlib.sha256(json.dumps(request).encode()).hexdigest()
