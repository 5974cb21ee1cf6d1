import json

import numpy as np
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import AutoConfig, AutoModelForSequenceClassification, pipeline

import tdd_core as tdd
from tdd_core.errors import MissingModel
from tdd_core.models import frozen
from tdd_core.models.embedding import DEFAULT_ENCODER
from tdd_core.progress import silent
from tdd_core.sentiment import scorers
from tdd_core.sentiment.finetuning import by_layers
from tdd_core.sentiment.recipe import Recipe

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
POSTS = ["I love this so much", "an awful, awful day", "not bad at all", "sore arm 😢"]


def roberta(folder, sample, labels):
    """Laid out as the default model is: a .bin file, a vocabulary and merges."""
    pieces = ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pieces.train_from_iterator(sample.texts, 2000, special_tokens=special, show_progress=False)
    pieces.save_model(str(folder))
    sizes = {"hidden_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        "roberta", vocab_size=2000, id2label=dict(enumerate(labels)), initializer_range=0.2, **sizes
    )
    config.save_pretrained(folder)
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_config(config)
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    return str(folder)


def theirs(name):
    found = pipeline("text-classification", name, top_k=None)(POSTS)
    chances = [{one["label"].lower(): one["score"] for one in post} for post in found]
    return [c["positive"] - c["negative"] for c in chances], [max(c, key=c.get) for c in chances]


def test_a_pretrained_model_scores_as_its_pipeline_does():
    ours, (scores, labels) = tdd.score_sentiment(POSTS, SST2), theirs(SST2)
    assert ours["label"].tolist() == labels
    assert ours["compound"].tolist() == pytest.approx(scores, abs=0.05)
    assert tdd.score_sentiment([], SST2).empty
    words = scorers.explain("what a dreadful table", SST2).set_index("word")["valence"]
    assert words.idxmin() == "dreadful"


def test_label_names_come_from_the_config_in_any_order(tmp_path, sample, monkeypatch):
    monkeypatch.setattr(frozen, "has_fast_int8", lambda device: False)
    name = roberta(tmp_path, sample, ["Positive", "negative", "neutral"])
    ours, (scores, labels) = tdd.score_sentiment(POSTS, name), theirs(name)
    assert ours["label"].tolist() == labels
    assert ours["compound"].tolist() == pytest.approx(scores, abs=1e-4)


def test_a_model_that_cannot_score_is_refused_and_not_replaced(tmp_path, sample, monkeypatch):
    monkeypatch.setattr(scorers, "DEFAULT_PRETRAINED", str(tmp_path))
    with pytest.raises(MissingModel, match=r"nothing was scored.*VADER"):
        tdd.score_sentiment(POSTS, "pretrained")
    with pytest.raises(tdd.InputError, match="no trained classifier"):
        tdd.score_sentiment(POSTS, DEFAULT_ENCODER)
    with pytest.raises(tdd.InputError, match="LABEL_0"):
        tdd.score_sentiment(POSTS, roberta(tmp_path, sample, ["LABEL_0", "LABEL_1"]))
    with pytest.raises(tdd.InputError, match="at most 200,000"):
        tdd.score_sentiment(["a"] * 200_001, SST2)


@pytest.fixture(scope="module")
def rated(public_data):
    corpus = tdd.read(public_data / "twitter4242.txt")
    return corpus.texts[:700], corpus.posts[["column 1", "column 2"]].head(700)


def test_fine_tuning_learns_classes_and_opens_again_unchanged(sample, tmp_path):
    corpus = sample.where(np.arange(len(sample)) % 4 == 0)
    labels = (corpus.posts["topic"] == "market").astype(int) * 4
    model = tdd.train_sentiment(corpus, labels, model=DEFAULT_ENCODER, layers=2)
    parts = model.course.split
    said = model.predict(parts.at(parts.test))
    accuracy = np.mean(said == labels[parts.rows[parts.test]])
    assert model.scores["accuracy"][0] == pytest.approx(accuracy, abs=0.02)
    assert accuracy > 0.9
    assert model.course.curve[-1].training_loss < model.course.curve[0].training_loss
    model.save(tmp_path / "model")
    assert tdd.score_sentiment(POSTS, tmp_path / "model").equals(model.score(POSTS))
    assert json.loads((tmp_path / "model/record.json").read_text())["format"] == 1


def test_fine_tuning_learns_strengths_and_fewer_layers_reuse_the_frozen_states(rated):
    model = tdd.train_sentiment(*rated, model=DEFAULT_ENCODER, layers=1)
    errors = model.scores.groupby("model", sort=False)["log_bin_mse"].mean()
    assert errors.iloc[0] < errors.iloc[1:].min()
    found = model.predict(POSTS)
    assert found["positive"].between(1, 5).all()
    assert found["negative"].between(-5, -1).all()
    curve = by_layers(model.course.split, Recipe(model=DEFAULT_ENCODER, layers=2), silent)
    means = curve.groupby("layers")["log_bin_mse"].mean()
    assert means.index.tolist() == [0, 1, 2]
    assert means[1] == pytest.approx(errors.iloc[0], rel=0.05)


def test_the_grid_has_every_cell_and_both_baselines(rated):
    grid = tdd.strength_grid(*rated)
    table = grid.table.set_index(["features", "model"]).sort_index()["log_bin_mse"]
    assert len(table) == (12 * 3 + 2) * 2
    assert table[grid.best].mean() < table["", "A constant guess"].mean()


@pytest.mark.parametrize(
    ("labels", "cause"),
    [([1] * 80, "two labels"), ([0, 1] * 10 + [None] * 60, "Too few"), ([0, 1], "2 labels for 80")],
)
def test_labels_that_cannot_teach_are_explained(sample, labels, cause):
    with pytest.raises(tdd.InputError, match=cause):
        tdd.train_sentiment(sample.texts[:80], labels, method="words")


def test_any_classes_can_be_predicted_but_only_moods_can_score(sample):
    model = tdd.train_sentiment(sample, sample.posts["topic"], method="words")
    assert model.predict(["second dose, sore arm"]) == ["vaccine"]
    with pytest.raises(tdd.InputError, match="cannot be read as negative"):
        model.score(POSTS)
