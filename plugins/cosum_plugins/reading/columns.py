"""Decide which column is which: by name, with the content only as a check or a last resort."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.names import (
    asked_for,
    is_ignored,
    is_question,
    kind_of,
    listed,
    match,
    may_hold_reviews,
    mentions,
    named_column,
    normalize,
    quoted,
    roles_of,
    text_roles,
    words_of,
)
from cosum_plugins.reading.products import name_column, names_products, spans_stars
from cosum_plugins.reading.ratings import looks_like_ratings
from cosum_plugins.reading.sample import Sample

NO_COLUMN = ("", "none")
# A text column is chosen over another when its cells are this many times as long.
CLEARLY_LONGER = 3
_LINK = re.compile(r"https?://\S+")
_TIME = re.compile(r".{6,20}[ T]\d\d?:(?!00:00)\d\d.{0,20}|1\d{9}(\d{3})?")


@dataclass
class Columns:
    """The header of each role that was found, and others that might name the product.

    The role `name` is the entity's name beside its id. `stamp` is a link, time or reviewer that
    is each review's own.
    """

    used: dict[str, str] = field(default_factory=dict)
    width: int = 1
    other_entities: list[str] = field(default_factory=list)
    stamp: str | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def texts(self) -> dict[str, str]:
        return {role: self.used[role] for role in text_roles(self.used)}

    def describe(self) -> str:
        order = ("text", "title", "pros", "cons", "entity", "name", "rating", "id")
        roles = [role for kind in (*order, "date") for role in self.used if kind_of(role) == kind]
        found = ", ".join(f"{kind_of(role)} '{self.used[role]}'" for role in roles)
        if not self.other_entities:
            return f"Columns: {found}."
        hint = f"To group by {quoted(self.other_entities, 5)}, pass --entity-column."
        return f"Columns: {found}. {hint}"


def recognise(
    table: pl.DataFrame, options: ReadOptions, questions: Mapping[str, str] | None = None
) -> Columns:
    """`questions` are a survey's own words for headers such as Q1."""
    return _Recogniser(table, options, questions or {}).run()


class _Recogniser:
    def __init__(
        self, table: pl.DataFrame, options: ReadOptions, questions: Mapping[str, str]
    ) -> None:
        self.sample = Sample(table)
        self.labels = {h: h if roles_of(h) else questions.get(h, h) for h in table.columns}
        self.given = {
            "pros": options.pros_column,
            "cons": options.cons_column,
            "entity": options.entity_column,
            "rating": options.rating_column,
            "id": options.id_column,
        }
        self.given_texts = [n for n in (options.text_column, *options.more_texts) if n is not None]
        self.columns = Columns(width=table.width)
        self.used = self.columns.used

    def run(self) -> Columns:
        sample, used = self.sample, self.used
        self._take_given()
        self._take("rating", self._ratings())
        self._take("id", self._named("id"))
        entities = [h for h in self._named("entity") if sample.cells(h)]
        self._take("entity", entities)
        if not self.given_texts:
            self._take_texts()
            self._take_title()
        if "entity" in used:
            self._take_name()
            others = [h for h in entities if h not in used.values()]
            self.columns.other_entities = [h for h in others if not self._groups_alike(h)]
        elif self.given["entity"] is None:
            self.columns.other_entities = self._groupings()
        self.columns.stamp = next(filter(self._is_stamp, self._free()), None)
        return self.columns

    def _roles(self, header: str) -> dict[str, int]:
        return roles_of(self.labels[header]) or asked_for(self.labels[header])

    def _free(self) -> list[str]:
        return [header for header in self.sample.headers if header not in self.used.values()]

    def _named(self, role: str) -> list[str]:
        """The free columns with a name of this role; filled ones and likelier names first."""
        if self.given.get(role) is not None:
            return []
        named = [header for header in self._free() if role in self._roles(header)]
        return sorted(named, key=lambda h: (not self.sample.cells(h), self._roles(h)[role], h))

    def _worded(self, role: str) -> list[str]:
        """A question's answers may be ticked ones: Yes, No, Maybe."""
        return [
            header
            for header in self._named(role)
            if not self.sample.is_numeric(header)
            and (roles_of(self.labels[header]) or not self.sample.mostly(header, _is_yes_or_no))
        ]

    def _take(self, role: str, headers: list[str]) -> None:
        if headers:
            self.used[role] = headers[0]

    def _take_given(self) -> None:
        headers, used = self.sample.headers, self.used
        for role, wanted in self.given.items():
            if wanted is not None and (match(wanted, headers) or wanted.lower() not in NO_COLUMN):
                used[role] = named_column(wanted, headers, f"--{role}-column")
        if "pros" in used and used["pros"] == used.get("cons"):
            raise InputError(f"'{used['pros']}' cannot be both --pros-column and --cons-column.")
        for number, wanted in enumerate(self.given_texts, 1):
            header = named_column(wanted, headers, "--text-column")
            if header not in self.columns.texts.values():
                # The user's choices are the only texts, but pros are still pros.
                sides = [side for side in ("pros", "cons") if side in self._roles(header)]
                kind = next((s for s in sides if self.given[s] not in NO_COLUMN), "text")
                used[f"{kind} {number}" if kind in used else kind] = header

    def _ratings(self) -> list[str]:
        found = [h for h in self._named("rating") if looks_like_ratings(self.sample.cells(h))]
        if len(found) > 1 and not roles_of(self.labels[found[0]]):
            # Of a survey's several ratings, only one of the whole is the review's.
            return [h for h in found if mentions(self.labels[h], "overall_questions")]
        return found

    def _take_texts(self) -> None:
        self._take("cons", self._worded("cons"))
        self._take("pros", self._worded("pros"))
        named, prose = self._without_replies(
            self._worded("text"), [h for h in self._free() if self.sample.is_prose(h)]
        )
        nameless = [
            h for h in prose if may_hold_reviews(self.labels[h]) and not roles_of(self.labels[h])
        ]
        if nameless or self.columns.texts:
            named = [header for header in named if not self._is_tick(header)]
        if named and all(normalize(header) in listed("either_party") for header in named):
            _refuse_rivals([*named, *nameless])
        questions = self._written([h for h in nameless if is_question(self.labels[h])])
        texts = named or [header for header in questions if not self._roles(header)]
        if not texts and not self.columns.texts:
            texts = nameless or self._last_resort(prose)
        self._take("text", self._longest(texts))
        if unread := [header for header in questions if header in self._free()]:
            self.columns.notes.append(f"Did not read {quoted(unread)}: see --text-column.")

    def _is_tick(self, header: str) -> bool:
        """As "Comments" that only ever say "checked"."""
        return self.sample.distinct(header) == 1 and not self.sample.has_words(header)

    def _written(self, headers: list[str]) -> list[str]:
        """Without canned replies and ticked answers, if any column has more to say."""
        written = [h for h in headers if self.sample.is_prose(h) and not self.sample.repeats(h)]
        return [h for h in headers if not (written and self.sample.repeats(h))]

    def _without_replies(self, named: list[str], prose: list[str]) -> tuple[list[str], list[str]]:
        """Reviewers thank and apologize too, so what is the only text is never a reply."""
        candidates = {*named, *prose, *self.columns.texts.values()}
        replies = {h for h in candidates if len(candidates) > 1 and self.sample.is_reply(h)}
        if replies == candidates:
            return named, prose
        return [h for h in named if h not in replies], [h for h in prose if h not in replies]

    def _last_resort(self, prose: list[str]) -> list[str]:
        varied = [header for header in prose if not self.sample.repeats(header, 2)]
        if found := [header for header in varied if normalize(header) in listed("last_resort")]:
            return found
        if titles := [header for header in prose if "title" in self._roles(header)]:
            return titles
        headers = self.sample.headers
        free = [header for header in self._free() if may_hold_reviews(header)]
        if only := [header for header in free if len(headers) == 1 or header == "text"]:
            return only
        raise InputError(
            f"No column looks like the reviews' text. The columns are {quoted(headers)}. "
            "Name it with --text-column NAME."
        )

    def _longest(self, headers: list[str]) -> list[str]:
        """The one text among several candidates, if the rest are copies of it or mere labels."""
        sample = self.sample
        if len(headers) < 2:
            return headers
        headers = self._written([h for h in headers if sample.has_words(h)] or headers)
        best = max(headers, key=sample.length)
        rivals = [
            header
            for header in headers
            if sample.length(header) * CLEARLY_LONGER > sample.length(best)
            and sample.cells(header) != sample.cells(best)
        ]
        _refuse_rivals([best, *rivals])
        return [best]

    def _take_title(self) -> None:
        for header in self._worded("title"):
            if not roles_of(header) or not names_products(header, self.sample, self.used):
                self.used["title"] = header
                return
            is_name = normalize(header) in listed("bare_names") and self.given["entity"] is None
            if (
                is_name
                and self.sample.distinct(header) > 1
                and spans_stars(header, self.sample, self.used.get("rating"))
            ):
                self.used.setdefault("entity", header)
            self.columns.notes.append(
                f"'{header}' names the products, so it is not summarized. "
                "If reviewers wrote it, call the column 'review title'."
            )

    def _take_name(self) -> None:
        entity = self.used["entity"]
        candidates = [
            header
            for header in self._free()
            if "entity" in roles_of(header)
            # A plain name is the reviewer's, unless it shows itself in a product's second review.
            or (
                normalize(header) in listed("bare_names")
                and self.sample.agreement(header, entity)[0]
            )
        ]
        if name := name_column(entity, candidates, self.sample):
            self.used["name"] = name

    def _groups_alike(self, header: str) -> bool:
        entity = self.used["entity"]
        return self.sample.follows(header, entity) and self.sample.follows(entity, header)

    def _groupings(self) -> list[str]:
        """Columns to offer, never to take, when no name says which is the product."""
        return [
            header
            for header in self._free()
            if (header.lower() == "name" or not is_ignored(header))
            and not self.sample.is_numeric(header)
            and self.sample.distinct(header) > 1
            and self.sample.repeats(header)
        ]

    def _is_stamp(self, header: str) -> bool:
        sample = self.sample
        if sample.mostly(header, _LINK.fullmatch):
            is_personal = not sample.follows(header, self.used.get("entity"))
        else:
            is_reviewer = not listed("reviewers").keys().isdisjoint(words_of(header))
            is_personal = sample.mostly(header, _TIME.fullmatch) or (
                is_reviewer and words_of(header)[-1] in {"id", "name", *listed("reviewers")}
            )
        return is_personal and bool(sample.cells(header)) and sample.is_one_each(header)


def _is_yes_or_no(cell: str) -> bool:
    return normalize(cell) in {*listed("yes"), *listed("no")}


def _refuse_rivals(headers: list[str]) -> None:
    if len(headers) > 1:
        raise InputError(
            f"Several columns could hold the reviews: {quoted(headers)}. "
            "Choose one with --text-column NAME, or repeat it to read several."
        )
