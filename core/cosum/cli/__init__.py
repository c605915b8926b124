"""The command line's shell. Command plugins build on these names."""

from cosum.cli.flags import (
    build_pipeline,
    input_flags,
    method_flags,
    output_flags,
    read_reviews,
)
from cosum.cli.output import note, open_output, printable

__all__ = [
    "build_pipeline",
    "input_flags",
    "method_flags",
    "note",
    "open_output",
    "output_flags",
    "printable",
    "read_reviews",
]
