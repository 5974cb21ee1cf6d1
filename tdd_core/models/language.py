"""What the training loop and the sampler need from a model of token sequences."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from tdd_core.models.draw import draw
from tdd_core.models.tilt import Tilt

PAD = -1


class Memory(Protocol):
    """What a model remembers of the posts that it is writing, a row for each."""

    def keep(self, rows: Tensor) -> None:
        """Go on with these rows, in this order."""

    def forget(self) -> None:
        """Be ready for other posts."""


class LanguageModel(nn.Module, ABC):
    bias: Tensor  # of the output, for each token

    @abstractmethod
    def states(self, tokens: Tensor, memory: Memory | None = None) -> Tensor:
        """(posts, positions) -> (posts, positions, width), going on from `memory` if given."""

    @abstractmethod
    def logits(self, states: Tensor) -> Tensor:
        """(rows, width) -> (rows, vocabulary)."""

    @abstractmethod
    def new_memory(self) -> Memory: ...

    @property
    def vocabulary(self) -> int:
        return len(self.bias)

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def learnt(self) -> dict[str, Tensor]:
        """What has to be stored."""
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def settle(self) -> None:
        """Learning is over, so the model may take a faster form."""

    def draw(self, states: Tensor, last: Tensor, tilt: Tilt, uniforms: Tensor) -> Tensor:
        """The next token for each row, whose latest tokens `last` holds."""
        return draw(tilt.probabilities(self.logits(states), last), uniforms)

    def is_scored(self, targets: Tensor) -> Tensor:
        return targets != PAD

    def summed_loss(self, states: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.cross_entropy(self.logits(states), targets, reduction="sum")

    def loss(self, batch: Tensor) -> tuple[Tensor, int]:
        """The summed loss of predicting each next token of a padded batch, and their number."""
        batch = batch.to(self.device)
        targets = batch[:, 1:]
        wanted = self.is_scored(targets)
        states = self.states(batch[:, :-1].clamp_min(0))
        return self.summed_loss(states[wanted], targets[wanted]), int(wanted.sum())


def by_length(lengths: Sequence[int], tokens: int, rng: np.random.Generator) -> list[list[int]]:
    """The rows of shuffled batches of about `tokens` tokens. Like lengths go together."""
    groups: list[list[int]] = [[]]
    for row in sorted(rng.permutation(len(lengths)).tolist(), key=lengths.__getitem__):
        if groups[-1] and (len(groups[-1]) + 1) * lengths[row] > tokens:
            groups.append([])
        groups[-1].append(row)
    return [groups[i] for i in rng.permutation(len(groups))]


def batches(
    sequences: Sequence[Sequence[int]], tokens: int, rng: np.random.Generator
) -> list[Tensor]:
    groups = by_length([len(sequence) for sequence in sequences], tokens, rng)
    return [padded([sequences[row] for row in rows]) for rows in groups]


def padded(sequences: Sequence[Sequence[int]]) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(one) for one in sequences], True, PAD)


def token_counts(sequences: Sequence[Sequence[int]], vocabulary: int) -> Tensor:
    """How often each token is the one to predict."""
    targets = torch.tensor([token for sequence in sequences for token in sequence[1:]])
    return targets.bincount(minlength=vocabulary).float()
