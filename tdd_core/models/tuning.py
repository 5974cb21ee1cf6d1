"""Fine-tuning an encoder's last layers, on frozen states that are worked out once."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tdd_core.models.adapters import merge
from tdd_core.models.device import seeded
from tdd_core.models.encoder import Encoder
from tdd_core.models.language import by_length
from tdd_core.models.optimiser import for_adapters
from tdd_core.models.training import fit
from tdd_core.progress import Check, Report
from tdd_core.text.tokens import Ints

BATCH_TOKENS = 512
LEARNING_RATE = 1e-3
CHECKS_AN_EPOCH = 2


class Top(nn.Module):
    """The last `layers` of an encoder with adapters, the mean over tokens, and a linear head."""

    def __init__(self, encoder: Encoder, layers: int, outputs: int, seed: int = 0) -> None:
        super().__init__()
        self.depth = len(encoder.blocks) - layers
        with seeded(seed):
            self.blocks = nn.ModuleList(b.adapted() for b in encoder.blocks[self.depth :])
        self.head = nn.Linear(encoder.width, outputs, device=encoder.device).requires_grad_(False)

    def pooled(self, x: Tensor, padding: Tensor | None = None) -> Tensor:
        for block in self.blocks:
            x = block(x, padding)
        if padding is None:
            return x.mean(1)
        return (x * ~padding[..., None]).sum(1) / (~padding).sum(1, keepdim=True)

    def forward(self, x: Tensor, padding: Tensor | None = None) -> Tensor:
        return torch.as_tensor(self.head(self.pooled(x, padding)))

    def learnt(self) -> dict[str, Tensor]:
        """What has to be stored."""
        return {n: value for n, value in self.named_parameters() if ".norms." not in n}

    def settle(self) -> None:
        merge(self)


@dataclass(frozen=True, eq=False)
class Goal:
    """For each post a class's number, or a row of numbers; and the weight of each in the loss."""

    values: NDArray[np.number]
    weights: NDArray[np.float64]

    def loss(self, outputs: Tensor, rows: Ints) -> Tensor:
        wanted = torch.as_tensor(self.values[rows], device=outputs.device)
        weights = torch.as_tensor(self.weights[rows], dtype=outputs.dtype, device=outputs.device)
        if wanted.dim() == 1:
            return weights @ nn.functional.cross_entropy(outputs, wanted.long(), reduction="none")
        return (weights * (outputs - wanted.to(outputs)) ** 2).mean(1).sum()


class Tuning:
    """Holds each post's states below the last `layers`, in half precision.

    Attributes:
        before: each post's mean state after all layers, as they came.
    """

    def __init__(
        self, encoder: Encoder, texts: Sequence[str], layers: int, progress: Report
    ) -> None:
        self.encoder, self.depth = encoder, len(encoder.blocks) - layers
        self.states: list[Tensor] = [torch.empty(0)] * len(texts)
        self.before = np.empty((len(texts), encoder.width), np.float32)

        def both(x: Tensor) -> tuple[Tensor, Tensor]:
            return x.half(), nn.Sequential(*encoder.blocks[self.depth :])(x).mean(1)

        stage = "Running the frozen layers"
        for rows, (part, means) in encoder.batches(texts, both, progress, stage, self.depth):
            self.before[rows] = means.cpu().numpy()
            for row, states in zip(rows, part, strict=True):
                self.states[row] = states

    @torch.no_grad()
    def freeze_up_to(self, depth: int) -> None:
        """Carry the states through further layers, which can then be tuned no more."""
        for block in self.encoder.blocks[self.depth : depth]:
            for rows in self._batches(np.arange(len(self.states))):
                for row, states in zip(rows, block(*self._padded(rows)), strict=True):
                    self.states[row] = states[: len(self.states[row])].half()
        self.depth = depth

    @torch.no_grad()
    def vectors(self, top: Top, rows: Ints) -> NDArray[np.float32]:
        """What the head sees of each post."""
        found = np.empty((len(self.states), self.encoder.width), np.float32)
        for batch in self._batches(rows):
            found[batch] = top.pooled(*self._padded(batch)).cpu().numpy()
        return found[rows]

    def fit(
        self,
        top: Top,
        goal: Goal,
        training: Ints,
        validation: Ints,
        epochs: int,
        seed: int,
        progress: Report,
    ) -> tuple[Check, ...]:
        """Train the adapters beneath a head that stays as it is."""
        rng = np.random.default_rng(seed)
        steps = [batch for _ in range(epochs) for batch in self._batches(training, rng)]
        return fit(
            top,
            lambda rows: (goal.loss(top(*self._padded(rows)), rows), len(rows)),
            for_adapters(top, LEARNING_RATE, len(steps)),
            steps,
            self._batches(validation),
            epochs=epochs,
            checks=ceil(CHECKS_AN_EPOCH * epochs),
            progress=progress,
        )

    def _batches(self, rows: Ints, rng: np.random.Generator | None = None) -> list[Ints]:
        lengths = [len(self.states[row]) for row in rows]
        return [rows[g] for g in by_length(lengths, BATCH_TOKENS, rng or np.random.default_rng(0))]

    def _padded(self, rows: Ints) -> tuple[Tensor, Tensor]:
        x = nn.utils.rnn.pad_sequence([self.states[row] for row in rows], True).float()
        lengths = torch.tensor([len(self.states[row]) for row in rows], device=x.device)
        return x, torch.arange(x.shape[1], device=x.device) >= lengths[:, None]
