from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

import tdd_core as tdd
from tdd_core.generation.neural import FEW_POSTS


@pytest.fixture(scope="module", params=["markov", "lstm", "gpt2", "llama"])
def generator(request, sample, tiny_model):
    if request.param in ("markov", "lstm"):
        return tdd.train_generator(sample.texts[:300], request.param, epochs=2)
    return tdd.train_generator(sample.texts[:300], model=tiny_model(request.param), epochs=2)


def test_a_fifth_is_held_out(generator, sample):
    assert len(generator.held_out) == 60
    assert sorted(generator.held_out + generator.training_posts) == sorted(sample.texts[:300])


@pytest.mark.parametrize("aligned", [True, False])
def test_the_seed_fixes_the_posts(generator, aligned):
    sample = partial(generator.sample, 30, aligned=aligned, effort="quick")
    posts = sample(seed=1)
    assert len(posts) == 30
    assert all(post.strip() for post in posts)
    assert posts == sample(seed=1) != sample(seed=2)


def test_two_cores_write_what_one_does(generator, use_cores):
    written = []
    for cores in (1, 2):
        use_cores(cores)
        written.append(generator.sample(FEW_POSTS, max_words=6, aligned=False))
    assert written[0] == written[1]


def test_seed_words_and_length(generator):
    posts = generator.sample(20, seed_words="the  vaccine", max_words=5)
    assert all(post.startswith("the vaccine") for post in posts)
    assert max(len(post.split()) for post in posts) == 5


def test_the_next_words_chances_add_up_to_1(generator):
    chances = generator.next_words("the")
    assert chances.sum() == pytest.approx(1, abs=1e-4)
    assert chances.index.is_unique


def test_with_no_pass_a_model_stays_as_the_library_loads_it(sample, tiny_model):
    import torch
    from transformers import AutoModelForCausalLM

    generator = tdd.train_generator(sample.texts[:50], model=tiny_model(), epochs=0)
    tokens = torch.tensor(generator.encode(["the vaccine"]))[:, :-1]
    exact = AutoModelForCausalLM.from_pretrained(tiny_model())(tokens).logits[0, -1].softmax(0)
    word = generator.tokeniser.encode(" the").ids[0]
    assert generator.next_words("the vaccine")[" the"] == pytest.approx(exact[word].item(), 0.02)


def test_a_low_temperature_uses_fewer_words(generator):
    cold, hot = (
        " ".join(generator.sample(60, temperature=t, max_words=8, aligned=False)).split()
        for t in (0.3, 1.5)
    )
    assert len(set(cold)) / len(cold) < len(set(hot)) / len(hot)


def test_a_stored_generator_writes_the_same_posts(generator, tmp_path):
    generator.save(tmp_path / "kept")
    loaded = tdd.load_generator(tmp_path / "kept")
    assert loaded.sample(20, effort="quick") == generator.sample(20, effort="quick")
    assert loaded.schooling == generator.schooling
    with pytest.raises(tdd.InputError, match="exists already"):
        generator.save(tmp_path / "kept")


@pytest.mark.parametrize("method", ["lstm", "gpt2"])
def test_training_is_repeatable_reports_progress_and_learns(method, sample, tiny_model):
    heard = []
    first, second = (
        tdd.train_generator(
            sample.texts[:200], method, model=tiny_model(), epochs=2, progress=heard.append
        )
        for _ in range(2)
    )
    curve = first.schooling.curve
    assert curve == second.schooling.curve == heard[-1].curve
    assert curve[-1].training_loss < curve[0].training_loss
    assert not set(first.validation_posts) & set(first.fitted_posts)
    assert first.loss(first.validation_posts) == pytest.approx(
        min(c.validation_loss for c in curve), abs=5e-3
    )


def test_training_stops_once_it_overfits(sample):
    curve = tdd.train_generator(sample.texts[:100], "lstm", epochs=60).schooling.curve
    assert curve[-1].epoch < 40


@pytest.mark.parametrize(("temperature", "odds"), [(1, 3), (0.5, 9)])
def test_markov_follows_the_counts(temperature, odds):
    generator = tdd.train_generator(["go left"] * 750 + ["go right"] * 250, "markov")
    counts = Counter(generator.training_posts)
    written = Counter(generator.sample(20_000, temperature=temperature, aligned=False))
    exact = (counts["go left"] / counts["go right"]) ** (1 / temperature)
    assert exact == pytest.approx(odds, rel=0.2)
    assert generator.next_words("GO")["left"] == pytest.approx(counts["go left"] / 800)
    assert written["go left"] / written["go right"] == pytest.approx(exact, rel=0.06)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_markov_only_takes_steps_that_it_has_seen(sample, order):
    def runs(posts):
        lines = [["^"] * order + post.split() for post in posts]
        return {tuple(w[i : i + order + 1]) for w in lines for i in range(len(w) - order)}

    generator = tdd.train_generator(sample, "markov", order=order)
    assert runs(generator.sample(300, aligned=False)) <= runs(generator.training_posts)
    assert (
        len({a for post in generator.sample(300, aligned=False) for a in pairwise(post.split())})
        > 1000
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"posts": ["good day :)", "bad day :("]}, "Too few posts"),
        ({"method": "gpt5"}, "one of gpt2, lstm, markov"),
        ({"model": "/no/such/folder"}, "could not be found or downloaded"),
        ({"effort": "heroic"}, "one of quick, standard, thorough"),
        ({"epochs": -1}, "number of passes"),
    ],
)
def test_bad_training_input_is_explained(sample, arguments, message):
    with pytest.raises(tdd.InputError, match=message):
        tdd.train_generator(**{"posts": sample, **arguments})


@pytest.mark.parametrize("method", ["markov", "lstm"])
def test_an_unknown_seed_word_is_named(sample, method):
    generator = tdd.train_generator(sample.texts[:30], method, epochs=0.1)
    with pytest.raises(tdd.InputError, match="'zebra' is not in the training posts"):
        generator.sample(5, seed_words="zebra")


@pytest.mark.parametrize("method", ["markov", "lstm"])
def test_text_without_spaces_is_recombined(method):
    posts = [f"{who}今天打了{what}" for who in "我你他她" for what in "甲乙丙丁戊己庚辛"]
    generator = tdd.train_generator(posts, method, epochs=60)
    written = generator.sample(200, aligned=False)
    assert set(written) & set(generator.held_out)  # well formed, and never seen
    assert sum(post in posts for post in written) > 160


def test_markov_goes_on_from_as_many_seed_words_as_it_knows():
    generator = tdd.train_generator(["a sore arm", "the sore throat"] * 25, "markov", order=2)
    assert generator.next_words("with A sore").to_dict() == {"arm": 1}
    assert set(generator.next_words("my sore").index) == {"arm", "throat"}
