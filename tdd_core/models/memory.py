"""A transformer's keys and values while it writes, kept without a copy at every token."""

from functools import cached_property
from typing import Any

import torch
from torch import Tensor
from transformers.cache_utils import Cache, DynamicLayer

_LEAST_ROOM, _NEW_ROOM = 8, 36  # spare positions: that will do, and that a new block is made with


class _Buffer:
    """(posts, heads, positions, width) in one block, which later batches use again.

    Fresh memory costs a page fault for each page, and blocks of ever new sizes fragment the heap.
    Posts end as positions are added, so one block mostly serves from start to finish.
    """

    def __init__(self) -> None:
        self.block = self.view = torch.empty(0)

    def lay_out(self, past: Tensor, length: int) -> None:
        """Hold `past`, which must not lie in the block, with room for `length` positions."""
        posts, heads, used, width = past.shape
        column = posts * heads * width
        if len(self.block) < column * (length + _LEAST_ROOM):
            self.block = past.new_empty(column * (length + _NEW_ROOM))
        positions = min(len(self.block) // column, length + 2 * _NEW_ROOM)
        self.view = self.block[: column * positions].view(posts, heads, positions, width)
        self.view[:, :, :used] = past


class _Layer(DynamicLayer):
    """`keys` and `values` are views of `buffers`."""

    @cached_property
    def buffers(self) -> tuple[_Buffer, _Buffer]:
        return _Buffer(), _Buffer()

    def update(
        self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        start = self.get_seq_length()
        stop = start + key_states.shape[2]
        for buffer, new in zip(self.buffers, (key_states, value_states), strict=True):
            if not start:
                buffer.lay_out(new[:, :, :0], stop)
            elif stop > buffer.view.shape[2]:
                buffer.lay_out(buffer.view[:, :, :start].clone(), stop)
            buffer.view[:, :, start:stop] = new
        self.is_initialized = True
        return self._show(stop)

    def keep(self, rows: Tensor, moved: Tensor) -> None:
        length = self.get_seq_length()
        for buffer in self.buffers:
            if len(rows) > len(buffer.view):
                buffer.lay_out(buffer.view[rows, :, :length], length)
            else:
                buffer.view[moved, :, :length] = buffer.view[rows[moved], :, :length]
                buffer.view = buffer.view[: len(rows)]
        self._show(length)

    def _show(self, length: int) -> tuple[Tensor, Tensor]:
        self.keys, self.values = (buffer.view[:, :, :length] for buffer in self.buffers)
        return self.keys, self.values


class KeyValueMemory(Cache):
    def __init__(self) -> None:
        super().__init__(layer_class_to_replicate=_Layer)

    def keep(self, rows: Tensor) -> None:
        moved = (rows != torch.arange(len(rows), device=rows.device)).nonzero()[:, 0]
        for layer in self.layers:
            assert isinstance(layer, _Layer)
            layer.keep(rows, moved)

    def forget(self) -> None:
        for layer in self.layers:
            assert isinstance(layer, _Layer)
            layer.is_initialized = False
