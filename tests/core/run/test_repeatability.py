from hashlib import blake2b
from importlib.metadata import version

import pytest

import cosum
from tests.support import candidates_of

TEXTS = [f"The lid of mug {number} is terrible." for number in range(20)]


def digest(text):
    return int(blake2b(text.encode(), digest_size=6).hexdigest(), 16)


def test_reviews_are_ordered_by_a_hash_that_no_upgrade_changes():
    pipeline = cosum.Pipeline(locale="en")
    [ordered] = pipeline.by_language(pipeline.load(TEXTS)).values()
    assert ordered["text"].to_list() == sorted(TEXTS, key=digest)


def test_so_are_random_scores_drawn():
    found = candidates_of([{"entity": "mug", "text": text} for text in TEXTS], "regex", "random")
    expected = [digest(f"0\nmug\n{text}") / 2**48 for text in found.texts]
    assert found.importance.scores([]).tolist() == expected


@pytest.mark.parametrize("library", ["numpy", "polars", "PyStemmer", "rjieba", "simplemma", "nltk"])
def test_the_signature_has_the_libraries_versions(library):
    assert f"{library} {version(library)}" in cosum.summarize(TEXTS).signature


def test_the_signature_has_a_plugins_revision():
    class Downloaded:
        revision = "c0ffee"

        @cosum.hookimpl
        def cosum_weight(self, passages):
            return passages.counts

    signature = cosum.summarize(TEXTS, plugins=[Downloaded()]).signature
    assert "weighting:downloaded(revision=c0ffee)" in signature
