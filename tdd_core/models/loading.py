"""Pretrained models, from the Hugging Face Hub or a folder."""

from pathlib import Path

from tokenizers import Tokenizer
from torch import nn
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel
from transformers.activations import NewGELUActivation
from transformers.utils import logging
from transformers.utils.hub import cached_file

from tdd_core.errors import InputError
from tdd_core.models import attention
from tdd_core.models.device import best_device


def revision_of(name: str) -> str | None:
    """The commit of a Hub model that has been loaded. The Hub's cache names its folders by it."""
    if Path(name).is_dir():
        return None
    return Path(cached_file(name, "config.json", local_files_only=True) or "").parent.name


def load_causal(name: str, revision: str | None = None) -> tuple[PreTrainedModel, Tokenizer, int]:
    """A causal language model in float32, its tokeniser, and the token that ends a text."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    source = {"revision": revision or "main", "trust_remote_code": False}
    try:
        tokeniser = AutoTokenizer.from_pretrained(name, **source)
        if tokeniser.eos_token_id is None:
            raise ValueError("it has no end-of-text token")
        model = AutoModelForCausalLM.from_pretrained(name, dtype="float32", **source)
    except (OSError, ValueError) as error:
        cause = "could not be found or downloaded" if isinstance(error, OSError) else "cannot write"
        raise InputError(
            f"The model {name!r} {cause}. Check its name and the internet connection, give the "
            "folder of a causal language model, or choose Markov or LSTM, which need no download."
        ) from error
    if model.config._attn_implementation == "sdpa":
        model.set_attn_implementation(attention.NAME)
    for path, module in list(model.named_modules()):
        if isinstance(module, NewGELUActivation):
            model.set_submodule(path, nn.GELU())  # within 0.0005 of it, and seven times as fast
    return model.to(best_device()).eval(), tokeniser.backend_tokenizer, tokeniser.eos_token_id
