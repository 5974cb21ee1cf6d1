import json
import random
from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import tdd_core as tdd
from tdd_core.generation.aligning import align
from tdd_core.generation.screen import Screen, mood
from tdd_core.generation.settings import Sampling
from tdd_core.generation.steering import ranking
from tdd_core.models.calibration import Calibration
from tdd_core.progress import silent
from tdd_core.results import RESULTS, judge
from tests.effort import only_in_full

RUN = "one two three four five six seven eight"
SHORT_POSTS = st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=11).map(" ".join))


def passed(drafts, real=("nothing alike",), start=""):
    screen = Screen(list(real), start)
    screen.add(drafts)
    return screen.passed


@pytest.mark.parametrize(
    "detail",
    [
        "jo.doe@example.org",
        "+44 20 7946 0000",
        "(202) 555-0100",
        "202.555.0100",
        "2025550100",
        "555-0100",
        "1-800-555-0100",
        "020 7946 0000",
        "(020) 7946 0000",
        "01 99 00 00 00",
        "请打202-555-0100咨询",
        "202–555–0100",
        "202555-0100",
        "1800 555 0199",
        "1800FlyAway",
        "138 0000 0000",
        "thanks@john_doe",
        "＠john",
        "twitter.com/johndoe",
    ],
)
def test_contact_details_are_refused(detail):
    assert passed([f"reach me at {detail} today"]) == []


@pytest.mark.parametrize(
    "figure",
    ["$1,250,000", "2020-2021", "95.5%", "12/03/2021", "0.05 to 10", "3.141592653", "10@$5"],
)
def test_other_numbers_pass(figure):
    assert len(passed([f"it was {figure} then"])) == 1


def test_handles_are_masked_unless_the_user_typed_them():
    assert passed(["@ann thanks @bob"]) == ["@user thanks @user"]
    assert passed(["@ann thanks @bob"], start="@ann") == ["@ann thanks @user"]
    assert passed(["Pfizer疫苗好"], start="Pfizer 疫苗") == ["Pfizer疫苗好"]


@pytest.mark.parametrize(("real", "shown"), [("lovely day", 1), ("bullshit again", 2)])
def test_a_rude_word_is_shown_only_if_the_real_posts_use_it(real, shown):
    screen = Screen([real, "a table"])
    screen.add(["such BULLSHIT today", "a classic from Scunthorpe"])
    assert len(screen.passed) == shown
    assert screen.passed[-1] == "a classic from Scunthorpe"


def test_a_stock_phrase_passes_but_not_a_rare_post_however_often_it_was_retweeted():
    draft = [f"so {RUN} indeed"]
    assert passed(draft, [f"{RUN} x"] * 5 + [f"RT {RUN} x", f"{RUN} y"]) == []
    assert passed(draft, [f"{RUN} a b c d {end}" for end in ("e…", "e f…", "e f g")]) == []
    assert passed(draft, [f"{RUN} {end}" for end in "xyz"]) == draft


@given(SHORT_POSTS.filter(bool), SHORT_POSTS)
def test_what_passes_is_distinct_and_copies_no_rare_post_and_no_more_than_is_natural(real, drafts):
    def holders(post, among):
        words = post.split()
        runs = [" ".join(words[i : i + 8]) for i in range(max(1, len(words) - 7))]
        return [{tuple(sorted(other.split())) for other in among if run in other} for run in runs]

    screen = Screen(real)
    screen.add(drafts[:3])
    screen.add(drafts[3:])
    posts = screen.first(6, np.arange(len(screen.passed)))
    assert len(set(posts)) == len(posts) == min(6, screen.usable)
    assert not any(0 < len(found) < 3 for post in posts for found in holders(post, real))
    natural = np.mean([any(holders(p, real[:i] + real[i + 1 :])) for i, p in enumerate(real)])
    assert sum(any(holders(post, real)) for post in posts) <= natural * len(posts) + 1e-6


def test_steering_moves_towards_the_real_mixture_and_stays_random(sample):
    topics = sample.posts.sample(frac=1, random_state=0).groupby("topic")["text"].agg(list)
    vaccine, market = topics["vaccine"], topics["market"]
    real, drafts = vaccine[:240] + market[:60], vaccine[300:] + market[60:]
    kept = [set(ranking(real, drafts, 150, np.random.default_rng(seed))[:150]) for seed in (0, 1)]
    assert (
        np.mean([row < 300 for row in kept[0]]) > 0.52
    )  # the drafts have 0.36, the real posts 0.8
    assert len(kept[0] & kept[1]) < 100


def test_calibration_teaches_a_model_with_no_knowledge_the_posts_triples():
    torch.manual_seed(0)
    calibration = Calibration([[0, 1, 3, 4]] * 300 + [[0, 2, 3, 5]] * 100, vocabulary=6)
    for _ in range(25):
        written, tilt = torch.zeros(500, 2, dtype=torch.long), calibration.tilt(torch.device("cpu"))
        for _ in range(3):
            chances = tilt.probabilities(torch.zeros(500, 6), written[:, -2:])
            written = torch.cat([written, chances.multinomial(1)], 1)
        calibration.learn(written[:, 1:].tolist())
    counts = Counter(map(tuple, written[:, 2:].tolist()))
    assert counts[1, 3, 4] + counts[2, 3, 5] > 400  # from about 5
    assert counts[1, 3, 4] / counts[2, 3, 5] == pytest.approx(3, rel=0.25)


def test_a_corpus_that_runs_dry_ends_promptly_and_says_how_many_it_made():
    rng, asked = random.Random(0), []

    def draft(sampling, progress):
        asked.append(sampling.count)
        return [f"post {rng.randrange(40)}" for _ in range(sampling.count)]

    written = align(["something else"], draft, Sampling(1000, aligned=True), silent)
    assert len(set(written.posts)) == len(written.posts) == 40
    assert "Made 40 of the 1,000" in written.notes[0]
    assert sum(asked) == 6000


def test_python_warns_of_a_shortfall_and_refuses_when_nothing_is_new():
    posts = [f"{who} likes {what}" for who in "abcdef" for what in "uvwxyz"]
    generator = tdd.train_generator(posts, "markov")
    with pytest.warns(UserWarning, match="Made 7 of the 100 "):
        assert set(generator.sample(100)) == set(generator.held_out)
    with pytest.raises(tdd.InputError, match="Made 0 of"):
        tdd.train_generator([RUN] * 30, "markov").sample(5)


def test_posts_by_sentiment_carry_it_and_the_share_is_reported(sample):
    generator = tdd.train_generator(sample.where(mood("negative").holds(sample.texts)), "markov")
    sampling = Sampling(100, aligned=True)
    written = generator.write(sampling)
    assert (tdd.score_sentiment(written.posts)["compound"] <= -0.4).sum() == 100
    result = judge("sample", generator, sampling, written, silent)
    plain = (tdd.score_sentiment(written.plain)["compound"] <= -0.4).mean()
    assert result.generation.figures["plain"].mood_share == plain < 0.9
    assert f"100% of the aligned, and {plain:.0%} of the plain" in result.notes[0]


@pytest.mark.parametrize(
    ("method", "options"),
    [("markov", {}), pytest.param("lstm", {"effort": "quick"}, marks=only_in_full)],
)
def test_aligned_posts_are_harder_to_tell_from_unseen_ones(real, method, options):
    generator = tdd.train_generator(real("vaccine.csv")[:3000], method, **options)
    written = generator.write(Sampling(600, aligned=True))
    aligned, plain = (
        tdd.compare(generator.training_posts, posts, held_out=generator.held_out)
        for posts in (written.posts, written.plain)
    )
    assert aligned.auc < plain.auc - 0.02
    assert aligned.copy_rate <= aligned.natural_copy_rate


def test_aligned_posts_stray_from_the_training_posts_about_as_far_as_a_resample(real):
    generator, rng = tdd.train_generator(real("airline.csv")[:2500], "markov"), random.Random(0)
    sets = [generator.sample(1000, seed=seed) for seed in range(3)]
    sets += [rng.choices(generator.training_posts, k=1000) for _ in range(3)]
    ours, theirs = np.reshape(
        [tdd.compare(generator.training_posts, s).kl_tdc for s in sets], (2, 3)
    )
    assert ours.mean() == pytest.approx(theirs.mean(), rel=0.4)


def test_a_markov_chain_that_copies_plainly_does_not_by_default(sample):
    generator = tdd.train_generator(sample, "markov", order=2)
    aligned, plain = (
        tdd.compare(generator.training_posts, generator.sample(200, aligned=switch))
        for switch in (True, False)
    )
    assert plain.verdict == "copied"
    assert aligned.copy_rate <= aligned.natural_copy_rate


def test_a_result_with_only_the_fields_of_0_1_0_opens_as_plain(sample):
    generator, sampling = tdd.train_generator(sample, "markov"), Sampling(60)
    item = RESULTS.save(judge("sample", generator, sampling, generator.write(sampling), silent))
    record = json.loads((file := RESULTS.folder(item) / "record.json").read_text())
    record["fields"]["generation"] = {
        "training": {"method": "markov", "model": "x", "epochs": None, "order": 1, "seed": 0},
        "sampling": {"count": 1, "seed_words": "", "max_words": None, "temperature": 1, "seed": 0},
        "posts": ["a post"],
        "curve": [],
    }
    file.write_text(json.dumps(record))
    generation = RESULTS.load(item).generation
    assert (generation.posts, generation.sampling.aligned) == (["a post"], False)
