"""Products with a matrix that never changes: in 8 bits where that is faster."""

import torch
from torch import Tensor

from tdd_core.models.device import has_fast_int8, int8_weight_limit

_TINY = 1e-12
_ROWS = 8  # oneDNN builds and keeps a kernel for each number of rows, so that is rounded up


class FloatMatrix:
    """`x @ weight.T + bias`, as it is."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        self.weight, self.bias = weight, bias

    def __call__(self, x: Tensor) -> Tensor:
        return torch.nn.functional.linear(x, self.weight, self.bias)


class Int8Matrix:
    """`x @ weight.T + bias` on oneDNN's 8-bit kernel, with a scale for each row of both.

    A few of GPT-2's input channels are a hundred times larger than the rest, and would leave the
    rest no bits. Given `examples` of the input, each channel is centred and its spread is shared
    with the weight, as in SmoothQuant (Xiao et al., 2023).
    """

    def __init__(self, weight: Tensor, bias: Tensor | None, examples: Tensor | None) -> None:
        self.bias = bias
        self.smoothing: tuple[Tensor, Tensor] | None = None
        if examples is not None:
            centre = examples.mean(0)
            spread = examples.std(0)
            spread = spread.clamp_min(0.1 * spread.mean() + _TINY)
            factor = (weight.square().mean(0).sqrt().clamp_min(_TINY) / spread).sqrt()
            self.smoothing = (-centre * factor, factor)
            self.bias = weight @ centre + (0 if bias is None else bias)
            weight = weight / factor
        self.scale = weight.abs().amax(1).clamp_min(_TINY) / int8_weight_limit()
        whole = (weight / self.scale[:, None]).round_().to(torch.int8).contiguous()
        self.packed = torch.ops.onednn.qlinear_prepack(whole, None)
        # Inputs are shifted by 128 to be unsigned. Taking that off here beats oneDNN's zero point.
        self.shift = -128 * self.scale * whole.sum(1)
        self.zero = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, x: Tensor) -> Tensor:
        # Fresh memory costs more than the arithmetic here, so there is one copy and no more.
        x = torch.addcmul(self.smoothing[0], x, self.smoothing[1]) if self.smoothing else x.clone()
        largest = torch.maximum(x.amax(1, keepdim=True), -x.amin(1, keepdim=True))  # (rows, 1)
        step = largest.div_(127).clamp_min_(_TINY)
        signed = x.new_empty(len(x) + -len(x) % _ROWS, x.shape[1], dtype=torch.int8)
        signed[: len(x)] = x.mul_(step.reciprocal()).round_()  # five times as fast as to uint8
        whole = signed.view(torch.uint8).bitwise_xor_(128)  # which adds the 128
        y: Tensor = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 0, self.packed, self.scale, self.zero, self.shift, 1.0, 0,
            torch.float32, "none", [], "",
        )[: len(x)]  # fmt: skip
        return y.mul_(step) if self.bias is None else torch.addcmul(self.bias, y, step, out=y)


Matrix = FloatMatrix | Int8Matrix


def freeze(weight: Tensor, bias: Tensor | None = None, examples: Tensor | None = None) -> Matrix:
    """The fastest form of a weight of shape (outputs, inputs) on its device."""
    if has_fast_int8(weight.device):
        return Int8Matrix(weight, bias, examples)
    return FloatMatrix(weight, bias)
