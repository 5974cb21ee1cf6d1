import socket
import ssl

import numpy as np
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

import tdd_core as tdd
from tdd_core.models import embedding, frozen
from tdd_core.models.embedding import DEFAULT_ENCODER
from tdd_core.models.encoder import Encoder, sentence_vectors
from tdd_core.models.loading import load_encoder
from tdd_core.progress import silent

POSTS = ["my arm is sore", "$AAPL fell 3% after earnings 📉", "", "疫苗很好", "very " * 400]


def vectors(encoder, posts):
    return encoder.rows(posts, sentence_vectors, silent, "")


@pytest.mark.parametrize(("eight_bits", "least"), [(True, 0.98), (False, 0.9999)])
def test_vectors_equal_the_models_own(monkeypatch, eight_bits, least):
    if not eight_bits:
        monkeypatch.setattr(frozen, "has_fast_int8", lambda device: False)
    name = embedding.DEFAULT_ENCODER
    batch = AutoTokenizer.from_pretrained(name)(
        POSTS, padding=True, truncation=True, max_length=256, return_tensors="pt"
    )
    with torch.no_grad():
        states = AutoModel.from_pretrained(name)(**batch).last_hidden_state
    theirs = torch.nn.functional.normalize((states * batch["attention_mask"][..., None]).sum(1))
    ours = vectors(Encoder(name), POSTS)
    assert (ours * theirs.numpy()).sum(1).min() > least


def test_a_vector_does_not_depend_on_other_posts(sample, use_cores):
    use_cores(2)
    encoder = Encoder(embedding.DEFAULT_ENCODER)
    together = vectors(encoder, sample.texts[:60])
    assert np.allclose(vectors(encoder, sample.texts[7:8]), together[7], atol=5e-3)
    assert torch.get_num_threads() == 2


def test_a_missing_model_and_too_many_posts_are_explained(monkeypatch, tmp_path):
    with pytest.raises(tdd.InputError, match="at most 200,000"):
        tdd.embed(["a"] * 200_001)
    monkeypatch.setenv("TDD_ENCODER", str(tmp_path))
    with pytest.raises(tdd.InputError, match="could not be found"):
        tdd.embed(["a"])


def test_a_downloaded_model_loads_without_the_network(monkeypatch):
    def refuse(*_):
        pytest.fail("the network was used")

    load_encoder(DEFAULT_ENCODER, None, classifier=False)
    monkeypatch.setattr(socket.socket, "send", refuse)
    monkeypatch.setattr(ssl.SSLSocket, "send", refuse)
    assert load_encoder(DEFAULT_ENCODER, None, classifier=False)[0].config.hidden_size == 384
