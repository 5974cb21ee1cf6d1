import gc
import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

import tdd_core as tdd
from tdd_core.paths import ASSETS

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # with torch loaded, the default spends much time on full collections

TESTS = Path(__file__).parent


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("TDD_HOME", str(tmp_path / "workspace"))
    return tmp_path / "workspace"


@pytest.fixture
def use_cores():
    """Sets how many cores torch has, until the test ends."""
    import torch

    before = torch.get_num_threads()
    yield torch.set_num_threads
    torch.set_num_threads(before)


@pytest.fixture(scope="session")
def public_data():
    folder = TESTS.parents[1] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data in ../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def real(public_data):
    """The prepared posts of a public file."""
    return cache(lambda name: tuple(tdd.prepare(tdd.read(public_data / name)).texts))


@pytest.fixture(scope="session")
def sample():
    return tdd.prepare(tdd.read(ASSETS / "sample.csv"))


@pytest.fixture(scope="session")
def expected():
    return json.loads((TESTS / "corpus/reading/inputs/expected.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, sample):
    """The folder of a small untrained model of some architecture, so that no test downloads one."""

    @cache
    def build(kind="gpt2"):
        import torch
        from tokenizers import ByteLevelBPETokenizer
        from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

        pieces = ByteLevelBPETokenizer()
        pieces.train_from_iterator(
            sample.texts, vocab_size=3000, special_tokens=["<|endoftext|>"], show_progress=False
        )
        folder = tmp_path_factory.mktemp(kind)
        tokeniser = PreTrainedTokenizerFast(
            tokenizer_object=pieces._tokenizer, eos_token="<|endoftext|>"
        )
        tokeniser.save_pretrained(folder)
        sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
        config = AutoConfig.for_model(
            kind, vocab_size=len(tokeniser), intermediate_size=128, **sizes
        )
        torch.manual_seed(0)
        AutoModelForCausalLM.from_config(config).save_pretrained(folder)
        return str(folder)

    return build
