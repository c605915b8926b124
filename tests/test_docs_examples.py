"""Run the examples of the user's pages, in a folder that has only the samples."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT

PAGES = [
    "README.md",
    *sorted(
        page.relative_to(ROOT).as_posix()
        for pattern in ("docs/*.md", "docs/papers/*.md")
        for page in ROOT.glob(pattern)
        if page.name not in ("architecture.md", "results.md", "speed.md")  # no small example
    ),
]
BLOCK = re.compile(r"(?:Save as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.S)


@pytest.mark.parametrize("page", PAGES)
def test_examples_run_and_print_what_is_shown(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(command, **options):
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        return done.stderr + done.stdout

    for name, language, body in BLOCK.findall((ROOT / page).read_text("utf-8")):
        if name:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")
        elif language == "python":
            run([sys.executable, "-c", body])
        elif language == "toml" and body.startswith("version"):
            (tmp_path / "example.toml").write_text(body)
            flag = "--themes" if "[[themes]]" in body else "--config"
            run(["cosum", "docs/examples/reviews.csv", flag, "example.toml"])
        elif language == "sh" and "pip install" not in body:
            run(["bash", "-e", "-c", body])
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                assert shown in run(command, shell=True)


def test_links_lead_to_files_and_headings():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    for page in pages:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
        for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            file = page.parent / target if target else page
            assert file.exists(), f"{page.name} links to {target}"
            if heading:
                titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
                anchors = [
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
                ]
                assert heading in anchors, f"{page.name} links to {target}#{heading}"
