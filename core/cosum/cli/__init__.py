"""The command line's shell. Command plugins build on these names."""

from cosum.cli.flags import build_pipeline as build_pipeline
from cosum.cli.flags import flag_group as flag_group
from cosum.cli.flags import format_for as format_for
from cosum.cli.flags import input_flags as input_flags
from cosum.cli.flags import method_flags as method_flags
from cosum.cli.flags import output_flags as output_flags
from cosum.cli.flags import pipeline_arguments as pipeline_arguments
from cosum.cli.flags import read_reviews as read_reviews
from cosum.cli.output import note as note
from cosum.cli.output import open_output as open_output
from cosum.cli.output import printable as printable
