"""The replaceable stages, in the order in which data passes through them."""

from typing import NamedTuple


class Stage(NamedTuple):
    group: str
    hook: str


STAGES = {
    "input": Stage("cosum.input", "cosum_load"),
    "resources": Stage("cosum.resources", "cosum_locales"),
    "language": Stage("cosum.language", "cosum_detect"),
    "execution": Stage("cosum.execution", "cosum_workers"),
    "segmentation": Stage("cosum.segmentation", "cosum_segment"),
    "cleaning": Stage("cosum.cleaning", "cosum_clean"),
    "terms": Stage("cosum.terms", "cosum_terms"),
    "weighting": Stage("cosum.weighting", "cosum_weight"),
    "polarity": Stage("cosum.polarity", "cosum_polarity"),
    "correction": Stage("cosum.correction", "cosum_correct"),
    "marking": Stage("cosum.marking", "cosum_mark"),
    "aspects": Stage("cosum.aspects", "cosum_aspects"),
    "themes": Stage("cosum.themes", "cosum_themes"),
    "importance": Stage("cosum.importance", "cosum_importance"),
    "similarity": Stage("cosum.similarity", "cosum_similarity"),
    "selection": Stage("cosum.selection", "cosum_select"),
    "evidence": Stage("cosum.evidence", "cosum_evidence"),
    "analysis": Stage("cosum.analysis", "cosum_analyze"),
    "format": Stage("cosum.formats", "cosum_write"),
}

# Extension points that are looked up by name where needed, not chosen with --plugin.
REGISTRIES = {
    "reader": "cosum.readers",
    "locale": "cosum.locales",
    "tokenizer": "cosum.tokenizers",
    "preset": "cosum.presets",
    "command": "cosum.commands",
    "function": "cosum.functions",
    "service": "cosum.services",
    "adviser": "cosum.advisers",
}
