import textwrap

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "cosum", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("cosum")


@pytest.fixture(autouse=True)
def _messages_not_tracebacks(monkeypatch):
    monkeypatch.delenv("COSUM_TRACEBACK", raising=False)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a distribution as pip would, visible to processes that the test starts."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))

    def lay_out(name, entry_points, files=None):
        info = site / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(textwrap.dedent(entry_points))
        for path, content in (files or {}).items():
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_text(textwrap.dedent(content), encoding="utf-8")

    return lay_out
