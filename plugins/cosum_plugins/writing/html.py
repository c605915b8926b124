"""One self-contained page to hand to a colleague."""

from dataclasses import dataclass
from html import escape
from itertools import islice
from typing import Any, BinaryIO, ClassVar

import polars as pl

from cosum import Result, hookimpl, option
from cosum_plugins.shared.comparison import Comparison
from cosum_plugins.writing.report.excerpts import Excerpts, evidence_cap
from cosum_plugins.writing.report.page import render
from cosum_plugins.writing.report.rows import overview_rows

EXCERPTS_IN_A_FILE = 20_000
EXCERPTS_IN_A_NOTEBOOK = 300
ENTITIES_IN_A_NOTEBOOK = 10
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
    context: int = option(200, "Characters of a review shown on each side of a passage.", min=0)
    embed: bool = option(False, "Write a sandboxed frame of the first entities, for a notebook.")

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        shown = result.frame.head(ENTITIES_IN_A_NOTEBOOK) if self.embed else result.frame
        sections = shown["sections"].explode(empty_as_null=False).struct.unnest()
        supports = sections["points"].explode(empty_as_null=False).struct.field("support")
        supports = pl.concat([supports, sections["uncovered"]])
        polarities = sections["polarity"].unique(maintain_order=True).to_list()
        self._write(
            "summary.html",
            stream,
            result=result,
            entities=islice(result, shown.height),
            rows=overview_rows(shown),
            excerpts=self._excerpts(result.texts, supports),
            products=result.frame["entity"].n_unique(),
            reviews=result.frame["reviews"].sum(),
            several_languages=shown["locale"].drop_nulls().n_unique() > 1,
            has_aspects=sections["aspect"].is_not_null().any(),
            polarities=polarities[:2],  # a third holds only mentions
        )

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        shares = [one for s in comparison.sections for p in s.points for one in (p.a, p.b)]
        supports = pl.Series([one.support for one in shares], dtype=pl.UInt32)
        self._write(
            "comparison.html",
            stream,
            result=comparison,
            excerpts=self._excerpts(comparison.texts, supports),
            longest=max((one.share for one in shares), default=1),
        )

    def _excerpts(self, texts: pl.DataFrame, supports: pl.Series) -> Excerpts:
        room = EXCERPTS_IN_A_NOTEBOOK if self.embed else EXCERPTS_IN_A_FILE
        return Excerpts(texts, self.evidence or evidence_cap(supports, room), self.context)

    def _write(self, template: str, stream: BinaryIO, **values: Any) -> None:
        parts = render(template, title=self.title, embed=self.embed, **values)
        if self.embed:
            stream.write(_FRAME.format(escape("".join(parts))).encode())
        else:
            stream.writelines(part.encode() for part in parts)
