"""The reference's examples run, and no hook or plugin is left out of the docs."""

import importlib
import re
import subprocess
import sys
import tomllib

import pytest

import cosum
from cosum.hookspecs import HookSpecs
from cosum.plugins.stages import REGISTRIES
from cosum.testing import check_plugin
from tests.support import ROOT, run_cosum

PAGE = (ROOT / "docs" / "plugins" / "hooks.md").read_text("utf-8")
DOCS = "".join(path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
BLOCKS = re.findall(r"^```python\n(.*?)^```", PAGE, re.M | re.S)
HOOKS = [name for name in vars(HookSpecs) if name.startswith("cosum_")]
DATA_FILES = dict(re.findall(r"Save this as\s`([^`]+)`:\n\n```\w+\n(.*?)```", PAGE, re.S))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reference")
    (folder / "reference_examples.py").write_text("\n\n".join(BLOCKS), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return importlib.import_module("reference_examples")


@pytest.mark.parametrize("hook", HOOKS)
def test_each_hook_has_an_example_that_conforms(hook, examples):
    section = re.search(rf"^### `{hook}\(.*?(?=^##)", PAGE, re.M | re.S)
    assert section, f"docs/plugins/hooks.md has no section for {hook}"
    classes = [getattr(examples, name) for name in re.findall(r"^class (\w+)", section[0], re.M)]
    [plugin] = [found() for found in classes if hasattr(found, hook)]
    check_plugin(plugin, *([{"mug": examples.REVIEWS}] if hook == "cosum_load" else []))


def test_each_group_is_in_the_reference():
    groups = [*(stage.group for stage in cosum.STAGES.values()), *REGISTRIES.values()]
    assert [group for group in groups if not re.search(f'[`"]{group}[`"]', PAGE)] == []


def test_each_exported_name_is_in_the_docs():
    assert [name for name in dir(cosum) if not re.search(rf"(`|cosum\.){name}\b", DOCS)] == []


def test_each_installed_plugin_is_in_the_docs():
    # A command or a function may stand as it is typed: `cosum compare`, `cosum.compare(...)`.
    patterns = {"command": "`(cosum )?{}[` ]", "function": r"`(cosum\.)?{}[`(]"}
    missing = [
        f"{entry.kind}:{entry.name}"
        for entry in cosum.installed()
        if not re.search(patterns.get(entry.kind, "`{}`").format(re.escape(entry.name)), DOCS)
    ]
    assert not missing, f"Name these in backticks under docs/: {missing}"


def test_the_other_extension_points_work_once_installed(install, tmp_path):
    table = tomllib.loads(re.search(r"```toml\n(\[project.*?)```", PAGE, re.S)[1])
    entry_points = "".join(
        f"[{group}]\n" + "".join(f"{name} = {value}\n" for name, value in entries.items())
        for group, entries in table["project"]["entry-points"].items()
    )
    code = "\n\n".join([BLOCKS[0], *BLOCKS[-4:]])
    install("cosum_extras", entry_points, {"cosum_extras/__init__.py": code, **DATA_FILES})
    cards = tmp_path / "kettle.cards"
    cards.write_text("La tenilo estas bonega\n---\nLa kovrilo estas terura\n")

    run = run_cosum(cards, "--locale", "eo", "--preset", "brief", "--format", "json")
    for expected in ("tenilo estas bonega", "kovrilo estas terura", "cosine(same_point=0.6)"):
        assert expected in run.stdout, run.stderr
    assert run_cosum("count", cards).stdout == "2\n"
    script = "import cosum; print(cosum.count_reviews(['Good lid.']))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1"
