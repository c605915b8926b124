"""A pretrained sentence encoder, fine-tuned on the made-up products."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from cosum_plugins.default.meaning.model import KINDS
from cosum_plugins.default.meaning.word_pieces import START
from training.meaning import losses
from training.meaning.products import Piece, Product

# Texts are packed side by side in rows of one shape: a CPU compiles a kernel for each new shape.
ROW = 64
ROWS = 24
FROZEN_LAYERS = 4
LEARNING_RATE = 6e-5


class Teacher(nn.Module):
    """`name` is an MPNet or XLM-R model on huggingface.co."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name, add_pooling_layer=False).eval()
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = nn.Linear(self.encoder.config.hidden_size, len(KINDS) + 1)

    def word_pieces(self) -> list[str]:
        """Its vocabulary, commonest first, with START before the pieces that begin a word."""
        vocabulary = self.tokenizer.get_vocab()
        pieces = sorted(vocabulary, key=vocabulary.__getitem__)
        if START in vocabulary:
            return pieces
        return [piece[2:] if piece.startswith("##") else START + piece for piece in pieces]

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return list(self.tokenizer(list(texts), truncation=True, max_length=ROW).input_ids)

    def forward(self, texts: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """A unit vector and the logits for as many of the tokenized texts as fit the rows."""
        ids, places = torch.ones(2, ROWS, ROW, dtype=torch.long)
        owner, filled, count = torch.full((ROWS, ROW), -1), [0] * ROWS, 0
        for text in texts:
            row = next((r for r in range(ROWS) if filled[r] + len(text) <= ROW), None)
            if row is None:
                break
            cells = (row, slice(filled[row], filled[row] + len(text)))
            ids[cells], owner[cells] = torch.tensor(text), count
            places[cells] = torch.arange(len(text)) + 2  # both models count from 2
            filled[row] += len(text)
            count += 1
        apart = (owner[:, None, :, None] != owner[:, None, None, :]) * -1e4
        with torch.autocast("cpu"):
            states = self.encoder.embeddings(input_ids=ids, position_ids=places)
            states = self.encoder.encoder(states.bfloat16(), attention_mask=apart.bfloat16())[0]
        members = (owner.flatten() == torch.arange(count)[:, None]).float()
        pooled = members @ states.flatten(0, 1).float() / members.sum(1, keepdim=True)
        vectors = functional.normalize(pooled)
        return vectors, self.head(vectors / losses.TEMPERATURE)

    @torch.inference_mode()
    def read(self, given: Sequence[str]) -> Tensor:
        """Each text's vector followed by its logits. This ends the teacher's own learning."""
        texts = self.tokenize(given)
        self.encoder.bfloat16()
        parts, done = [], 0
        while done < len(texts):
            parts.append(torch.cat(self(texts[done : done + ROWS * ROW]), 1).half())
            done += len(parts[-1])
        return torch.cat(parts)


def _lesson(product: Product, chance: random.Random) -> list[Piece]:
    """The product's pieces in random order, with fewer of those that have no opinion."""
    pieces = [piece for piece in product.pieces if piece.keys or chance.random() < 0.5]
    pieces += chance.sample(product.headings, len(product.headings) // 3)
    return chance.sample(pieces, len(pieces))


def fine_tune(teacher: Teacher, products: Iterable[Product], steps: int) -> None:
    """A step is one product."""
    chance = random.Random(0)
    trained = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    groups = [{"params": trained}, {"params": list(teacher.head.parameters()), "lr": 3e-3}]
    optimizer = torch.optim.AdamW(groups, lr=LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / 20, 1 - step / steps)
    )
    for step, product in enumerate(islice(products, steps)):
        pieces = _lesson(product, chance)
        vectors, logits = teacher(teacher.tokenize([piece.text for piece in pieces]))
        pieces = pieces[: len(vectors)]
        kind = functional.cross_entropy(logits[:, :-1], losses.kind_targets(pieces))
        wish = functional.binary_cross_entropy_with_logits(
            logits[:, -1], losses.request_targets(pieces)
        )
        point = losses.contrastive_loss(vectors, losses.shared_points(pieces))
        (kind + wish * product.marks_requests + point).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if step % 20 == 0:
            print(f"teacher {step}/{steps}: kind {kind.item():.2f}, point {point.item():.2f}")
