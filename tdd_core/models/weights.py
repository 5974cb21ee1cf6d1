"""What a model has learnt, as a safetensors file."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from safetensors.torch import save as serialise
from torch import Tensor

from tdd_core.errors import InputError

FILE = "weights.safetensors"


def save(learnt: dict[str, Tensor], folder: Path) -> None:
    copies = {name: value.detach().cpu().contiguous().clone() for name, value in learnt.items()}
    (folder / FILE).write_bytes(serialise(copies))  # so that a full disk raises an OSError


@torch.no_grad()
def load(learnt: dict[str, Tensor], folder: Path) -> None:
    """Into the given tensors."""
    try:
        stored = load_file(folder / FILE)
        for name, value in learnt.items():
            value.copy_(stored[name])
    except (OSError, KeyError, RuntimeError, SafetensorError) as error:
        raise InputError(
            "The stored model is damaged, or its base model has changed. Train it again."
        ) from error
