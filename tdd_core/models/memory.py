"""A transformer's keys and values while it writes, kept without a copy at every token."""

from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import Cache, DynamicLayer

_HEADROOM = 20  # positions; posts end so fast that a longer buffer would mostly stay unused


class _Layer(DynamicLayer):
    """`keys` and `values`, of shape (posts, heads, positions, width), are views of `buffers`."""

    buffers: list[Tensor]

    def update(
        self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        if not self.is_initialized:
            self.buffers = [key_states[:, :, :0], value_states[:, :, :0]]
        start = self.get_seq_length()
        stop = start + key_states.shape[2]
        for index, new in enumerate((key_states, value_states)):
            if stop > self.buffers[index].shape[2]:
                larger = new.new_empty(*new.shape[:2], stop + _HEADROOM, new.shape[3])
                larger[:, :, :start] = self.buffers[index][:, :, :start]
                self.buffers[index] = larger
            self.buffers[index][:, :, start:stop] = new
        self.is_initialized = True
        return self._show(stop)

    def keep(self, rows: Tensor, moved: Tensor) -> None:
        length = self.get_seq_length()
        for index, buffer in enumerate(self.buffers):
            if len(rows) > len(buffer):
                self.buffers[index] = buffer[rows]
            else:
                buffer[moved, :, :length] = buffer[rows[moved], :, :length]
                self.buffers[index] = buffer[: len(rows)]
        self._show(length)

    def _show(self, length: int) -> tuple[Tensor, Tensor]:
        self.keys, self.values = (buffer[:, :, :length] for buffer in self.buffers)
        return self.keys, self.values


class KeyValueMemory(Cache):
    def __init__(self) -> None:
        super().__init__(layer_class_to_replicate=_Layer)

    def keep(self, rows: Tensor) -> None:
        moved = (rows != torch.arange(len(rows), device=rows.device)).nonzero()[:, 0]
        for layer in self.layers:
            assert isinstance(layer, _Layer)
            layer.keep(rows, moved)
