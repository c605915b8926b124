import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import cosum
from tests.support import EXAMPLES, run_cosum

SAMPLE = EXAMPLES / "reviews.csv"
SHORTEST = """
    from dataclasses import dataclass
    import cosum

    @dataclass
    class Shortest:
        "The fewer words, the better."

        @cosum.hookimpl
        def cosum_importance(self, candidates):
            return cosum.FixedScores(1 / candidates.words)
"""


def test_unknown_plugin_suggests_the_nearest():
    with pytest.raises(cosum.ConfigError, match="Did you mean 'invertlength'"):
        cosum.Pipeline(["invertlenght"])


def test_unknown_stage_and_preset_suggest_the_nearest():
    with pytest.raises(cosum.ConfigError, match="Did you mean 'importance'"):
        cosum.Pipeline(["importnce:length"])
    with pytest.raises(cosum.ConfigError, match="Did you mean 'thesis'"):
        cosum.Pipeline(preset="thesys")


def test_a_strangers_plugin_runs_and_is_in_the_signature(install):
    install("short", "[cosum.importance]\nshortest = short:Shortest", {"short.py": SHORTEST})
    run = run_cosum(SAMPLE, "-p", "shortest", "--format", "json")
    signature = json.loads(run.stdout)["signature"]
    assert "importance:shortest" in signature
    assert "short 1.0" in signature


def test_broken_plugins_harm_only_the_runs_that_choose_them(install):
    groups = ["importance", "formats", "locales", "presets", "commands", "readers"]
    points = "\n".join(f"[cosum.{group}]\nbad{group} = bad:Bad" for group in groups)
    install("bad", points, {"bad.py": "raise RuntimeError('no GPU')"})
    install("garbled", "[cosum.importance]\nthis line has no equals sign")
    assert run_cosum(SAMPLE).returncode == 0
    run = run_cosum(SAMPLE, "-p", "badimportance")
    assert run.returncode == 1
    assert "'badimportance' from bad 1.0 failed to load: RuntimeError: no GPU" in run.stderr
    assert "Traceback" not in run.stderr


def test_a_name_in_two_stages_needs_the_stage(install):
    install("short", "[cosum.importance]\ntf = short:Shortest", {"short.py": SHORTEST})
    assert "'importance:tf' or 'weighting:tf'" in run_cosum(SAMPLE, "-p", "tf").stderr
    assert run_cosum(SAMPLE, "-p", "importance:tf").returncode == 0


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from cosum.cli.main import run; run(['--help']);"
        "print([m for m in ('numpy', 'scipy', 'polars') if m in sys.modules])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.splitlines()[-1] == "[]"


def test_the_default_run_imports_no_slow_library():
    script = (
        f"import sys, cosum; str(cosum.summarize({str(SAMPLE)!r}));"
        "print([*{'nltk', 'scipy.stats', 'simplemma', 'rich', 'scipy.linalg'} & {*sys.modules}])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_version():
    assert run_cosum("--version").stdout.startswith("cosum 0.")


def test_type_checkers_see_the_names_that_there_are():
    stub = Path(cosum.__file__).with_suffix(".pyi").read_text("utf-8")
    homes = {name: home for home, name in re.findall(r"from (\S+) import (\w+)", stub)}
    assert sorted(homes) == dir(cosum)
    for name, home in homes.items():
        assert getattr(cosum, name) is getattr(import_module(home), name)
    assert not hasattr(cosum, "no_such_name")
