"""Plain sampling: each token is drawn from the model's whole distribution, with no top-k."""

from collections.abc import Callable, Sequence
from math import ceil

import torch
from torch import Tensor

from tdd_core.models.language import LanguageModel

_BLOCK = 256
_ROWS = 160  # keeps GPT-2's logits under 32 MB, above which the C allocator stops reusing memory


@torch.inference_mode()
def sample(
    model: LanguageModel,
    prompt: Sequence[int],
    end: int,
    *,
    count: int,
    max_tokens: int,
    temperature: float,
    rng: torch.Generator,
    on_step: Callable[[int], None],
) -> list[list[int]]:
    """Continue `prompt` `count` times, by one token at least. `on_step` hears the tokens drawn."""

    def logits(states: Tensor) -> Tensor:
        plain = model.logits(states)
        return plain if temperature == 1 else plain.div_(temperature)

    model.eval()
    written = torch.full((count, max_tokens), end)
    writing = torch.arange(count)
    memory = model.new_memory()
    states = model.states(torch.tensor([prompt], device=model.device), memory)[:, -1]
    memory.keep(torch.zeros(count, dtype=torch.long, device=model.device))
    for position in range(max_tokens):
        uniforms = torch.rand(len(writing), 2, generator=rng).to(model.device)
        if position:
            parts = ceil(len(states) / _ROWS)
            pairs = zip(states.tensor_split(parts), uniforms.tensor_split(parts), strict=True)
            tokens = torch.cat([draw(logits(rows).softmax(1), numbers) for rows, numbers in pairs])
        else:  # every post has the same past so far
            first = logits(states)
            first[:, end] = -torch.inf
            tokens = draw(first.softmax(1).expand(count, -1), uniforms)
        written[writing, position] = tokens.cpu()
        on_step(len(writing))
        rows = _survivors(tokens != end)
        if not len(rows) or position == max_tokens - 1:
            break
        writing = writing[rows.cpu()]
        memory.keep(rows)
        states = model.states(tokens[rows, None], memory)[:, 0]
    return [[token for token in row if token != end] for row in written.tolist()]


def draw(probabilities: Tensor, uniforms: Tensor) -> Tensor:
    """A column for each row, by the inverse of the cumulative distribution.

    A running sum over 50,000 tokens is slow, so the first uniform picks a block of tokens and the
    second a token within it.
    """
    width = probabilities.shape[1]
    whole, rest = probabilities.tensor_split([width - width % _BLOCK], dim=1)
    sums = whole.unflatten(1, (width // _BLOCK, _BLOCK)).sum(2)
    blocks = _invert(torch.cat([sums, rest.sum(1, keepdim=True)], 1), uniforms[:, :1])
    columns = blocks * _BLOCK + torch.arange(_BLOCK, device=blocks.device)  # (rows, _BLOCK)
    within = probabilities.gather(1, columns.clamp_max(width - 1)) * (columns < width)
    return columns.gather(1, _invert(within, uniforms[:, 1:]))[:, 0]


def _invert(weights: Tensor, uniforms: Tensor) -> Tensor:
    running = weights.cumsum(1)
    # 1 - u lies in (0, 1], so neither end can land on a column of weight 0.
    return torch.searchsorted(running, (1 - uniforms) * running[:, -1:])


def _survivors(alive: Tensor) -> Tensor:
    """The rows that go on, ordered so that as few as possible change their place."""
    rows = torch.arange(int(alive.sum()), device=alive.device)
    rows[~alive[: len(rows)]] = alive[len(rows) :].nonzero()[:, 0] + len(rows)
    return rows
