"""Why no plugin answers to a name, where that can be told."""

from cosum import STAGES, suggest
from cosum.plugins.discovery import KINDS, entry_points

CONTRIB = {
    "cosum-hal": ["hal"],
    "cosum-word2vec": ["word2vec", "sif", "word2vec-seeds", "word2vec-lexicon"],
    "cosum-embeddings": ["embeddings"],
    "cosum-llm": ["llm", "llm-sides", "llm-points", "llm-counts"],
}
CONTRIB_PRESETS = ["llm"]


def in_contrib(name: str, kind: str | None) -> str | None:
    """Name the package under contrib/ that has the plugin."""
    fits = name in CONTRIB_PRESETS if kind == "preset" else kind in (None, *STAGES)
    for package, names in CONTRIB.items():
        if name in names and fits:
            return (
                f"It is in the package {package}. In a clone of cosum's repository, run: "
                f"pip install ./contrib/{package}"
            )
    return None


def in_another_group(name: str, kind: str | None) -> str | None:
    """Say why an entry point of that name does not serve."""
    for point in (point for point in entry_points() if point.name == name):
        if point.group not in KINDS:
            return (
                f"Its entry point is in the group '{point.group}', which cosum does not have. "
                f"{suggest(point.group, KINDS)} Mend pyproject.toml and install again."
            )
        if kind is None and KINDS[point.group] == "reader":
            return f"It is a reader, which is chosen by the file's extension: .{name}."
    return None
