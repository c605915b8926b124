"""Fill the report's templates. Every value is escaped, and only our own style and script apply."""

import zlib
from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from cosum.cli import printable
from cosum_plugins.shared.wording import plural
from cosum_plugins.writing import outline, remarks
from cosum_plugins.writing.report import attention, links, pictures

if TYPE_CHECKING:
    from jinja2 import Environment

SCRIPTS = ("search.js", "cards.js", "overview.js", "report.js")
# Products share most of their markup, so several are packed together.
PRODUCTS_IN_A_PACK = 16
# What every card calls is a filter, as Jinja calls one several times quicker than a function.
_FILTERS: tuple[Callable[..., object], ...] = (
    outline.aspects,
    outline.by_aspect,
    outline.most_support,
    outline.uncovered_line,
    outline.under_headings,
    outline.verdicts_line,
    pictures.bar,
    remarks.stars,
    remarks.stars_and_impact,
)


def render(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(values))


def macro(template: str, name: str, **values: Any) -> Callable[..., str]:
    """For markup that is filled many times: the template and its imports are set up once."""
    found: Callable[..., str] = getattr(
        _environment().get_template(template).make_module(values), name
    )
    return found


def pack(text: str) -> str:
    """As the report's script unpacks it."""
    return b64encode(zlib.compress(printable(text).encode())).decode()


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"plural": plural, "number": "{:,}".format, "percent": remarks.percent}
    environment.filters |= {"pack": pack, "whole_percent": "{:.0%}".format}
    environment.filters |= {function.__name__: function for function in _FILTERS}
    style, script = _read("report.css"), "\n".join(['"use strict";', *map(_read, SCRIPTS)])
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    environment.globals |= {"style": style, "script": script, "policy": policy}
    environment.globals["products_in_a_pack"] = PRODUCTS_IN_A_PACK
    environment.globals |= {"outline": outline, "remarks": remarks}
    environment.globals |= {"attention": attention, "pictures": pictures, "nowhere": links.nowhere}
    return environment


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
