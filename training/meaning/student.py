"""The network of cosum_plugins.default.meaning, in a form that can be trained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cosum import Floats, Ints, Locale, Sparse
from cosum_plugins.default.meaning.model import KINDS, Meaning, entry_keys
from cosum_plugins.default.meaning.network import WINDOW, Network, neighbours

# The outputs are a sum of word rows, corrected. After the vector come the kinds, then whether it
# is a request, then how well it reads alone.
ROW_WIDTH = 128
VECTOR_WIDTH = ROW_WIDTH - len(KINDS) - 2
# These two set the speed of a run.
STATE_WIDTH = 64
HIDDEN_WIDTH = 96
DROPOUT = 0.1
OWN_ROW_DROPOUT = 0.3


@dataclass(frozen=True)
class Vocabulary:
    """One language's words by its pieces, and what the teacher makes of each piece.

    `spelling` has three equal parts: the words, the same misspelt, and the same scrambled.
    """

    pieces: list[str]
    spelling: Sparse
    readings: Tensor


class Student(nn.Module):
    """Languages share the network. A piece's row is made from the teacher's reading of it, so
    that one never met in training has a meaning too, plus a correction of its own."""

    def __init__(self, vocabularies: Mapping[str, Vocabulary]) -> None:
        super().__init__()
        self.vocabularies = vocabularies
        width = next(iter(vocabularies.values())).readings.shape[1]
        self.from_reading = nn.Linear(width, ROW_WIDTH)
        self.own_rows = nn.ParameterDict(
            {code: torch.zeros(len(v.pieces), ROW_WIDTH) for code, v in vocabularies.items()}
        )
        self.window = nn.Linear(len(WINDOW) * ROW_WIDTH, STATE_WIDTH)
        self.attention = nn.Linear(STATE_WIDTH, 2, bias=False)
        self.hidden = nn.Linear(ROW_WIDTH + STATE_WIDTH, HIDDEN_WIDTH)
        self.output = nn.Linear(STATE_WIDTH + HIDDEN_WIDTH, ROW_WIDTH)

    def rows(self, code: str, pieces: Tensor) -> Tensor:
        own = functional.embedding(pieces, self.own_rows[code], sparse=True)
        if self.training:
            own = own * (torch.rand(len(pieces), 1) > OWN_ROW_DROPOUT)
        return torch.add(own, self.from_reading(self.vocabularies[code].readings[pieces]))

    def forward(self, code: str, texts: Sequence[Ints]) -> Tensor:
        """`texts` are rows of the language's `spelling`."""
        words, ids = np.unique(np.concatenate(texts), return_inverse=True)
        spelling = self.vocabularies[code].spelling[words]
        pieces, spelled = np.unique(spelling.indices, return_inverse=True)
        rows = functional.embedding_bag(
            torch.tensor(spelled),
            self.rows(code, torch.tensor(pieces)),
            torch.tensor(spelling.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=torch.tensor(spelling.data),
        )
        rows = functional.dropout(rows, DROPOUT, self.training)

        sizes = np.array([len(text) for text in texts])
        owners = np.repeat(np.arange(len(texts)), sizes)
        around = [neighbours(ids, np.append(0, sizes.cumsum()), offset) for offset in WINDOW]
        slots = np.column_stack(around) % (len(rows) + 1)  # nothing is the row after the last
        # One of a few lengths, as a CPU compiles a kernel for each new shape.
        slots = np.pad(slots, ((0, -len(slots) % 512), (0, 0)))
        padded = functional.pad(rows, (0, 0, 0, 1))
        around = padded.index_select(0, torch.tensor(slots).flatten()).view(len(slots), -1)
        with torch.autocast("cpu", enabled=self.training):
            states = self.window(around).relu()
        states = states[: len(owners)].float()

        owner, starts = torch.tensor(owners), torch.tensor(sizes.cumsum() - sizes)
        heed, stress = self.attention(states).clamp(-20, 20).exp().T
        heed = heed / torch.zeros(len(texts)).index_add(0, owner, heed)[owner]
        heeded = torch.zeros(len(texts), STATE_WIDTH).index_add(0, owner, heed[:, None] * states)
        stress = stress / torch.zeros(len(texts)).index_add(0, owner, stress**2)[owner].sqrt()
        summed = functional.embedding_bag(
            torch.tensor(ids), rows, starts, mode="sum", per_sample_weights=stress
        )
        hidden = self.hidden(torch.cat([summed, heeded], 1)).relu()
        outputs: Tensor = summed + self.output(torch.cat([heeded, hidden], 1))
        return outputs

    @torch.no_grad()
    def export(self, locale: Locale) -> Meaning:
        code = locale.code
        pieces = self.vocabularies[code].pieces
        rows = self.eval().rows(code, torch.arange(len(pieces))).numpy()
        return Meaning(pieces, *quantized(rows), self._network(), entry_keys(locale))

    def _network(self) -> Network:
        window = self.window.weight.T.reshape(len(WINDOW), ROW_WIDTH, STATE_WIDTH)
        weights = (
            window,
            self.window.bias,
            self.attention.weight.T,
            self.hidden.weight.T,
            self.hidden.bias,
            self.output.weight.T,
            self.output.bias,
        )
        return Network(*(weight.detach().contiguous().numpy() for weight in weights))


def quantized(rows: Floats) -> tuple[Ints, Floats]:
    """Whole numbers of one byte, and each row's scale."""
    scales = np.abs(rows).max(axis=1) / 127
    return (rows / scales[:, None]).round().astype(np.int8), scales.astype(np.float32)
