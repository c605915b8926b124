"""What teacher and student are both asked to learn from labelled pieces."""

from collections.abc import Sequence

import torch
from torch import Tensor

from cosum_plugins.default.meaning.model import KINDS
from training.meaning.products import Piece

TEMPERATURE = 0.1


def kind_targets(pieces: Sequence[Piece]) -> Tensor:
    """A piece with both sides is half of each. A reason outweighs a bare verdict beside it."""
    targets = torch.zeros(len(pieces), len(KINDS))
    for row, piece in enumerate(pieces):
        keys = [key for key in piece.keys if key[1:]] or piece.keys
        kinds = {(key[0] == "-") + 2 * (not key[1:]) for key in keys} or {len(KINDS) - 1}
        targets[row, list(kinds)] = 1 / len(kinds)
    return targets


def request_targets(pieces: Sequence[Piece]) -> Tensor:
    return torch.tensor([any(k.startswith("-wish") for k in p.keys) for p in pieces]).float()


def shared_points(pieces: Sequence[Piece]) -> Tensor:
    """For each two pieces, the share of their points that both make."""
    points = [piece.points for piece in pieces]
    keys = sorted(set().union(*points))
    makes = torch.tensor([[key in made for key in keys] for made in points]).float()
    both, each = makes @ makes.T, makes.sum(1)
    return (both / (each[:, None] + each - both).clamp(min=1)).fill_diagonal_(0)


def neighbours(vectors: Tensor) -> Tensor:
    """For each unit vector, the log of its preference for each other one."""
    return (vectors @ vectors.T / TEMPERATURE).fill_diagonal_(-1e4).log_softmax(1)


def contrastive_loss(vectors: Tensor, shared: Tensor) -> Tensor:
    """Pieces that share a point attract (Khosla et al. 2020)."""
    partners = shared.sum(1)
    losses = -(neighbours(vectors) * shared).sum(1) / partners.clamp(min=1e-6)
    return losses.sum() / (partners > 0).sum().clamp(min=1)
