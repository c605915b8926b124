"""cosum plugins."""

import click

from cosum.cli import printable
from cosum_plugins.diagnosis.listing import describe


@click.command()
@click.argument("name", required=False)
def plugins(name: str | None) -> None:
    """List the installed plugins, presets, locales and readers.

    NAME, or STAGE:NAME, shows one of them with its options. A stage's name lists that stage.
    """
    click.echo(printable(describe(name)))
