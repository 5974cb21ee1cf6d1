"""An encoder of the BERT family, in 8 bits where that is faster."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tdd_core.corpus.reading import read
from tdd_core.models.adapters import AdaptedLinear, FrozenLinear
from tdd_core.models.device import Done, side_by_side
from tdd_core.models.loading import load_encoder
from tdd_core.paths import ASSETS
from tdd_core.progress import Progress, Report
from tdd_core.text.clean import clean
from tdd_core.text.tokens import Ints

MAX_TOKENS = 256  # what all-MiniLM-L6-v2's own settings read
BATCH_TOKENS = 512
RANK = 8  # of the adapters; a few labels need fewer directions than a way of writing does
_CALIBRATION = (100, 20)  # rows and tokens


class Block(nn.Module):
    """One layer. The first input that it meets sets its 8-bit scales."""

    def __init__(self, layer: nn.Module, heads: int, adaptable: bool) -> None:
        super().__init__()
        linears = _within(layer, nn.Linear)  # query, key, value, output, up, down
        self.sources: list[tuple[Tensor, ...]] = [
            (torch.cat([m.weight for m in group]), torch.cat([m.bias for m in group]))
            for group in (linears[:3], *([m] for m in linears[3:]))
        ]
        self.norms, self.linears = nn.ModuleList(_within(layer, nn.LayerNorm)), nn.ModuleList()
        self.heads, self.adaptable = heads, adaptable

    def forward(self, x: Tensor, padding: Tensor | None = None) -> Tensor:
        """`x` is (posts, length, width). `padding` is (posts, length), true after a post's end."""
        three = self._linear(0, x).unflatten(2, (3, self.heads, -1))
        query, key, value = three.permute(2, 0, 3, 1, 4).contiguous()
        # On posts this short, two plain products beat the fused kernel.
        scores = (query @ key.mT).mul_(query.shape[-1] ** -0.5)
        if padding is not None:
            scores.masked_fill_(padding[:, None, None], -torch.inf)
        mixed = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        x = self.norms[0](x + self._linear(1, mixed))
        wide = nn.functional.gelu(self._linear(2, x))
        return torch.as_tensor(self.norms[1](x + self._linear(3, wide)))

    def adapted(self) -> "Block":
        """A copy with fresh adapters."""
        twin = copy(self)
        twin._modules = dict(self._modules)
        twin.linears = nn.ModuleList(AdaptedLinear(w, b, x, RANK) for w, b, x in self.sources)
        return twin

    def _linear(self, number: int, x: Tensor) -> Tensor:
        if number == len(self.linears):
            weight, bias = self.sources[number]
            source = (weight, bias, x.flatten(0, 1))
            self.linears.append(FrozenLinear(*source))
            self.sources[number] = source if self.adaptable else ()
        return torch.as_tensor(self.linears[number](x))


class Encoder:
    """Every token is scaled on its own, so a post's states never depend on the posts beside it.

    Attributes:
        head, labels: of a `classifier`: its last layers, and the name of each output.
        revision: the commit of a model from the Hub.
    """

    def __init__(
        self,
        name: str,
        revision: str | None = None,
        *,
        classifier: bool = False,
        adaptable: int = 0,
    ) -> None:
        model, self.tokeniser, self.revision = load_encoder(name, revision, classifier)
        config, body = model.config, model.requires_grad_(False).base_model
        self.tokeniser.no_padding()
        self.tokeniser.enable_truncation(min(MAX_TOKENS, config.max_position_embeddings - 2))
        self.tokeniser.encode_special_tokens = True  # "[SEP]" in a post is only text
        self.device, self.width = model.device, config.hidden_size
        self.embeddings = body.get_submodule("embeddings")
        [layers] = _within(body, nn.ModuleList)
        self.blocks = [
            Block(layer, config.num_attention_heads, depth >= len(layers) - adaptable)
            for depth, layer in enumerate(layers)
        ]
        if classifier:
            pool, output = _within(model, nn.Linear)[-2:]
            bend = nn.ReLU() if config.model_type == "distilbert" else nn.Tanh()
            self.head = nn.Sequential(pool, bend, output)
            self.labels = [name for _, name in sorted((config.id2label or {}).items())]
        rows, length = _CALIBRATION
        cut = [ids[: length - 1] + ids[-1:] for ids in self._ids(_examples()) if len(ids) >= length]
        with torch.no_grad():
            self._states(cut[:: max(1, len(cut) // rows)], len(layers))

    def rows(
        self,
        texts: Sequence[str],
        finish: Callable[[Tensor], Tensor],
        progress: Report,
        stage: str,
        depth: int | None = None,
    ) -> NDArray[np.float32]:
        """A row for each post: what `finish` makes of the states after `depth` layers."""
        found = np.empty((0, 0), np.float32)
        for rows, part in self.batches(texts, finish, progress, stage, depth):
            if not len(found):
                found = np.empty((len(texts), part.shape[1]), np.float32)
            found[rows] = part.cpu().numpy()
        return found

    def batches(
        self,
        texts: Sequence[str],
        finish: Callable[[Tensor], Done],
        progress: Report,
        stage: str,
        depth: int | None,
    ) -> Iterator[tuple[Ints, Done]]:
        """Posts of exactly one length go together, so nothing is padded."""
        sequences = self._ids(texts)
        lengths = np.array([len(ids) for ids in sequences])
        groups = [
            rows
            for length in np.unique(lengths)
            for alike in [np.flatnonzero(lengths == length)]
            for rows in np.array_split(alike, -(-len(alike) * length // BATCH_TOKENS))
        ]

        @torch.no_grad()
        def work(rows: Ints) -> Done:
            return finish(self._states([sequences[row] for row in rows], depth))

        for number, part in enumerate(side_by_side(work, groups)):
            yield groups[number], part
            progress(Progress(stage, (number + 1) / len(groups)))

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        """Of the posts without their links and handles."""
        return [encoding.ids for encoding in self.tokeniser.encode_batch_fast(clean(texts))]

    def _states(self, sequences: list[list[int]], depth: int | None) -> Tensor:
        x: Tensor = self.embeddings(torch.tensor(sequences, device=self.device))
        for block in self.blocks[:depth]:
            x = block(x)
        return x


def sentence_vectors(states: Tensor) -> Tensor:
    """The mean over a post's tokens, scaled to length 1, as in Sentence-BERT."""
    return nn.functional.normalize(states.mean(1))


def _within(module: nn.Module, kind: type[nn.Module]) -> list[Any]:
    return [part for part in module.modules() if isinstance(part, kind)]


@cache
def _examples() -> list[str]:
    """Scales are set on the built-in sample, so that no result depends on a user's other posts."""
    return read(ASSETS / "sample.csv").texts
