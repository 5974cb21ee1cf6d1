"""Attention for one new token a post, which is most of what sampling asks for."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

NAME = "one_token"


def attend(
    module: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **more: Any
) -> tuple[Tensor, None]:
    """On a CPU the fused kernel spends more on starting each head than on its few positions."""
    posts, heads, length, width = value.shape
    room = value.stride(1) // width  # the positions that the memory has laid out for each head
    is_plain = (
        query.shape == (posts, heads, 1, width)
        and value.stride() == (heads * room * width, room * width, width, 1)
        and all(extra is None for extra in (mask, more.get("position_bias"), more.get("softcap")))
    )
    if not (is_plain and value.is_cpu) or torch.is_grad_enabled():
        return sdpa_attention_forward(module, query, key, value, mask, **more)
    weights = (query @ key.mT).view(-1, length).mul_(more.get("scaling") or width**-0.5).softmax(1)
    rows = torch.arange(posts * heads)[:, None] * room + torch.arange(length)
    table = value.as_strided(((posts * heads - 1) * room + length, width), (width, 1))
    mixed = nn.functional.embedding_bag(rows, table, mode="sum", per_sample_weights=weights)
    return mixed.view(posts, 1, heads, width), None


AttentionInterface.register(NAME, attend)
AttentionMaskInterface.register(NAME, sdpa_mask)
