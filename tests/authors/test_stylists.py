import numpy as np
import pytest
import torch

import tdd_core as tdd
from tdd_core.authors import controlled
from tdd_core.authors.assessment import Judge
from tdd_core.authors.prompted import content_words
from tdd_core.models.language import padded
from tdd_core.progress import silent
from tdd_core.text.tokens import tokenise
from tests.effort import FULL

TEXT = "My arm is sore after the second dose, but the market is up"


@pytest.fixture(scope="module")
def two(sample):
    """Two authors who are easy to tell apart: each has a topic, and one shouts."""
    posts = sample.posts.groupby("topic").head(150)
    shouts = posts["topic"] == "market"
    return posts["text"].str.lower().mask(shouts, posts["text"].str.upper()), posts["topic"]


@pytest.fixture(scope="module", params=["gpt2", "vae", "lstm"])
def stylist(request, two, tiny_model):
    small = {"model": tiny_model()} if request.param == "gpt2" and not FULL else {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(controlled, "CONTROLLED_STEPS", 6)
        patch.setattr(controlled, "EPOCHS", 20)
        return tdd.train_stylist(*two, method=request.param, **small)


def capitals(posts):
    letters = [letter for letter in "".join(posts) if letter.isalpha()]
    return np.mean([letter.isupper() for letter in letters])


def test_new_posts_and_rewrites_take_the_style_asked_for(stylist):
    posts = {name: stylist.write(name, 12) for name in ("Market ", "vaccine")}
    assert [len(set(own)) for own in posts.values()] == [12, 12]
    assert capitals(posts["Market "]) > 0.6 > 0.3 > capitals(posts["vaccine"])
    rewritten = stylist.rewrite(TEXT, "market")
    assert capitals([rewritten]) > 0.5
    assert len({tuple(words) for words in tokenise([TEXT, rewritten]).lists()}) == 2


def test_it_opens_again_and_writes_the_same(stylist, tmp_path):
    stylist.save(tmp_path / "model")
    again = tdd.load_stylist(tmp_path / "model")
    assert again.cast == stylist.cast
    assert again.rewrite(TEXT, "vaccine", seed=3) == stylist.rewrite(TEXT, "vaccine", seed=3)


def test_bad_requests_are_explained(stylist):
    with pytest.raises(tdd.InputError, match="Choose from market, vaccine"):
        stylist.write("nobody", 5)
    for text in (" ", "a" * 601):
        with pytest.raises(tdd.InputError, match="up to 600 characters"):
            stylist.rewrite(text, "market")


@pytest.mark.parametrize("stylist", ["gpt2"], indirect=True)
def test_gpt2_is_scored_on_the_post_alone(stylist):
    writer = stylist.writer
    batch = padded(writer.encode([" sore arm | B\nMy arm!", " | A\nUp"]))[:, 1:]
    assert writer._decode([batch[writer.model.is_scored(batch)].tolist()]) == ["My arm!Up"]


@pytest.mark.parametrize("stylist", ["gpt2" if FULL else "lstm"], indirect=True)
def test_a_stylist_is_judged_on_posts_it_never_saw(stylist):
    judge = Judge(stylist.cast)
    judge.each = 10
    known = {post for posts in judge.known.values() for post in posts}
    work = judge.commission(stylist, silent, 4)
    assert not known & {*judge.training, *work.rewrites["source"]}
    found = judge.of_work(work)
    assert found["style_of_new_posts"] >= 0.85
    if FULL:  # only the pretrained model knows English
        assert found["kept_meaning"] > 0.4


@pytest.mark.parametrize("stylist", ["vae"], indirect=True)
def test_the_vae_is_steered_through_its_soft_posts(stylist):
    model, batch = stylist.model, padded(stylist.sequences[:4])
    gradients = []
    for loss in (model.loss, model.controlled_loss):
        model.zero_grad()
        loss(batch)[0].backward()
        gradients.append([model.writer.weight_hh_l0.grad, model.reader.weight_hh_l0.grad])
    assert not torch.allclose(gradients[0][0], gradients[1][0])
    assert torch.allclose(gradients[0][1], gradients[1][1])


def test_content_words_hide_the_style():
    assert content_words(["@user The #Moon is SO big!!! 🚀 moon"]) == [["moon", "big"]]
