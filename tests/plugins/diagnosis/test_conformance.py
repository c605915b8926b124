"""Every installed plugin passes cosum.testing, and the check catches each kind of fault."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

import cosum
from cosum.testing import check_plugin

# The contrib plugins that need a download or a server are checked in their own packages.
PLUGINS = [
    f"{entry.kind}:{entry.name}"
    for entry in cosum.installed()
    if entry.kind in cosum.STAGES and entry.name not in ("embeddings", "llm")
]


@pytest.mark.parametrize("name", PLUGINS)
def test_installed_plugin_conforms(name, tmp_path):
    settings = {}
    if name == "aspects:seeds":
        settings["aspects"] = tmp_path / "aspects.toml"
        settings["aspects"].write_text('parts = ["lid", "zip"]\nprice = ["price"]\n')
    if name == "themes:codebook":
        settings["themes"] = tmp_path / "themes.toml"
        settings["themes"].write_text('[[themes]]\nname = "The lid leaks"\n')
    check_plugin(name, **settings)


@dataclass
class Sound:
    @cosum.hookimpl
    def cosum_importance(self, candidates):
        return cosum.FixedScores(self.values(candidates))

    def values(self, candidates):
        return 1 / candidates.words


class WrongShape(Sound):
    def values(self, candidates):
        return np.ones(len(candidates) + 1)


class NotFinite(Sound):
    def values(self, candidates):
        return np.full(len(candidates), np.nan)


class Unseeded(Sound):
    def values(self, candidates):
        return 1 / candidates.words - random.random() * 1e-9


class NeedsTwo(Sound):
    def values(self, candidates):
        return np.full(len(candidates), 1 / candidates.words[1])


class RefusesOne(Sound):
    def values(self, candidates):
        if len(candidates) < 2:
            raise cosum.InputError("Too little text.")
        return super().values(candidates)


class KeepsLambda(Sound):
    @cosum.hookimpl
    def cosum_fit(self, passages):
        self.rule = lambda words: 1 / words


class KeepsTermNumbers(Sound):
    @cosum.hookimpl
    def cosum_fit(self, passages):
        self.uses = passages.counts.sum(axis=0)

    def values(self, candidates):
        return 1 / (1 + candidates.counts @ self.uses)


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        (WrongShape(), "on the sample.*'wrongshape'.*shape"),
        (NotFinite(), "on the sample.*not finite"),
        (Unseeded(), "when run again.*changed"),
        (NeedsTwo(), "with one sentence.*IndexError"),
        (KeepsLambda(), "when pickled.*must pickle"),
        (KeepsTermNumbers(), "other than the one it was fitted to"),
        (object(), "when loaded.*not a plugin"),
        ("no-such-name", "when loaded.*Unknown plugin"),
    ],
)
def test_a_fault_is_caught_and_named(plugin, message):
    with pytest.raises(AssertionError, match=message):
        check_plugin(plugin)


@pytest.mark.parametrize("plugin", [Sound(), Sound, RefusesOne()])
def test_a_sound_object_passes(plugin):
    check_plugin(plugin)
