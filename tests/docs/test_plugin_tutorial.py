"""Carry out the tutorial from its own code blocks, in a new virtual environment."""

import os
import re
import site
import subprocess
import sysconfig
import venv

from tests.support import ROOT

PAGE = (ROOT / "docs" / "plugins" / "tutorial.md").read_text("utf-8")
BLOCK = re.compile(r"(?:Save this as `([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)


def new_environment(folder):
    """It borrows this environment's packages, so that nothing is downloaded."""
    venv.create(folder)
    packages = sysconfig.get_path("purelib", "venv", {"base": str(folder)})
    lines = [f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages()]
    (folder / packages / "borrowed.pth").write_text("".join(lines))
    for name in ("pip", "cosum"):
        launcher = folder / "bin" / name
        launcher.write_text(f'#!/bin/sh\nexec python -m {name} "$@"\n')
        launcher.chmod(0o755)
    return os.environ | {
        "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as the value of build isolation
    }


def test_the_tutorial_leads_to_a_working_plugin(tmp_path):
    environment = new_environment(tmp_path / "venv")
    folder, output, shown = tmp_path, "", 0
    for name, language, body in BLOCK.findall(PAGE):
        if name:
            (folder / name).write_text(body, "utf-8")
        elif language == "sh":
            command = ["bash", "-e", "-c", f"{body}pwd"]
            run = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
            )
            assert run.returncode == 0, f"{body}\n{run.stderr}"
            output, folder = run.stdout, tmp_path / run.stdout.splitlines()[-1]
        else:
            assert " ".join(body.split()) in " ".join(output.split())
            shown += 1
    assert shown >= 3
    assert list((tmp_path / "venv").rglob("cosum_mine-*.dist-info"))
