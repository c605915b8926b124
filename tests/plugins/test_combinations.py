"""Built-in plugins work with each other and keep the JSON contract.

The full product has too many runs, so a seeded search finds a few in which every two plugins of
different stages meet. To add the full product of some stages, name them:

    COSUM_EXHAUSTIVE="importance similarity selection" pytest tests/plugins/test_combinations.py
"""

import json
import os
import random
from itertools import combinations, product

import pytest

import cosum
from tests.contract import assert_contract
from tests.made_up import made_up_reviews

AROUND_THE_METHOD = ("input", "resources", "language", "execution", "analysis", "format")
STAGES = [stage for stage in cosum.STAGES if stage not in AROUND_THE_METHOD]
BUILT_IN = [
    entry
    for stage in STAGES
    for entry in cosum.installed(stage)
    if entry.origin.startswith("cosum ")
]
AWKWARD = {
    "one word": ["Terrible"],
    "stop words": ["It is.", "And so it was."],
    "no words": ["...", "👍"],
    "copies": ["The lid is great."] * 3 + ["the lid is GREAT!"],
    "untidy": ["Great <b>motor</b> &amp; jar.<br>Awful lid , though\r\nCafé 😀 price 3.5!!"],
    "run-on": ["the blade is awful and " * 30],
}


def loads(entry):
    try:
        entry.load()
    except cosum.PluginError:
        return False
    return True


def plan():
    """Lists of `stage:name`. A plugin that does not load fails one test, not all of its lists."""
    rng = random.Random(1)
    names = {stage: [] for stage in STAGES}
    for entry in filter(loads, BUILT_IN):
        names[entry.kind].append(f"{entry.kind}:{entry.name}")
    for optional in ("aspects", "themes"):
        names[optional].append(f"{optional}:none")
    unmet = {frozenset(pair) for a, b in combinations(names.values(), 2) for pair in product(a, b)}

    def complete(given):
        def pairs(chosen):
            return set(map(frozenset, combinations(chosen, 2)))

        fixed = {name.split(":")[0]: name for name in given}
        tries = [[fixed.get(s) or rng.choice(names[s]) for s in names] for _ in range(30)]
        best = max(tries, key=lambda chosen: len(pairs(chosen) & unmet))
        unmet.difference_update(pairs(best))
        return [name for name in best if not name.endswith(":none")]

    exhaustive = [names[stage] for stage in os.environ.get("COSUM_EXHAUSTIVE", "").split()]
    plans = [*map(complete, product(*exhaustive))]
    while unmet:
        plans.append(complete(min(map(sorted, unmet))))
    return plans


def label(plugins):
    return "+".join(name.split(":")[1] for name in plugins)


def test_every_built_in_loads():
    assert [entry.name for entry in BUILT_IN if not loads(entry)] == []


@pytest.fixture(scope="module")
def seed_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("aspects") / "aspects.toml"
    path.write_text('power = ["motor", "battery", "cable"]\nparts = ["lid", "jar", "blade"]\n')
    return path


@pytest.fixture(scope="module")
def themes_file(tmp_path_factory):
    """A hidden theme, as one that is shown would stand outside the budget."""
    path = tmp_path_factory.mktemp("themes") / "themes.toml"
    path.write_text('[[themes]]\nname = "The lid is awful"\nhide = true\n')
    return path


@pytest.mark.parametrize("plugins", plan(), ids=label)
def test_it_runs_and_keeps_the_contract(plugins, seed_file, themes_file):
    rng = random.Random(label(plugins))
    odd = rng.choice([*AWKWARD])
    reviews = made_up_reviews(rng.random(), entities=1, reviews=20)
    reviews += [{"entity": odd, "id": f"x{i}", "text": text} for i, text in enumerate(AWKWARD[odd])]
    words = rng.choice([3, 20, 100])
    result = cosum.summarize(
        reviews,
        plugins=plugins,
        locale="en",
        words=words,
        overall=rng.random() < 0.3,
        aspects=seed_file if "aspects:seeds" in plugins else None,
        themes=themes_file if "themes:codebook" in plugins else None,
    )
    assert_contract(json.loads(result.render("json")), reviews, words)
    if not any(name.startswith("aspects:") for name in plugins):
        assert any(section.points for section in result["product 0"].sections)


@pytest.mark.parametrize("preset", ["thesis", "thesis-split"])
@pytest.mark.parametrize("overall", [False, True])
def test_the_thesis_presets_keep_both_limits_and_ignore_the_order_of_rows(preset, overall):
    reviews = made_up_reviews(2, reviews=120)
    for entity, texts in AWKWARD.items():
        reviews += [
            {"entity": entity, "id": f"{entity}{i}", "text": t} for i, t in enumerate(texts)
        ]
    first, second = (
        cosum.summarize(rows, preset=preset, locale="en", overall=overall)
        for rows in (reviews, reviews[::-1])
    )
    assert_contract(json.loads(first.render("json")), reviews, 100)
    for ours, theirs in zip(first["product 0"].sections, second["product 0"].sections, strict=True):
        assert 5 <= len(ours.points) <= 10
        assert [(p.text, p.support) for p in ours.points] == [
            (p.text, p.support) for p in theirs.points
        ]
