"""Low-rank adapters (LoRA; Hu et al., 2021) on frozen linear layers."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from tdd_core.models.frozen import freeze

RANK = 32


class FrozenLinear(nn.Module):
    """A linear layer beneath all adapters, through which no gradient needs to pass."""

    def __init__(self, weight: Tensor, bias: Tensor | None, examples: Tensor) -> None:
        super().__init__()
        self.ahead = freeze(weight, bias, examples)

    def forward(self, x: Tensor) -> Tensor:
        return self.rows(x.reshape(-1, x.shape[-1])).view(*x.shape[:-1], -1)

    def rows(self, x: Tensor) -> Tensor:
        return self.ahead(x)


class AdaptedLinear(FrozenLinear):
    """A frozen linear layer plus a trained correction `x @ down.T @ up`."""

    def __init__(
        self, weight: Tensor, bias: Tensor | None, examples: Tensor, rank: int = RANK
    ) -> None:
        super().__init__(weight, bias, examples)
        outputs, inputs = weight.shape
        self.back, self.source = freeze(weight.T), (weight, bias, examples)
        self.down = nn.Parameter(torch.randn(rank, inputs).to(weight) / inputs**0.5)
        self.up = nn.Parameter(weight.new_zeros(rank, outputs))

    def rows(self, x: Tensor) -> Tensor:
        y: Tensor = _Product.apply(x, self.down, self.up, self)  # type: ignore[no-untyped-call]
        return y

    @torch.no_grad()
    def merged(self) -> FrozenLinear:
        """The same in one product, which can learn no more. The factors stay, to be stored."""
        weight, bias, examples = self.source
        layer = FrozenLinear(weight.addmm(self.up.T, self.down), bias, examples)
        layer.down, layer.up = self.down, self.up
        return layer


class _Product(torch.autograd.Function):
    """Written out because autograd cannot see through an 8-bit product."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, down: Tensor, up: Tensor, layer: AdaptedLinear) -> Tensor:
        low = x @ down.T  # (rows, rank)
        ctx.save_for_backward(x, low, down, up)
        ctx.layer = layer
        return layer.ahead(x).addmm_(low, up)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor | None, Tensor, Tensor, None]:
        x, low, down, up = ctx.saved_tensors
        grad = grad.contiguous()
        grad_low = grad @ up.T
        grad_x = ctx.layer.back(grad).addmm_(grad_low, down) if ctx.needs_input_grad[0] else None
        return grad_x, grad_low.T @ x, low.T @ grad, None


def adapt(network: nn.Module, run: Callable[[], Tensor]) -> Tensor:
    """Freeze a network and put an adapter on each linear layer of its upper two thirds.

    Adapting the lowest third costs time and, on a few thousand posts, learns less.

    `run` passes typical text through the network once, which shows each layer what its inputs look
    like. Its result is returned.
    """
    network.requires_grad_(False)
    examples: dict[nn.Module, Tensor] = {}
    layers = {n: m for n, m in network.named_modules() if type(m) in (nn.Linear, Conv1D)}
    hooks = [
        layer.register_forward_pre_hook(lambda m, args: examples.update({m: args[0]}))
        for layer in layers.values()
    ]
    output = run()
    for hook in hooks:
        hook.remove()
    for depth, (name, layer) in enumerate(layers.items()):
        if layer in examples:
            weight, bias = layer.state_dict()["weight"], layer.state_dict().get("bias")
            weight = weight.T if isinstance(layer, Conv1D) else weight
            kind = FrozenLinear if depth < len(layers) // 3 else AdaptedLinear
            network.set_submodule(name, kind(weight, bias, typical(examples[layer])))
    return output


def merge(network: nn.Module) -> None:
    for name, layer in list(network.named_modules()):
        if isinstance(layer, AdaptedLinear):
            network.set_submodule(name, layer.merged())


def typical(states: Tensor) -> Tensor:
    """Rows of (..., positions, width) without the first position, whose values are extreme."""
    return (states[:, 1:] if states.dim() == 3 else states[1:]).flatten(0, -2)
