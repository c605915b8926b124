"""The options that the plugins and the command share."""

from dataclasses import dataclass
from typing import Literal

from cosum import option


@dataclass
class ClusterOptions:
    """How terms are chosen and clustered."""

    literal: bool = option(False, "Follow the paper throughout.")
    terms: int = option(500, "The terms to cluster, at most.", min=1, max=5000)
    rare: float = option(0.0, "Drop terms in less than this share of documents (γ).", min=0, max=1)
    even: float = option(
        0.2, "Drop this share of terms, the most evenly spread (ν).", min=0, max=0.9
    )
    product: bool = option(False, "Multiply the entropy by log(blocks), as printed; else divide.")
    vector: int = option(2, "The paper's variant of term vectors.", min=1, max=5)
    norm: Literal["l1", "l2"] | None = option(None, "Of variants 2 and 4. None: l2; literal, l1.")
    diagonal: bool | None = option(None, "Count a term as its own neighbour. None: if literal.")
    clustering: Literal["k-means", "x-means", "g-means"] | None = option(
        None, "None: k-means; literal, x-means unless `clusters` is set."
    )
    clusters: int | None = option(
        None, "k, or its limit for x-means and g-means. None: 16, or 30.", min=1, max=200
    )
    soft: bool = option(False, "In EM, let p(t|k) fall with the distance to the cluster's centre.")
    near: float = option(
        1.0, "Label with each cluster that has this share of the top weight (ρ).", min=0, max=1
    )
    seed: int = option(0, "The random seed.", min=0)


@dataclass
class SegmentOptions(ClusterOptions):
    """Also how documents are cut into blocks, and blocks joined into segments."""

    block: Literal["auto", "paragraph", "sentence", "run"] = option(
        "auto", "The smallest segment. auto: paragraphs if the texts average three, else sentences."
    )
    run: int = option(80, "The words in a block of the kind `run`.", min=1)
    stay: float = option(
        0.8, "The probability that a block carries on its topic, unless literal.", min=0, max=0.999
    )
    rounds: int = option(15, "Rounds that re-estimate the topics, unless literal.", min=1)
