"""A sentence encoder of the BERT family, in 8 bits where that is faster."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError, HFValidationError
from numpy.typing import NDArray
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from tdd_core.errors import InputError, MissingModel
from tdd_core.models.device import best_device, side_by_side
from tdd_core.models.frozen import Matrix, freeze
from tdd_core.progress import Progress, Report

MAX_TOKENS = 256  # what all-MiniLM-L6-v2's own settings read
BATCH_TOKENS = 512
_CALIBRATION = (100, 20)  # rows and tokens


class Encoder:
    """The mean of the last layer's states, scaled to length 1, as in Sentence-BERT.

    `examples` are typical posts, which set the 8-bit scales. Every token is scaled on its own, so
    a post's vector never depends on the posts beside it.
    """

    def __init__(self, name: str, examples: Sequence[str]) -> None:
        self.config = json.loads(Path(_file(name, "config.json")).read_text("utf-8"))
        if self.config["model_type"] != "bert":
            raise InputError(f"The sentence model {name!r} is not of the BERT kind. Name another.")
        self.tokeniser = Tokenizer.from_file(_file(name, "tokenizer.json"))
        self.tokeniser.no_padding()
        self.tokeniser.enable_truncation(MAX_TOKENS)
        self.tokeniser.encode_special_tokens = True  # "[SEP]" in a post is only text
        self.device = best_device()
        self.weights = load_file(_file(name, "model.safetensors"), str(self.device))
        self.matrices: dict[tuple[str, ...], Matrix] = {}
        rows, length = _CALIBRATION
        cut = [ids[: length - 1] + ids[-1:] for ids in self._ids(examples) if len(ids) >= length]
        self._vectors(cut[:: max(1, len(cut) // rows)])

    def encode(self, texts: Sequence[str], progress: Report) -> NDArray[np.float32]:
        """(posts, width). Posts of exactly one length go together, so nothing is padded."""
        sequences = self._ids(texts)
        lengths = np.array([len(ids) for ids in sequences])
        vectors = np.empty((len(texts), self.config["hidden_size"]), np.float32)
        batches = [
            rows
            for length in np.unique(lengths)
            for alike in [np.flatnonzero(lengths == length)]
            for rows in np.array_split(alike, -(-len(alike) * length // BATCH_TOKENS))
        ]
        found = side_by_side(self._vectors, [[sequences[row] for row in rows] for rows in batches])
        for number, (part, rows) in enumerate(zip(found, batches, strict=True), start=1):
            vectors[rows] = part.cpu().numpy()
            progress(Progress("Reading the posts' meaning", number / len(batches)))
        return vectors

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokeniser.encode_batch_fast(list(texts))]

    @torch.inference_mode()
    def _vectors(self, sequences: list[list[int]]) -> Tensor:
        ids = torch.tensor(sequences, device=self.device)
        (posts, length), heads = ids.shape, self.config["num_attention_heads"]
        x = self.weights["embeddings.word_embeddings.weight"][ids]
        x += self.weights["embeddings.position_embeddings.weight"][:length]
        x += self.weights["embeddings.token_type_embeddings.weight"][0]
        x = self._norm(x.flatten(0, 1), "embeddings")  # (posts * length, width)
        for number in range(self.config["num_hidden_layers"]):
            at = f"encoder.layer.{number}."
            roles = (f"{at}attention.self.{role}" for role in ("query", "key", "value"))
            three = self._linear(x, *roles).view(posts, length, 3, heads, -1)
            query, key, value = three.permute(2, 0, 3, 1, 4).contiguous()
            # On posts this short, two plain products beat the fused kernel.
            attention = (query @ key.mT).mul_(query.shape[-1] ** -0.5).softmax(-1)
            mixed = (attention @ value).transpose(1, 2).reshape(x.shape)
            x += self._linear(mixed, f"{at}attention.output.dense")
            x = self._norm(x, f"{at}attention.output")
            wide = torch.ops.aten.gelu_(self._linear(x, f"{at}intermediate.dense"))
            x = self._norm(x.add_(self._linear(wide, f"{at}output.dense")), f"{at}output")
        return functional.normalize(x.view(posts, length, -1).mean(1))

    def _linear(self, x: Tensor, *layers: str) -> Tensor:
        """Some layers side by side. The first input that they meet calibrates them."""
        if layers not in self.matrices:
            weight, bias = (
                torch.cat([self.weights.pop(f"{layer}.{part}") for layer in layers])
                for part in ("weight", "bias")
            )
            self.matrices[layers] = freeze(weight, bias, x)
        return self.matrices[layers](x)

    def _norm(self, x: Tensor, block: str) -> Tensor:
        weight, bias = (self.weights[f"{block}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, x.shape[-1:], weight, bias, self.config["layer_norm_eps"])


def _file(name: str, file: str) -> str:
    if (Path(name) / file).is_file():
        return str(Path(name) / file)
    try:
        return hf_hub_download(name, file)
    except (OSError, EntryNotFoundError, HFValidationError) as error:
        raise MissingModel(
            f"The sentence model {name!r} could not be found or downloaded. Check the internet "
            "connection, or choose a method that works on words, which needs no download."
        ) from error
