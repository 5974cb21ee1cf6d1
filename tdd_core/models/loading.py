"""Pretrained models, from the Hugging Face Hub or a folder."""

from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer, PreTrainedModel
from transformers.utils import logging

from tdd_core.errors import InputError
from tdd_core.models.device import best_device


def load_causal(name: str, revision: str | None = None) -> tuple[PreTrainedModel, Tokenizer, int]:
    """A causal language model in float32, its tokeniser, and the token that ends a text."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    source = {"revision": revision or "main", "trust_remote_code": False}
    try:
        config = AutoConfig.from_pretrained(name, **source)
        if getattr(config, "activation_function", "") == "gelu_new":
            config.activation_function = "gelu_pytorch_tanh"  # the same formula in one kernel
        tokeniser = AutoTokenizer.from_pretrained(name, **source)
        if tokeniser.eos_token_id is None:
            raise ValueError("it has no end-of-text token")
        model = AutoModelForCausalLM.from_pretrained(name, config=config, dtype="float32", **source)
    except (OSError, ValueError) as error:
        cause = "could not be found or downloaded" if isinstance(error, OSError) else "cannot write"
        raise InputError(
            f"The model {name!r} {cause}. Check its name and the internet connection, give the "
            "folder of a causal language model, or choose Markov or LSTM, which need no download."
        ) from error
    return model.to(best_device()).eval(), tokeniser.backend_tokenizer, tokeniser.eos_token_id
