"""Sampling: each token is drawn from the model's whole distribution, with no top-k."""

from collections.abc import Sequence

import torch
from torch import Tensor

from tdd_core.models.draw import UNIFORMS, draw
from tdd_core.models.language import LanguageModel, Memory
from tdd_core.models.tilt import PAST, Tilt


@torch.inference_mode()
def sample(
    model: LanguageModel,
    prompt: Sequence[int],
    end: int,
    *,
    count: int,
    max_tokens: int,
    tilt: Tilt,
    memory: Memory,
    rng: torch.Generator,
) -> list[list[int]]:
    """Continue `prompt` `count` times, by one token at least."""
    model.eval()
    written = torch.full((count, max_tokens), end)
    writing = torch.arange(count)
    memory.forget()
    states = model.states(torch.tensor([prompt], device=model.device), memory)[:, -1]
    memory.keep(torch.zeros(count, dtype=torch.long, device=model.device))
    last = torch.tensor([([end] * PAST + [*prompt])[-PAST:]], device=model.device).expand(count, -1)
    for position in range(max_tokens):
        uniforms = torch.rand(len(writing), UNIFORMS, generator=rng).to(model.device)
        if position:
            tokens = model.draw(states, last, tilt, uniforms)
        else:  # every post has the same past so far
            first = model.logits(states)
            first[:, end] = -torch.inf
            tokens = draw(tilt.probabilities(first, last[:1]).expand(count, -1), uniforms)
        written[writing, position] = tokens.cpu()
        rows = _survivors(tokens != end)
        if not len(rows) or position == max_tokens - 1:
            break
        writing = writing[rows.cpu()]
        memory.keep(rows)
        last = torch.cat([last[:, 1:], tokens[:, None]], 1)[rows]
        states = model.states(last[:, -1:], memory)[:, 0]
    return [[token for token in row if token != end] for row in written.tolist()]


def _survivors(alive: Tensor) -> Tensor:
    """The rows that go on, ordered so that as few as possible change their place."""
    rows = torch.arange(int(alive.sum()), device=alive.device)
    rows[~alive[: len(rows)]] = alive[len(rows) :].nonzero()[:, 0] + len(rows)
    return rows
