"""What a header's name says about its column, by the columns.toml of every installed locale."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from cosum import ConfigError, InputError, ReadOptions
from cosum_plugins.shared.locale.folding import without_accents
from cosum_plugins.shared.locale.lookup import available_locales

TEXT_ROLES = ("title", "text", "pros", "cons")
ROLES = (*TEXT_ROLES, "entity", "id", "rating")

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_LONGEST_NAME = 200
# Names that are put together rank below those that are listed.
_DERIVED = 100
# What feeds and converted XML call the value of a field that also has attributes.
_WRAPPERS = ("label", "value", "#text", "$t", "_", "rendered")
# 0-4, 1 to 7, -2..2, "1 = poor, 7 = great", out of 10, /10
STATED_SCALE = re.compile(
    r"(?<![\w.-])(?:(?P<low>[01]|-[1-5]) ?(?:[-–—…]|\.{2,3}|to|bis|až|à|a|до|[=(][^\d]+?) ?\+?"
    r"|(?:out of|of|von|sur|z|из) )(?P<top>[2-9]|10|20|100)\b|/ ?(?P<over>[4-7]|10|20|100)\b"
)


def normalize(name: str) -> str:
    """Only the letters and digits, so that "Review Text" is reviewText and review_text."""
    return "".join(filter(str.isalnum, without_accents(name).casefold()))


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
    bare = STATED_SCALE.sub("", _BRACKETS.sub("", header).replace("_", " "))
    name = normalize(bare) or normalize(header)
    for form in (name, name.removeprefix("review"), name.removeprefix("reviews")):
        if roles := {role: listed(role)[form] for role in ROLES if form in listed(role)}:
            # "Review Title" is surer than "Title", which may be the product's.
            return {role: rank - (form != name) for role, rank in roles.items()}
    *start, last = words_of(bare) or [""]
    if last in listed("entity_suffixes") and "".join(start) in listed("entity"):
        return {"entity": _DERIVED + listed("entity_suffixes")[last]}
    if "".join(start) in listed("reviewers") and last in listed("text") and "." not in header:
        return {"text": _DERIVED}
    return _nested_roles(header)


def _nested_roles(header: str) -> dict[str, int]:
    """data.text and content.label are texts; reply.text and product.rating are not the review's."""
    path = re.split(r"[.:](?=\S)", header)
    if len(path) < 2:
        return {}
    parent, leaf = ".".join(path[:-1]), path[-1]
    if leaf in _WRAPPERS or (leaf == "text" and "text" in roles_of(parent)):
        return roles_of(parent)
    if (is_ignored(parent) and "text" not in roles_of(parent)) or "entity" in roles_of(path[-2]):
        # An address may be the reviewer's, but what is named inside a location is the business.
        places = [part for part in path[:-1] if "entity" in roles_of(f"{part} name")]
        is_place = path[-2] in places and not any(map(is_ignored, set(path[:-1]) - set(places)))
        named = roles_of(f"{path[-2]} {leaf}") or roles_of(leaf)
        return {"entity": named["entity"] + _DERIVED} if is_place and "entity" in named else {}
    return {role: rank + _DERIVED for role, rank in roles_of(leaf).items() if role != "id"}


def is_question(header: str) -> bool:
    return "?" in header or "？" in header or normalize(header).startswith((*listed("prompts"),))


def asked_for(header: str) -> dict[str, int]:
    """The role of a survey's question, as `roles_of` gives it."""
    if is_question(header) and (
        STATED_SCALE.search(header) or mentions(header, "rating_questions")
    ):
        return {"rating": 2 * _DERIVED}
    if not mentions(header, "two_sided_questions") and may_hold_reviews(header):
        # "What did you like least?" has the words of both.
        for role in ("cons", "pros"):
            if mentions(header, f"{role}_questions"):
                return {role: 2 * _DERIVED}
    return {}


def mentions(text: str, key: str) -> bool:
    """Whether its opening has one of the phrases of a list."""
    return any(map(normalize(text[:_LONGEST_NAME]).__contains__, listed(key)))


def words_of(header: str) -> list[str]:
    return [normalize(word) for word in _WORD_BREAK.split(header) if word]


def is_ignored(header: str) -> bool:
    """Whether it names the reviewer, a reply, a date or the like."""
    return not listed("ignore").keys().isdisjoint([normalize(header), *words_of(header)])


def may_hold_reviews(header: str) -> bool:
    """As "Customer says" and "How was our delivery time?" may, despite their ignored words."""
    rest = [word for word in words_of(header) if word not in listed("reviewers")]
    is_about_more = bool(rest) and normalize(header) not in listed("ignore")
    return is_question(header) or not is_ignored(" ".join(rest) if is_about_more else header)


def text_roles(roles: Iterable[str]) -> list[str]:
    """Those that hold text, in reading order. A second column of a kind is such as "cons 2"."""
    roles = list(roles)
    return [role for kind in TEXT_ROLES for role in roles if kind_of(role) == kind]


def kind_of(role: str) -> str:
    return role.partition(" ")[0]


def named_texts(options: ReadOptions) -> list[str]:
    names = options.text_column, *options.more_texts, options.pros_column, options.cons_column
    return [name for name in names if name]


def holds_text(header: str, options: ReadOptions) -> bool:
    if any(match(name, [header]) for name in named_texts(options)):
        return True
    return not roles_of(header).keys().isdisjoint(("text", "pros", "cons"))


def match(wanted: str, headers: Iterable[str]) -> str | None:
    """The header that the user means: the very one, or else one spelled nearly so."""
    headers = list(headers)
    if wanted in headers:
        return wanted
    key = normalize(wanted)
    return next((name for name in headers if key and normalize(name[:_LONGEST_NAME]) == key), None)


def named_column(wanted: str, headers: Iterable[str], flag: str) -> str:
    if (header := match(wanted, headers)) is None:
        raise no_column(wanted, headers, flag)
    return header


def no_column(wanted: str, headers: Iterable[str], flag: str) -> InputError:
    return InputError(
        f"There is no column '{wanted}' for {flag}. The columns are {quoted(headers)}."
    )


def decoded(name: object) -> str:
    """A file's name or an argument as text, also where the system's locale could not decode it."""
    return str(name).encode(errors="surrogateescape").decode(errors="replace")


def quoted(headers: Iterable[str], most: int = 30) -> str:
    shown = [f"'{name[:60]}'" for name in headers]
    return ", ".join(shown[:most]) + ", ..." * (len(shown) > most)
