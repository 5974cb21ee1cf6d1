"""A pretrained causal language model, made cheap to fine-tune on a CPU."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from tdd_core.errors import InputError
from tdd_core.models.adapters import adapt, merge, typical
from tdd_core.models.draw import Shortlist
from tdd_core.models.frozen import freeze
from tdd_core.models.language import LanguageModel, Memory, token_counts
from tdd_core.models.memory import KeyValueMemory
from tdd_core.models.tilt import Tilt

CALIBRATION = (12, 64)  # rows and tokens of training text that set the 8-bit scales
SCORED_TOKENS = 2500  # the most tokens, beyond its own, that a training batch is scored against
BIAS_SHARE = 0.8  # of the gap in log frequency; the adapters close the rest, in context
BIAS_PRIOR = 2.0  # added to both counts, so that one sighting moves a token little


class Pretrained(LanguageModel):
    """Frozen weights, trained adapters, and a fixed bias towards the corpus's own tokens.

    `sequences` are the training posts, each from its start token on.
    """

    def __init__(
        self, source: PreTrainedModel, sequences: Sequence[Sequence[int]], *, biased: bool = True
    ) -> None:
        super().__init__()
        text = islice(cycle(chain.from_iterable(sequences)), CALIBRATION[0] * CALIBRATION[1])
        tokens = torch.tensor(list(text), device=source.device).view(CALIBRATION)
        tokens[:, 0] = sequences[0][0]
        self.body = source.base_model
        with torch.no_grad():
            weight = _output_weight(source, tokens[:1, :8])
            examples = typical(adapt(self.body, lambda: self.states(tokens)))
            # The softmax ignores what all tokens share, so that need not take up any bits.
            self.weight = weight - weight.mean(0)
            self.head = freeze(self.weight, None, examples)
            counts = token_counts(sequences, len(weight)).to(weight)
            expected = self.head(examples).softmax(1).mean(0) * counts.sum()
        gap = ((counts + BIAS_PRIOR) / (expected + BIAS_PRIOR)).log()
        self.register_buffer("bias", BIAS_SHARE * gap * biased)
        likely = (
            counts * biased + expected / 2 + 0.02
        ) ** 0.75  # flattened, so rare tokens get a turn
        self.chances = (likely / likely.sum() * SCORED_TOKENS).clamp_max(1)
        self.shortlist = Shortlist(self.head, self.weight, self.bias, counts, likely, examples)

    def train(self, mode: bool = True) -> "Pretrained":
        self.training = mode  # the body stays without dropout, which costs more than it gives
        return self

    def states(self, tokens: Tensor, memory: Memory | None = None) -> Tensor:
        output = self.body(input_ids=tokens, cache=memory, use_cache=memory is not None)
        return torch.as_tensor(output.last_hidden_state)

    def logits(self, states: Tensor) -> Tensor:
        return self.head(states).add_(self.bias)

    def settle(self) -> None:
        merge(self.body)

    def draw(self, states: Tensor, last: Tensor, tilt: Tilt, uniforms: Tensor) -> Tensor:
        if tilt.exact:
            return super().draw(states, last, tilt, uniforms)
        return self.shortlist.draw(states, last, tilt, uniforms)

    def summed_loss(self, states: Tensor, targets: Tensor) -> Tensor:
        """In training, a sampled softmax: each token joins by its chance, weighted by 1 / chance.

        The sum over the vocabulary is then right on average, at a twentieth of the cost.
        """
        if not self.training:
            return super().summed_loss(states, targets)
        chances = self.chances.index_fill(0, targets, 1)
        ids = (torch.rand_like(chances) < chances).nonzero()[:, 0]
        logits = nn.functional.linear(states, self.weight[ids], self.bias[ids] - chances[ids].log())
        return nn.functional.cross_entropy(
            logits, torch.searchsorted(ids, targets), reduction="sum"
        )

    def new_memory(self) -> Memory:
        return KeyValueMemory()

    def learnt(self) -> dict[str, Tensor]:
        return {**super().learnt(), "bias": self.bias}


def _output_weight(source: PreTrainedModel, tokens: Tensor) -> Tensor:
    """The last layer's weight, after a check that the model has the shape that this class needs."""
    weight: Tensor = source.get_output_embeddings().weight.detach()
    try:
        memory = KeyValueMemory()
        source.base_model(input_ids=tokens[:, :-1], cache=memory, use_cache=True)
        last = source.base_model(input_ids=tokens[:, -1:], cache=memory, use_cache=True)
        ours = (last.last_hidden_state[:, -1] @ weight.T).log_softmax(1)
        fits = torch.allclose(ours, source(tokens).logits[:, -1].log_softmax(1), atol=0.05)
    except (AttributeError, TypeError, ValueError, RuntimeError):
        fits = False
    if not fits:
        raise InputError(
            "This model is built in a way that TDD Studio cannot fine-tune. Choose a plain "
            "transformer, such as GPT-2, Pythia, Llama or Qwen."
        )
    return weight
