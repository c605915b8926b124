"""Helpers that many tests share."""

import subprocess
import sys
from pathlib import Path

import cosum

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "docs" / "examples"


def analyze(reviews, *plugins, locale="en", **settings):
    """The rated passages of the reviews, and the fitted hooks."""
    pipeline = cosum.Pipeline(plugins, locale=locale, **settings)
    [(found, ordered)] = pipeline.by_language(pipeline.load(reviews)).items()
    return pipeline.analyze(ordered, found)


def candidates_of(reviews, *plugins, **settings):
    """All passages of the reviews as one set of candidates. They are not in input order."""
    import numpy as np

    passages, hooks = analyze(reviews, *plugins, **settings)
    return cosum.Candidates(passages, np.arange(len(passages)), hooks)


def run_cosum(*arguments, **options):
    """The command line in a process of its own."""
    command = [sys.executable, "-m", "cosum", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
