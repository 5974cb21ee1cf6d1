from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import euclidean
from sklearn.metrics import f1_score

import tdd_core as tdd
from tdd_core.authors.attention import weigh
from tdd_core.authors.attribution import Attributor
from tdd_core.authors.likeness import hellinger
from tdd_core.authors.profiles import hours_of_week, measures, profiles
from tdd_core.authors.roster import roster
from tdd_core.progress import silent
from tdd_core.text.characters import character_counts
from tdd_core.text.tokens import tokenise


@pytest.fixture(scope="module")
def accounts(public_data):
    posts = tdd.prepare(tdd.read(sorted((public_data / "authors").glob("*.json")))).posts
    return posts.sample(frac=1, random_state=0).reset_index(drop=True)


@given(st.integers(0, 999))
def test_hellinger_is_the_distance_of_the_roots(seed):
    p, q = np.random.default_rng(seed).dirichlet(np.ones(6), (2, 1))
    assert hellinger(p, q).item() == pytest.approx(euclidean(p[0] ** 0.5, q[0] ** 0.5) / 2**0.5)


@pytest.mark.parametrize("size", [200, 2000])
def test_two_halves_of_an_author_are_nearest_to_each_other(accounts, size):
    some = accounts.groupby("author").head(size)
    names = some["author"] + (some.groupby("author").cumcount() % 2).astype("str")
    table = tdd.compare_authors(some["text"], names).table
    assert table["author"].str[:-1].equals(table["nearest"].str[:-1])


def test_a_quiet_author_does_not_look_distant(accounts):
    posts = accounts.query("author == 'dril'")["text"].head(4060)
    found = tdd.compare_authors(posts, ["quiet"] * 60 + ["a", "b"] * 2000)
    assert found.authors == ["a", "b", "quiet"]
    assert found.distances[0, 2] == pytest.approx(found.distances[0, 1], abs=0.02)
    assert found.between(0, 1)["apart"].abs().sum() < found.distances[0, 1] ** 2


def test_topics_of_a_few_are_told_from_those_of_all(accounts):
    some = accounts.groupby("author").head(400)
    reach = tdd.compare_authors(some["text"], some["author"], by="topics").reach()
    assert reach["authors"].between(1, 4).all()
    assert not reach.query("leads == 'DalaiLama'")["shared"].all()


def test_authors_with_few_posts_are_set_aside_by_name():
    who = roster(["Ann"] * 30 + [" ann"] + ["Bo"] * 30 + ["Cy", None], 63)
    assert (who.names, who.sizes.tolist(), who.unnamed.tolist()) == (["Ann", "Bo"], [31, 30], [62])
    assert "Cy" in who.notes[0]
    with pytest.raises(tdd.InputError, match="two authors with 30 posts"):
        roster(["Ann"] * 40, 40)


def test_the_measures_of_a_worked_example():
    texts = pd.Series(["@user WOW, the Cat quickly ate the cat!", "…"])
    found = measures(texts, tokenise(texts), ("the",))
    assert found.iloc[0, :8].tolist() == pytest.approx([7, 5, 39, 2, 2, 1, 1, 25 / 7])
    assert found.loc[0, ["Verbs", "Adverbs"]].tolist() == pytest.approx([100 / 7] * 2)
    table = profiles(found, roster(["a", "b"], 2, 1)).set_index(["measure", "author"])
    assert table.loc[("Words", "a"), "median"] == 7
    times = pd.Series(pd.to_datetime(["2021-01-05 03:59", None]))
    assert hours_of_week(times).tolist() == [27, -1]


@given(st.lists(st.text("aB 😀", max_size=9), min_size=1, max_size=5))
def test_character_counts_equal_a_plain_count(texts):
    for text, row in zip(texts, character_counts(texts), strict=True):
        text = f"^{text}$"
        runs = Counter(text[i : i + n] for n in range(1, 6) for i in range(len(text) - n + 1))
        assert sorted(row.data) == sorted(runs.values())


def test_attribution_reaches_its_mark_and_its_f1_is_scikit_learns(accounts):
    found = tdd.attribute(accounts["text"], accounts["author"], features=["characters", "speech"])
    said = np.array(found.authors)[found.predicted]
    theirs = f1_score(accounts["author"][found.rows], said, average="weighted")
    assert found.table["weighted_f1"][0] == pytest.approx(theirs)
    assert theirs >= 0.95


def test_confidence_matches_how_often_it_is_right(accounts):
    known, new = accounts[:3000], accounts[3000:5000]
    guesses = Attributor(known["text"].tolist(), roster(known["author"], 3000)).label(
        new["text"].tolist()
    )
    right = guesses["likely_author"].to_numpy() == new["author"].to_numpy()
    assert guesses["confidence"].mean() == pytest.approx(right.mean(), abs=0.03)


def test_attention_finds_the_one_word_that_tells():
    rng = np.random.default_rng(0)
    filler = rng.choice(list("abcdefgh"), (600, 6)).tolist()
    names = ["ann", "bo"] * 300
    texts = [
        " ".join(rng.permutation([*words, name])) for words, name in zip(filler, names, strict=True)
    ]
    found = weigh(texts, roster(names, 600), 0, silent)
    assert found.table["weighted_f1"].item() > 0.95
    assert found.words.groupby("row")["weight"].sum().tolist() == pytest.approx(
        [1] * len(found.posts)
    )
    assert found.words.groupby("term")["weight"].mean().idxmax() in ("ann", "bo")


def test_features_that_a_language_lacks_are_left_out_with_a_note():
    texts = [f"{word} день {number}" for word in ("добрый", "плохой") for number in range(40)]
    found = tdd.attribute(texts, ["а"] * 40 + ["б"] * 40)
    assert found.table["weighted_f1"][0] == 1
    assert found.notes[0].startswith("Content words: left out")
