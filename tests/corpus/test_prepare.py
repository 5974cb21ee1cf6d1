from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tdd_core as tdd
from tdd_core.text.rewrite import ABUSIVE_WORDS

POSTS = tdd.Corpus(
    pd.DataFrame(
        {
            "text": [
                "RT @ann: vaccines work",
                "@bob stocks are up",
                "Jab news https://t.co/x",
                "#Vaccine stock",
                "me too",
            ],
            "time": pd.to_datetime(
                [
                    "2021-01-01 00:00",
                    "2021-01-02 23:59",
                    "2021-01-03 00:00",
                    None,
                    "2021-01-05 00:00",
                ]
            ),
            "place": ["Kenya", "Kenya", "Kenya", "Peru", None],
            "in_reply_to_status_id": ["", "", "NA", None, "7"],
            "row": range(5),
        }
    )
)


def prepare(posts, **switches):
    return tdd.prepare(posts, tdd.Preparation(**switches))


def test_escapes_are_repaired(expected):
    corpus = tdd.read(Path(__file__).parent / "reading/inputs/escapes.csv")
    assert tdd.prepare(corpus).texts == expected["files"]["escapes.csv"]["prepared_text"]


def test_each_default_step_is_counted_with_an_example():
    corpus = tdd.prepare(["RT @a: hi @b", "hi @c https://t.co/x", "https://t.co/y", "Q&amp;A"])
    assert corpus.texts == ["hi @user", "Q&A"]
    assert [(s.changed, s.dropped) for s in corpus.steps] == [
        (1, 0),
        (2, 0),
        (1, 0),
        (2, 0),
        (0, 1),
        (0, 1),
    ]
    assert (corpus.steps[0].before, corpus.steps[0].after) == ("Q&amp;A", "Q&A")


@pytest.mark.parametrize(
    ("switches", "text", "edited"),
    [
        (
            {"masked_words": ABUSIVE_WORDS},
            "Fucking class, Scunthorpe ASS",
            "[bleep] class, Scunthorpe [bleep]",
        ),
        (
            {"expand_contractions": True},
            "I can’t, Won't, DON'T; it's Ann's, we've, ain't",
            "I cannot, Will not, DO NOT; it is Ann's, we have, ain't",
        ),
        ({"shorten_repeats": True}, "soooo NOOOO 1000 AAA $QQQ няяяя", "soo NOO 1000 AAA $QQQ няя"),
        ({"strip_invisible": True}, "vac\u200bcine\ufeff 👨‍👩‍👧", "vaccine 👨‍👩‍👧"),
        (
            {"mask_mentions": False, "remove_links": False},
            "@ann https://t.co/x",
            "@ann https://t.co/x",
        ),
    ],
)
def test_edits(switches, text, edited):
    assert prepare([text], **switches).texts == [edited]


@pytest.mark.parametrize(
    ("switches", "rows"),
    [
        ({"drop_with_links": True}, [0, 1, 3, 4]),
        ({"drop_replies": True}, [0, 2, 3]),
        ({"drop_retweets": True}, [1, 2, 3, 4]),
        ({"min_words": 3}, [1]),
        ({"keywords": ("vaccine", "JAB  news")}, [2, 3]),
        ({"keywords": (*(f"w{n}*" for n in range(400)), "jab")}, [2]),
        ({"keywords": ("vaccin*", "a(")}, [0, 3]),
        ({"since": date(2021, 1, 2), "until": date(2021, 1, 2)}, [1]),
        ({"since": date(2021, 1, 3)}, [2, 4]),
        ({"values": (("place", ("Peru",)),)}, [3]),
    ],
)
def test_filters(switches, rows):
    corpus = prepare(POSTS, **switches)
    assert corpus.posts["row"].tolist() == rows
    assert sum(step.dropped for step in corpus.steps) == 5 - len(rows)


def test_topics():
    topics = (("health", ("vaccin*", "jab")), ("money", ("stock*",)))
    found = prepare(POSTS, topics=topics).posts["topic"]
    assert found.tolist() == ["health", "money", "health", "several", "other"]
    assert prepare(POSTS, topic_column="place").posts["topic"][3] == "Peru"


def test_samples_are_seeded_and_balanced(sample):
    one, two, three = (prepare(sample, sample=100, seed=seed).texts for seed in (1, 1, 2))
    assert (len(one), one) == (100, two)
    assert one != three
    assert sorted(prepare(POSTS, balance_by="place").posts["place"]) == ["Kenya", "Peru"]
    assert set(prepare(sample, sample=50, balance_by="author").posts["author"].value_counts()) == {
        4
    }


@pytest.mark.parametrize(
    ("switches", "message"),
    [
        ({"keywords": ("zebra",)}, "No post is left after the step “Keep posts with a keyword”"),
        ({"balance_by": "colour"}, "no column 'colour'"),
        ({"keywords": "jab"}, "list of strings"),
    ],
)
def test_bad_steps_are_explained(switches, message):
    with pytest.raises(tdd.InputError, match=message):
        prepare(POSTS, **switches)


@given(st.lists(st.text(max_size=20), max_size=5), st.text(max_size=5))
def test_every_post_is_kept_or_counted_whatever_its_text(texts, keyword):
    every = dict.fromkeys(
        ("strip_invisible", "expand_contractions", "shorten_repeats", "drop_replies"), True
    )
    corpus = prepare([*texts, "one more"], masked_words=(keyword,), **every)
    assert len(corpus) + sum(step.dropped for step in corpus.steps) == len(texts) + 1


def test_filters_take_cells_as_people_spell_them():
    columns = {"place": ["Kenya", "kenya ", "Peru", "Peru"], "reply_to": ["[]", "no", "0.0", "7"]}
    posts = tdd.Corpus(pd.DataFrame({"text": list("abcd"), **columns}))
    assert prepare(posts, values=(("place", ("Kenya",)),)).texts == ["a", "b"]
    assert len(prepare(posts, balance_by="place")) == 4
    assert prepare(posts, drop_replies=True).texts == ["a", "b", "c"]
