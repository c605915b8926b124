"""What a header's name says about its column, by the columns.toml of every installed locale."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from cosum import ConfigError, ReadOptions
from cosum_plugins.shared.locale.lookup import available_locales

TEXT_ROLES = ("title", "text", "pros", "cons")
ROLES = (*TEXT_ROLES, "entity", "id", "rating")

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 200


def normalize(name: str) -> str:
    """Only the letters and digits, so that "Review Text" is reviewText and review_text."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


@cache
def listed(key: str) -> dict[str, int]:
    """The normalised entries of one list in all locales, each with its best place in a list."""
    places: dict[str, int] = {}
    for table in _tables():
        for place, name in enumerate(map(normalize, map(str, table.get(key, ())))):
            places[name] = min(place, places.get(name, place))
    places.pop("", None)
    return places


@cache
def _tables() -> list[dict[str, list[str]]]:
    tables = []
    for locale in available_locales().values():
        with suppress(ConfigError):  # one broken locale must not stop files in other languages
            tables.append(locale.table("columns.toml"))
    return tables


@lru_cache(4096)
def roles_of(header: str) -> dict[str, int]:
    """The roles that a header may have, each with a rank: the lowest is the likeliest."""
    if len(header) > _LONGEST_NAME:
        return {}
    name = normalize(_BRACKETS.sub("", header)) or normalize(header)
    for form in (name, name.removeprefix("review"), name.removeprefix("reviews")):
        if roles := {role: listed(role)[form] for role in ROLES if form in listed(role)}:
            # "Review Title" is surer than "Title", which may be the product's.
            return {role: rank - (form != name) for role, rank in roles.items()}
    # In nested JSON, data.text is a text; reply.text and product.rating are not the review's.
    parent, _, leaf = header.rpartition(".")
    if parent and not is_ignored(parent) and "entity" not in roles_of(parent.rpartition(".")[2]):
        return {role: rank + 100 for role, rank in roles_of(leaf).items() if role != "id"}
    return {}


def is_ignored(header: str) -> bool:
    """Whether it names the reviewer, a reply, a date or the like."""
    return any(normalize(part) in listed("ignore") for part in [header, *_WORD_BREAK.split(header)])


def holds_text(header: str, options: ReadOptions) -> bool:
    if options.text_column and match(options.text_column, [header]):
        return True
    return not roles_of(header).keys().isdisjoint(("text", "pros", "cons"))


def match(wanted: str, headers: Iterable[str]) -> str | None:
    """The header that the user means: the very one, or else one spelled nearly so."""
    headers = list(headers)
    if wanted in headers:
        return wanted
    key = normalize(wanted)
    return next((name for name in headers if key and normalize(name[:_LONGEST_NAME]) == key), None)


def decoded(name: object) -> str:
    """A file's name or an argument as text, also where the system's locale could not decode it."""
    return str(name).encode(errors="surrogateescape").decode(errors="replace")


def quoted(headers: Iterable[str], most: int = 30) -> str:
    shown = [f"'{name[:60]}'" for name in headers]
    return ", ".join(shown[:most]) + ", ..." * (len(shown) > most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
