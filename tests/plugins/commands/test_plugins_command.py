import os
import re

import pytest

from cosum import installed
from cosum.cli.main import run
from tests.support import run_cosum


@pytest.fixture
def shown(capsys):
    def show(*arguments):
        assert run(["plugins", *arguments]) == 0
        return capsys.readouterr().out

    return show


def rows(listing):
    """The description and origin of each (stage, name as marked)."""
    cells = [re.split(r"  +", line, maxsplit=3) for line in listing.splitlines()[1:-2]]
    return {(stage, name): rest for stage, name, *rest in cells}


def test_everything_installed_has_one_line_and_defaults_are_marked(shown):
    listed = rows(shown())
    names = {(stage, name.removesuffix(" *")) for stage, name in listed}
    assert names == {(entry.kind, entry.name) for entry in installed()}
    assert {("weighting", "tfidf *"), ("weighting", "tf"), ("preset", "default *")} <= set(listed)
    origin, description = listed["locale", "cs"]
    assert origin.startswith("cosum ") and description == "Czech"


def test_a_stage_lists_its_own(shown):
    assert {stage for stage, _ in rows(shown("importance"))} == {"importance"}


@pytest.mark.parametrize("name", ["subtractlength", "importance:subtractlength"])
def test_a_name_shows_its_options(shown, name):
    text = shown(name)
    assert "subtractlength.dimensions=10  [integer, at least 1]" in text
    assert "subtractlength.projection=false" in text
    assert "How many topics" in text


def test_presets_locales_and_plugins_without_options(shown):
    assert "importance:invertlength" in shown("thesis")
    assert "stopwords.txt" in shown("cs")
    assert "No options." in shown("binary")


@pytest.mark.parametrize(
    ("name", "nearest"), [("lenght", "length"), ("thesys", "thesis"), ("terms:lemas", "lemmas")]
)
def test_an_unknown_name_gets_the_nearest(capsys, name, nearest):
    assert run(["plugins", name]) == 1
    assert f"Did you mean '{nearest}'?" in capsys.readouterr().err


def test_broken_plugins_are_shown_and_do_not_stop_the_list(tmp_path):
    info = tmp_path / "cosum_shaky-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: cosum-shaky\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[cosum.importance]\nshaky = shaky:Shaky\nhookless = pathlib:Path\n"
        "[cosum.presets]\nlost = json\n"
    )
    (tmp_path / "shaky.py").write_text("raise RuntimeError('no\\nluck')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    listing = run_cosum("plugins", env=environment)
    listed = rows(listing.stdout)
    assert listing.returncode == 0
    assert listed["importance", "shaky"] == ["cosum-shaky 1.0", "BROKEN: RuntimeError: no luck"]
    assert "no method cosum_importance" in listed["importance", "hookless"][1]
    assert listed["preset", "lost"][1].startswith("BROKEN")
    assert not listed["importance", "topic"][1].startswith("BROKEN")

    details = run_cosum("plugins", "shaky", env=environment)
    assert details.returncode == 1
    assert "cosum-shaky 1.0" in details.stderr and "Traceback" not in details.stderr
