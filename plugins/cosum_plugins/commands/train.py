"""cosum train: learn a model from your own data."""

import click

from cosum_plugins.commands.train_polarity import polarity


@click.group()
def train() -> None:
    """Learn a model from your own data."""


train.add_command(polarity)
