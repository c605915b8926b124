"""cosum train: learn a model from your own data."""

import click

from cosum_plugins.commands.train_polarity import polarity
from cosum_plugins.commands.train_regression import regression


@click.group()
def train() -> None:
    """Learn a model from your own data."""


train.add_command(polarity)
train.add_command(regression)
