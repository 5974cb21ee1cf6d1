from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import ngrams
from sklearn.feature_extraction.text import CountVectorizer

import tdd_core as tdd
from tdd_core.exploring.concordance import concordance
from tdd_core.text.clean import clean
from tdd_core.text.counting import AS_WRITTEN
from tdd_core.text.tokens import tokenise


def test_the_awkward_inputs(expected):
    assert tokenise(list(expected["tokens"])).lists() == list(expected["tokens"].values())


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#COVID19, covid-19 and Pfizer-BioNTech", "#covid19 covid-19 and pfizer biontech"),
        ("S&amp;P up 1,000.5 at 9:30am in the U.S.", "s&p up 1,000.5 at 9:30am in the u.s."),
        ("'quoted' it’s...fine", "quoted it's fine"),
        ("see:https://t.co/x @ann, @bo@mastodon.example pic.twitter.com/x htt…", "see"),
        ("👨‍👩‍👧😍😍wow ❤️ ❤ 🇧🇷🇩🇪", "👨‍👩‍👧 😍 😍 wow ❤ ❤ 🇧🇷 🇩🇪"),
        ("cafe\u0301 CAFÉ\u00a0टीका 疫苗", "café café टीका 疫 苗"),
        ("l’hôpital dell'ospedale o'clock", "l hôpital dell ospedale o'clock"),
        ("$100 $tsla ___", "100 $tsla"),
    ],
)
def test_tokens(text, words):
    assert tokenise([text]).lists() == [words.split()]


@given(st.lists(st.text(max_size=30), max_size=6), st.integers(1, 3))
def test_any_text_gives_the_ngrams_that_nltk_finds_post_by_post(texts, n):
    runs = Counter(
        " ".join(run) for text in texts for run in ngrams(tokenise([text]).lists()[0], n)
    )
    counts = tdd.count_ngrams(texts, n, top=None, counting=AS_WRITTEN)
    assert list(counts.itertuples(index=False)) == sorted(runs.items(), key=lambda r: (-r[1], r[0]))


def test_counts_equal_count_vectorizers_on_plain_words(sample):
    texts = [" ".join(word for word in text.split() if word.isalpha()) for text in sample.texts]
    plain = CountVectorizer(
        token_pattern=r"\S+", ngram_range=(2, 2), stop_words=list(tdd.Counting().stop_list)
    )
    totals = plain.fit_transform(texts).sum(0).A1
    ours = tdd.count_ngrams(texts, 2, top=None)
    assert dict(ours.to_numpy()) == dict(zip(plain.get_feature_names_out(), totals, strict=True))


@pytest.mark.parametrize(
    ("counting", "text", "terms"),
    [
        (tdd.Counting(), "it is not good", ["good", "not"]),
        (tdd.Counting(forms="lemmas"), "children doses dose #doses", ["dose", "#doses", "child"]),
        (tdd.Counting(forms="stems"), "vaccinated vaccines", ["vaccin"]),
        (tdd.Counting("spanish", forms="stems"), "las vacunas y la vacuna", ["vacun"]),
        (tdd.Counting(stop_words=("Vaccine", "don’t")), "the vaccine don't", ["the"]),
    ],
)
def test_stop_words_and_forms(counting, text, terms):
    corpus = tdd.prepare([text], tdd.Preparation(counting=counting))
    assert tdd.count_ngrams(corpus)["term"].tolist() == terms
    assert corpus.texts == [text]


@pytest.mark.parametrize("counting", [AS_WRITTEN, tdd.Counting(forms="stems")])
@pytest.mark.parametrize("n", [1, 2])
def test_the_concordance_agrees_with_the_counts(sample, counting, n):
    for term, count in tdd.count_ngrams(sample, n, top=3, counting=counting).to_numpy():
        lines = concordance(sample.texts, term, counting)
        assert len(lines) == count
        whole = lines["left"] + lines["match"] + lines["right"]
        assert whole.tolist() == [sample.texts[post] for post in lines["post"]]


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("Q&amp;amp;A &#39;x&#39; this&nothing; R&D", "Q&A 'x' this&nothing; R&D"),
        ("<U+D83D><U+DE00> <U+2764> <U+D83D>", "😀 ❤ \ufffd"),
        ("RT @a: RT @b: mail ann@example.org, @c!", "mail ann@example.org, @user!"),
        ("RT@a: 看https://t.co/x。好，谢@li_2你好", "看 。好，谢@user你好"),
        ("awww.so cute\n www.example.org/x", "awww.so cute"),
    ],
)
def test_cleaning(text, cleaned):
    assert clean([text]) == clean([cleaned]) == [cleaned]
