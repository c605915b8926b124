"""A plugin author's first mistakes each get a message that names the fix."""

from dataclasses import dataclass

import pytest

import cosum
from cosum.testing import check_plugin
from tests.support import EXAMPLES, run_cosum

MODULE = """
    from dataclasses import dataclass
    import cosum

    class Bare:
        size: int = cosum.option(1, "A size.")

    @dataclass
    class Needy:
        model: str
"""


@pytest.mark.parametrize(
    ("group", "entry", "advice"),
    [
        ("cosum.polarity", "other = first:Bare", "install its package again"),
        ("cosum.polarities", "mine = first:Bare", "Did you mean 'cosum.polarity'?"),
        ("cosum.readers", "mine = first:Bare", "chosen by the file's extension"),
        ("cosum.polarity", "mine = first", "module:Class"),
        ("cosum.polarity", "mine = first:Bare", "needs @dataclass"),
        ("cosum.polarity", "mine = first:Needy", "'model'. Make it a dataclass field"),
    ],
)
def test_the_message_names_the_fix(install, group, entry, advice):
    install("first", f"[{group}]\n{entry}", {"first.py": MODULE})
    run = run_cosum(EXAMPLES / "reviews.csv", "-p", "mine")
    assert run.returncode == 1
    assert advice in run.stderr


@dataclass
class Returns:
    @cosum.hookimpl
    def cosum_write(self, result):
        return str(result.entities)


def test_a_format_that_returns_its_text_fails_the_check():
    with pytest.raises(AssertionError, match="wrote nothing"):
        check_plugin(Returns())
