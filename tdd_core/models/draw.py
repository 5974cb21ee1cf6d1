"""Drawing one token for each row of states."""

from math import ceil

import torch
from torch import Tensor

from tdd_core.models.frozen import Matrix, freeze
from tdd_core.models.tilt import Tilt

UNIFORMS = 3  # the random numbers that one draw may use
LISTED = 7168
PROBES = 1024
MARGIN, FLOOR = 2.0, 0.02  # of the bound on the unlisted tokens' probability

_BLOCK = 256
_ROWS = 160  # keeps GPT-2's logits under 32 MB, above which the C allocator stops reusing memory


class Shortlist:
    """Draws from a large vocabulary, while scoring all of it for a quarter of the rows only.

    A draw falls outside the likeliest tokens when a uniform number u is below t, the probability
    of all the rest. Probes from the rest give a generous bound on t, and where u exceeds that
    bound, the rest need no scores. Every token can be drawn, and the draw is exact wherever the
    bound holds. docs/benchmarks.md has the size of the error where it does not.
    """

    def __init__(
        self,
        head: Matrix,
        weight: Tensor,
        bias: Tensor,
        counts: Tensor,
        likely: Tensor,
        examples: Tensor,
    ) -> None:
        order = likely.argsort(descending=True, stable=True)
        self.tokens, rest = order[:LISTED], order[LISTED:]
        self.stride = max(1, len(rest) // PROBES)
        self.scored = scored = torch.cat([self.tokens, rest[:: self.stride]])
        self.head, self.bias, self.unseen = head, bias, counts == 0
        self.short_head = freeze(weight[scored], bias[scored], examples)

    def odds(self, states: Tensor, last: Tensor, tilt: Tilt) -> tuple[Tensor, Tensor]:
        """Weights of the listed tokens, and the bound on the probability of the rest."""
        weights = tilt.probabilities(self.short_head(states), last, self.scored)
        listed, probes = weights.tensor_split([len(self.tokens)], dim=1)
        rest = probes.sum(1) * self.stride * MARGIN
        bound = FLOOR + rest / (rest + listed.sum(1))
        # After a token new to the corpus often comes one certain rare token, which probes miss.
        return listed, bound.masked_fill_(self.unseen[last[:, -1]], 1)

    def rest(self, states: Tensor, last: Tensor, tilt: Tilt) -> Tensor:
        """The probability of every token, with 0 for the listed ones."""
        return tilt.probabilities(self.head(states).add_(self.bias), last).index_fill_(
            1, self.tokens, 0
        )

    def draw(self, states: Tensor, last: Tensor, tilt: Tilt, uniforms: Tensor) -> Tensor:
        listed, bound = self.odds(states, last, tilt)
        tokens = self.tokens[draw(listed, uniforms)]
        doubtful = (uniforms[:, 2] < bound).nonzero()[:, 0]
        for rows in doubtful.tensor_split(ceil(len(doubtful) / _ROWS)) if len(doubtful) else ():
            rest = self.rest(states[rows], last[rows], tilt)
            outside = uniforms[rows, 2] < rest.sum(1)
            tokens[rows] = torch.where(outside, draw(rest, uniforms[rows]), tokens[rows])
        return tokens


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
    return columns.gather(1, _invert(within, uniforms[:, 1:2]))[:, 0]


def _invert(weights: Tensor, uniforms: Tensor) -> Tensor:
    running = weights.cumsum(1)
    # 1 - u lies in (0, 1], so neither end can land on a column of weight 0.
    return torch.searchsorted(running, (1 - uniforms) * running[:, -1:])
