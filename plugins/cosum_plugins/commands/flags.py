"""Flags that several of the built-in commands share."""

import click

from cosum.cli import flag_group, input_flags, method_flags

filter_flags = flag_group(
    click.option("--where", metavar="SQL", help="Only rows such as \"stars <= 2 AND os = 'iOS'\"."),
    click.option("--since", metavar="DATE", help="Only reviews of this day or later: 2024-12-01."),
    click.option("--until", metavar="DATE", help="Only reviews of this day or earlier."),
    click.option("--date-column", metavar="NAME", help="The column with the review's date."),
)
summary_flags = flag_group(
    method_flags,
    click.option("--overall", is_flag=True, help="One summary regardless of polarity."),
    click.option(
        "--aspects", metavar="auto|FILE", help="Sections per aspect: found, or from seed words."
    ),
    click.option("--themes", metavar="FILE", help="Count the themes of this TOML file."),
    click.option("--save-themes", metavar="FILE", help="Write the points as a themes file."),
    click.option(
        "--by",
        metavar="COLUMN|PERIOD",
        help="Count each point by a column, or by day, week, month, quarter or year.",
    ),
    click.option("--sort", type=click.Choice(["support", "impact"]), help="The points' order."),
    input_flags,
    filter_flags,
    click.option(
        "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes. [default: as pays]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
)
