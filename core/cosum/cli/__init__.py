"""The command line's shell. Command plugins build on these names."""

from cosum.cli.flags import (
    build_pipeline,
    input_flags,
    method_flags,
    output_flags,
    pipeline_arguments,
    read_reviews,
)
from cosum.cli.output import note, open_output, printable
from cosum.cli.summarize import format_for

__all__ = [
    "build_pipeline",
    "format_for",
    "input_flags",
    "method_flags",
    "note",
    "open_output",
    "output_flags",
    "pipeline_arguments",
    "printable",
    "read_reviews",
]
