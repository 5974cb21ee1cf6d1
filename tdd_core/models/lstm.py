"""A small LSTM language model, trained from nothing."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from tdd_core.models.language import LanguageModel, Memory

WIDTH = 192
DROPOUT = 0.3  # a few thousand posts are easy to learn by heart
UNKNOWN = 0  # the token for words outside the vocabulary: read, but never scored or written


@dataclass
class _Memory:
    state: tuple[Tensor, Tensor] | None = None  # each (1, posts, WIDTH)

    def keep(self, rows: Tensor) -> None:
        assert self.state is not None
        self.state = (self.state[0][:, rows], self.state[1][:, rows])

    def forget(self) -> None:
        self.state = None


class Lstm(LanguageModel):
    """`counts` holds how often each token occurs, so training starts from the right frequencies."""

    def __init__(self, counts: Tensor) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.randn(len(counts), WIDTH) * 0.1)  # input and output
        self.bias = nn.Parameter((counts + 0.1).log())
        self.lstm = nn.LSTM(WIDTH, WIDTH, batch_first=True)
        self.dropout = nn.Dropout(DROPOUT)

    def states(self, tokens: Tensor, memory: Memory | None = None) -> Tensor:
        memory = memory if isinstance(memory, _Memory) else _Memory()
        inputs = self.dropout(nn.functional.embedding(tokens, self.embedding))
        outputs, memory.state = self.lstm(inputs, memory.state)
        return torch.as_tensor(self.dropout(outputs))

    def logits(self, states: Tensor) -> Tensor:
        bias = self.bias.index_fill(0, torch.tensor([UNKNOWN], device=self.device), -torch.inf)
        return nn.functional.linear(states, self.embedding, bias)

    def is_scored(self, targets: Tensor) -> Tensor:
        return targets > UNKNOWN

    def new_memory(self) -> Memory:
        return _Memory()
