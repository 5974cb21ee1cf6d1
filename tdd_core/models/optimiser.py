"""The optimiser for adapters."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

FULL_RATE_STEPS = 130  # a longer run takes smaller steps, or the adapters drift too far


def for_adapters(model: nn.Module, rate: float, steps: int) -> "Orthogonal":
    factors = (parameter for parameter in model.parameters() if parameter.requires_grad)
    return Orthogonal(factors, rate * min(1, FULL_RATE_STEPS / steps))


class Orthogonal(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal, as in Muon (Jordan et al., 2024), for adapters.

    All directions of an adapter then learn at the same pace, which takes fewer posts than Adam
    does. The factors have few rows, so the exact answer is cheap: (U U')^(-1/2) U.
    """

    MOMENTUM = 0.8

    def __init__(self, factors: Iterable[Tensor], lr: float) -> None:
        super().__init__(factors, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        factors, updates = [f for f in group["params"] if f.grad is not None], []
        for factor in factors:
            average = self.state[factor].setdefault("average", torch.zeros_like(factor))
            average.lerp_(factor.grad, 1 - self.MOMENTUM)
            updates.append(factor.grad.lerp(average, self.MOMENTUM))
        values, vectors = torch.linalg.eigh(torch.stack([u @ u.T for u in updates]).cpu())
        floored = values.clamp_min(0) + 1e-5 * values[:, -1:] + 1e-30  # do not blow up mere noise
        roots = (vectors * floored.rsqrt()[:, None]) @ vectors.mT
        for factor, update, root in zip(factors, updates, roots.to(updates[0]), strict=True):
            factor.addmm_(root, update, alpha=-group["lr"] * factor.shape[1] ** 0.5)
