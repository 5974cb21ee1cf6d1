"""What is done to a model's logits before a draw."""

from dataclasses import dataclass

import torch
from torch import Tensor

PAST = 2  # the latest tokens, on which a bias may depend


def number_runs(runs: Tensor, vocabulary: int) -> Tensor:
    """(rows, length) -> (rows,): the tokens as the digits of one number."""
    return (runs * vocabulary ** torch.arange(runs.shape[1], device=runs.device).flip(0)).sum(1)


@dataclass(frozen=True, eq=False)
class Tilt:
    """A temperature, and biases.

    Attributes:
        bias: for each token.
        runs: for pairs and then triples of tokens, their sorted numbers (see `number_runs`) and a
            further bias for the last token after the others.
        exact: score every token at every step, as copying a rare word from a prompt needs.
    """

    temperature: float = 1.0
    bias: Tensor | None = None
    runs: tuple[tuple[Tensor, Tensor], ...] = ()
    exact: bool = False

    def probabilities(self, logits: Tensor, last: Tensor, tokens: Tensor | None = None) -> Tensor:
        """The softmax of the logits of `tokens`, by default all. `last` is (rows, PAST).

        The logits are overwritten.
        """
        if self.temperature != 1:
            logits.div_(self.temperature)
        if self.bias is None:
            return logits.softmax(1)
        size, device = len(self.bias), logits.device
        tokens = torch.arange(size, device=device) if tokens is None else tokens
        logits.add_(self.bias[tokens])
        column_of = torch.full((size,), -1, device=device)
        column_of[tokens] = torch.arange(len(tokens), device=device)
        for past, (numbers, bias) in enumerate(self.runs, start=1):
            context = number_runs(last[:, -past:], size)
            first, end = torch.searchsorted(numbers, torch.stack([context, context + 1]) * size)
            rows = torch.repeat_interleave(end - first)  # one for each run that could end next
            places = torch.arange(len(rows), device=device) + (end - (end - first).cumsum(0))[rows]
            columns = column_of[numbers[places] % size]
            scored = columns >= 0
            logits[rows[scored], columns[scored]] += bias[places[scored]]
        return logits.softmax(1)
