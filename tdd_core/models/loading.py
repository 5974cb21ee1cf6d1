"""Pretrained models, from the Hugging Face Hub or a folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from tokenizers import Tokenizer
from torch import nn
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForCausalLM,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedModel,
)
from transformers.activations import NewGELUActivation
from transformers.utils import logging
from transformers.utils.hub import cached_file

from tdd_core import hosting
from tdd_core.errors import InputError, MissingModel
from tdd_core.models import attention
from tdd_core.models.device import best_device

T = TypeVar("T")

ENCODERS = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert")


def revision_of(name: str) -> str | None:
    """The commit of a Hub model that has been loaded. The Hub's cache names its folders by it."""
    if Path(name).is_dir():
        return None
    return Path(cached_file(name, "config.json", local_files_only=True) or "").parent.name


def load_causal(name: str, revision: str | None = None) -> tuple[PreTrainedModel, Tokenizer, int]:
    """A causal language model in float32, its tokeniser, and the token that ends a text."""

    def load(**source: Any) -> tuple[Any, Any]:
        tokeniser = _tokeniser(name, AutoConfig.from_pretrained(name, **source), source)
        if tokeniser.eos_token_id is None:
            raise ValueError("it has no end-of-text token")
        return AutoModelForCausalLM.from_pretrained(name, dtype="float32", **source), tokeniser

    hosting.require_allowed(name)
    try:
        model, tokeniser = _from_disk_or_hub(load, revision)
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


def load_encoder(
    name: str, revision: str | None, classifier: bool
) -> tuple[PreTrainedModel, Tokenizer, str | None]:
    """An encoder in float32, with its own last layers if it is a `classifier`; and its commit."""

    def load(**source: Any) -> tuple[Any, Any]:
        if Path(name).is_dir() and not Path(name, "config.json").exists():
            raise OSError("no model in the folder")
        config = AutoConfig.from_pretrained(name, **source)
        activation = getattr(config, "activation", None) or getattr(config, "hidden_act", None)
        if config.model_type not in ENCODERS or activation != "gelu":
            raise ValueError("another architecture")
        tokeniser = _tokeniser(name, config, source)
        kind = AutoModelForSequenceClassification if classifier else AutoModel
        return kind.from_pretrained(
            name, dtype="float32", output_loading_info=True, **source
        ), tokeniser

    hosting.require_allowed(name)
    try:
        (model, report), tokeniser = _from_disk_or_hub(load, revision)
    except OSError as error:
        raise MissingModel(
            f"The model {name!r} could not be found or downloaded. Check its name and the "
            "internet connection, or choose a method that needs no download."
        ) from error
    except ValueError as error:
        raise InputError(
            f"The model {name!r} is not a BERT, RoBERTa or DistilBERT. Name one that is."
        ) from error
    # What is missing would be filled in at random.
    if any(classifier or "pooler" not in key for key in report["missing_keys"]):
        wanted = "classifier" if classifier else "encoder"
        raise InputError(f"The model {name!r} is no trained {wanted}. Name one that is.")
    return (
        model.to(best_device()).eval(),
        tokeniser.backend_tokenizer,
        revision or revision_of(name),
    )


def _tokeniser(name: str, config: Any, source: dict[str, Any]) -> Any:
    tokeniser = AutoTokenizer.from_pretrained(name, **source)
    if len(tokeniser) < config.get_text_config().vocab_size / 2:  # without files, one is made up
        raise OSError("no tokeniser")
    return tokeniser


def _from_disk_or_hub(load: Callable[..., T], revision: str | None) -> T:
    """The disk comes first: offline, the Hub's client retries for minutes before it looks there."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    source = {"revision": revision or "main", "trust_remote_code": False}
    with suppress(OSError):
        return load(**source, local_files_only=True)
    return load(**source)
