"""Biases, tuned as a model writes, until it uses tokens and their runs as often as the posts do."""

from collections.abc import Sequence

import torch
from torch import Tensor

from tdd_core.models.language import token_counts
from tdd_core.models.tilt import PAST, Tilt, number_runs

RARE = 4  # tokens used up to this often are also tuned together, by how often
RUN_USES = 3  # from which a pair or triple of tokens has a bias of its own
DISCOUNT = 0.75  # uses; a run turns up that much less in fresh posts than where it was found
PRIOR = 2.0  # uses added to both sides, so that chance moves a rare token little
STEP = 0.8  # of the gap in log frequency, at first

Sequences = Sequence[Sequence[int]]


class Calibration:
    """`sequences` are the training posts, each from its start token on."""

    def __init__(self, sequences: Sequences, vocabulary: int) -> None:
        counts = token_counts(sequences, vocabulary)
        self.kinds = counts.long().clamp_max(RARE + 1)
        # Good and Turing: in fresh posts, the tokens seen r times take the share that those seen
        # r + 1 times have here. That is what leaves room for words that the posts lack.
        uses = counts.long().clamp_max(RARE + 2).bincount(counts, minlength=RARE + 3)
        self.kind_shares = uses[1:] / uses[1:].sum()
        sizes = self.kinds.bincount(minlength=RARE + 2).clamp_min(1)
        rare = (self.kind_shares / sizes)[self.kinds]
        self.shares = torch.where(self.kinds <= RARE, rare, counts / counts.sum()).float()
        self.bias, self.rounds = torch.zeros(vocabulary), 0

        # For pairs and then triples: their sorted numbers, their shares and their biases.
        self.runs: list[tuple[Tensor, Tensor, Tensor]] = []
        for found in self._runs(sequences):
            numbers, uses = found.unique(return_counts=True)
            shares = (uses[uses >= RUN_USES] - DISCOUNT) / counts.sum()
            self.runs.append((numbers[uses >= RUN_USES], shares, torch.zeros_like(shares)))

    def tilt(self, device: torch.device) -> Tilt:
        runs = tuple((numbers.to(device), bias.to(device)) for numbers, _, bias in self.runs)
        return Tilt(1.0, self.bias.to(device), runs)

    def learn(self, written: Sequences) -> None:
        """From posts that were written under the present biases. Later steps are smaller.

        Each gap is what the coarser ones before it leave open.
        """
        self.rounds += 1
        size, step = len(self.bias), STEP / self.rounds**0.5
        counts = token_counts(written, size)
        of_kinds = self.kinds.bincount(counts, minlength=RARE + 2)
        gap = _gap(self.kind_shares * counts.sum(), of_kinds)[self.kinds].float()
        gap += _gap(self.shares * counts.sum(), counts * gap.exp()) * (self.kinds > 0)
        self.bias += step * gap

        shorter, closed = torch.arange(size), gap
        for past, (found, (numbers, shares, bias)) in enumerate(
            zip(self._runs(written), self.runs, strict=True), start=1
        ):
            places = torch.searchsorted(numbers, found[torch.isin(found, numbers)])
            # A run's end occurs at least as often as the run does, so it is listed too.
            end = closed[torch.searchsorted(shorter, numbers % size**past)]
            uses = places.bincount(minlength=len(numbers)) * end.exp()
            gap = _gap(shares * counts.sum(), uses)
            bias += step * gap
            shorter, closed = numbers, end + gap

    def _runs(self, sequences: Sequences) -> list[Tensor]:
        """The numbers of all pairs, and of all triples. Before a post, its start token repeats."""
        windows = torch.cat(
            [torch.tensor([s[0]] * (PAST - 1) + [*s]).unfold(0, PAST + 1, 1) for s in sequences]
        )
        return [number_runs(windows[:, -n:], len(self.bias)) for n in range(2, PAST + 2)]


def _gap(wanted: Tensor, found: Tensor) -> Tensor:
    return ((wanted + PRIOR) / (found + PRIOR)).log()
