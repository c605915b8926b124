"""Fill the report's templates. Every value is escaped, and only our own style and script apply."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from typing import Any

from cosum.cli import printable
from cosum_plugins.shared.wording import plural
from cosum_plugins.writing.outline import (
    by_aspect,
    uncovered_line,
    under_headings,
    verdicts_line,
    why_empty,
    worth_showing,
)
from cosum_plugins.writing.remarks import groups_line, percent, remarks, stars


def render(template: str, **values: Any) -> Iterator[str]:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"plural": plural, "number": "{:,}".format, "percent": percent}
    environment.globals |= {
        "uncovered_line": uncovered_line,
        "under_headings": under_headings,
        "by_aspect": by_aspect,
        "groups_line": groups_line,
        "remarks": remarks,
        "stars": stars,
        "verdicts_line": verdicts_line,
        "why_empty": why_empty,
        "worth_showing": worth_showing,
        "width": _width,
    }
    style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("report.css", "report.js")
    )
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    page = environment.get_template(template)
    return map(printable, page.generate(values, style=style, script=script, policy=policy))


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _width(value: float, longest: float) -> str:
    """A bar's length. One review in thousands still shows."""
    return f"{max(100 * value / longest, 1):.1f}%" if value else "0"
