"""One self-contained page to hand to a colleague."""

from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any, BinaryIO, ClassVar

import polars as pl

from cosum import Result, hookimpl, option
from cosum_plugins.shared.comparison import Comparison, lettered
from cosum_plugins.shared.meter import part, tracked
from cosum_plugins.writing.report.excerpts import Excerpts, context_size, evidence_cap
from cosum_plugins.writing.report.families import word_families
from cosum_plugins.writing.report.page import pack, render
from cosum_plugins.writing.report.products import index_of, products_of

EXCERPTS_IN_A_FILE = 20_000
EXCERPTS_IN_A_NOTEBOOK = 300
ENTITIES_IN_A_NOTEBOOK = 10
MOST_UNPACKED = 100
# With no permission in `sandbox`, the frame can neither run a script nor reach the notebook.
_FRAME = (
    '<iframe sandbox="" title="cosum report" srcdoc="{}" style="width:100%;height:36rem;'
    'box-sizing:border-box;resize:vertical;border:1px solid #8884;border-radius:8px"></iframe>\n'
)


@dataclass
class Html:
    """A report in one file: searchable, with each point's evidence a click away."""

    extensions: ClassVar = (".html", ".htm")

    title: str | None = option(None, "The report's heading.")
    evidence: int | None = option(
        None, "Reviews shown for each point; by default 50, down to 3 in a large report.", min=1
    )
    context: int | None = option(
        None, "Characters on each side of a passage; by default 200, down to 50.", min=0
    )
    pack: bool | None = option(
        None, "Compress the products, which then need JavaScript; by default, if over 100."
    )
    embed: bool = option(False, "Write a sandboxed frame of the first entities, for a notebook.")

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        shown = result.frame.head(ENTITIES_IN_A_NOTEBOOK) if self.embed else result.frame
        sections = shown["sections"].explode(empty_as_null=False).struct.unnest()
        packed = shown.height > MOST_UNPACKED if self.pack is None else self.pack
        values: dict[str, Any] = {
            "excerpts": self._excerpts(result.texts, _list_sizes(sections)),
            "packed": packed and shown.height > 1 and not self.embed,
            "several": shown.height > 1,
            "several_languages": shown["locale"].drop_nulls().n_unique() > 1,
        }
        multilingual = set(shown["entity"].filter(shown["entity"].is_duplicated()))
        polarities = sections["polarity"].unique(maintain_order=True).to_list()
        with part(0.85):
            entities = tracked(islice(result, shown.height), shown.height)
            products, cards = products_of(entities, multilingual, embed=self.embed, **values)
        self._write(
            "summary.html",
            stream,
            result=result,
            products=products,
            cards=cards,
            index=None if self.embed else index_of(products),
            families=None if self.embed else pack(word_families(result)),
            product_count=result.frame["entity"].n_unique(),
            reviews=result.frame["reviews"].sum(),
            polarities=polarities[:2],  # a third holds only mentions
            **values,
        )

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        shares = [one for s in comparison.sections for p in s.points for one in p.shares]
        supports = pl.Series([one.support for one in shares], dtype=pl.UInt32)
        self._write(
            "comparison.html",
            stream,
            result=comparison,
            entities=lettered(comparison.entities),
            excerpts=self._excerpts(comparison.texts, supports),
            longest=max((one.share for one in shares), default=1),
        )

    def _excerpts(self, texts: pl.DataFrame, supports: pl.Series) -> Excerpts:
        room = EXCERPTS_IN_A_NOTEBOOK if self.embed else EXCERPTS_IN_A_FILE
        cap = self.evidence or evidence_cap(supports, room)
        context = context_size(supports, cap, room) if self.context is None else self.context
        return Excerpts(texts, cap, context)

    def _write(self, template: str, stream: BinaryIO, **values: Any) -> None:
        page = render(template, title=self.title, embed=self.embed, **values)
        stream.write((_FRAME.format(escape(page)) if self.embed else page).encode())


def _list_sizes(sections: pl.DataFrame) -> pl.Series:
    """The reviews of every list of evidence. With groups, a point has a list for each."""
    points = sections["points"].explode(empty_as_null=False).struct.unnest()
    by_group = "by" in points.columns
    cited = (
        points["by"].map.values().explode(empty_as_null=False) if by_group else points["support"]
    )
    return pl.concat([cited, sections["uncovered"], sections["verdicts"]])
