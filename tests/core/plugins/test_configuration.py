from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest

import cosum


@dataclass
class Tunable:
    size: int = cosum.option(3, "A count.", min=1)
    share: float | None = cosum.option(0.5, "A share.")
    strict: bool = False
    mode: Literal["fast", "slow"] = "fast"

    @cosum.hookimpl
    def cosum_importance(self, candidates):
        return cosum.FixedScores(np.ones(len(candidates)))


def configured(**options):
    pipeline = cosum.Pipeline([Tunable()], options={f"tunable.{k}": v for k, v in options.items()})
    return pipeline.recipe.chosen["importance"].plugin


def test_options_take_their_declared_types():
    assert configured(size="7", share="none", strict="yes", mode="slow") == Tunable(
        7, None, True, "slow"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "0"}, "not in the range"),
        ({"size": 2.5}, "not a valid integer"),
        ({"share": "nan"}, "not a finite number"),
        ({"mode": "quick"}, "not one of"),
        ({"sise": 1}, "Did you mean 'size'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(cosum.ConfigError, match=message):
        configured(**options)


def test_an_option_for_an_unused_plugin_is_refused():
    with pytest.raises(cosum.ConfigError, match="--plugin cosine"):
        cosum.Pipeline(options={"cosine.same_point": 0.3})


def test_arguments_override_the_config_which_overrides_its_preset(tmp_path):
    config = tmp_path / "run.toml"
    config.write_text(
        'version = 1\npreset = "thesis"\nplugins = ["cosine", "tf"]\nwords = 40\n'
        "[options.cosine]\nsame_point = 0.25\n"
    )
    recipe = cosum.Pipeline(["binary"], config=config).recipe
    names = {stage: choice.name for stage, choice in recipe.chosen.items()}
    assert (names["importance"], names["similarity"], names["weighting"]) == (
        "invertlength",
        "cosine",
        "binary",
    )
    assert recipe.chosen["similarity"].plugin.same_point == 0.25
    assert recipe.budget == cosum.Budget(words=40)


def test_a_budget_replaces_the_default_one_whole():
    assert cosum.Pipeline().recipe.budget == cosum.Budget(words=100)
    assert cosum.Pipeline(sentences=3).recipe.budget == cosum.Budget(sentences=3)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 2", "version 2"),
        ("wrods = 5", "Did you mean 'words'"),
        ('words = "many"', "must be of type int"),
        ("words = 0", "1 or more"),
        ("words =", "not valid"),
        ("[options.cosin]\nx = 1", "Did you mean 'cosine'"),
    ],
)
def test_bad_configs_are_explained(tmp_path, content, message):
    (tmp_path / "run.toml").write_text(content)
    with pytest.raises(cosum.ConfigError, match=message):
        cosum.Pipeline(config=tmp_path / "run.toml")


def test_the_signature_follows_every_option():
    def signature(**settings):
        return cosum.summarize(["The lid leaks."], locale="en", **settings).signature

    variants = [
        {},
        {"words": 9},
        {"overall": True},
        {"options": {"opinion.threshold": 0.7}},
        {"plugins": ["tf"]},
    ]
    assert len({signature(**variant) for variant in variants}) == len(variants)
