"""The one training loop. It knows no model."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn

from tdd_core.errors import InputError
from tdd_core.progress import Check, Progress, Report

Batch = TypeVar("Batch")

WARM_UP = 4  # steps
PLATEAU = 0.25  # the share of the steps before the learning rate starts its fall to 0
PATIENCE = 2  # checks without a new best, before training stops
AVERAGING = 0.2  # the weight of each step in the running average of the parameters


def fit(
    model: nn.Module,
    loss: Callable[[Batch], tuple[Tensor, int]],
    optimiser: torch.optim.Optimizer,
    batches: Sequence[Batch],
    validation: Sequence[Batch],
    *,
    epochs: float,
    checks: int,
    progress: Report,
) -> tuple[Check, ...]:
    """Take a step for each batch, and leave the model as it was at its best validation loss.

    `loss` gives a batch's summed loss and the number of its terms. `batches` make up `epochs`
    passes in all. What is checked and kept is a running average of the parameters, which evens out
    the pull of the last few batches.
    """
    steps = len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / WARM_UP, 1, (1 - step / steps) / (1 - PLATEAU))
    )
    live = [parameter for group in optimiser.param_groups for parameter in group["params"]]
    average = best = _copy(live)
    curve: list[Check] = []
    since_best = 0
    total, terms = 0.0, 0
    for step, batch in enumerate(batches, start=1):
        model.train()
        summed, count = loss(batch)
        summed.backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        average = [
            a.lerp(p.detach(), max(AVERAGING, 1 / step)) for a, p in zip(average, live, strict=True)
        ]
        total, terms = total + summed.item(), terms + count

        if step * checks // steps > (step - 1) * checks // steps:
            current = _copy(live)
            _assign(live, average)
            curve.append(
                Check(
                    epochs * step / steps, total / max(terms, 1), mean_loss(model, loss, validation)
                )
            )
            _assign(live, current)
            total, terms = 0.0, 0
            losses = [check.validation_loss for check in curve]
            since_best = len(losses) - 1 - losses.index(min(losses))
            best = best if since_best else average
        progress(Progress("Training", step / steps, tuple(curve)))
        if since_best >= PATIENCE:
            break
    _assign(live, best)
    model.eval()
    return tuple(curve)


@torch.no_grad()
def mean_loss(
    model: nn.Module, loss: Callable[[Batch], tuple[Tensor, int]], batches: Sequence[Batch]
) -> float:
    model.eval()
    sums, counts = zip(*map(loss, batches), strict=True)
    mean = torch.stack(sums).sum() / max(sum(counts), 1)
    if not mean.isfinite():
        raise InputError("Training broke down: the loss is no longer a number. Try another model.")
    return mean.item()


def _copy(parameters: Sequence[Tensor]) -> list[Tensor]:
    return [parameter.detach().clone() for parameter in parameters]


@torch.no_grad()
def _assign(parameters: Sequence[Tensor], values: Sequence[Tensor]) -> None:
    for parameter, value in zip(parameters, values, strict=True):
        parameter.copy_(value)
