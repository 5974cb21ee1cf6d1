"""Small files as people save them, and real published files, read with no option set."""

from pathlib import Path

import pandas as pd
import pytest

from tdd_core.corpus.export import to_csv, to_xlsx
from tdd_core.corpus.reading import read
from tdd_core.errors import InputError

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = {
    "excel-1252.csv": {"text": ["café isn’t open", "“great” day…"]},
    "excel-unicode.txt": {"text": ["sore arm 😀", "all good"], "author": ["ann", "bob"]},
    "title-and-gaps.csv": {
        "text": ["prices up, again", "prices down"],
        "time": [pd.Timestamp("2021-03-25"), pd.Timestamp("2021-04-01")],
    },
    "missing-lookalikes.csv": {"text": ["null", "N/A", "None"]},
    "long-ids.csv": {"text": ["first post", "second post"], "id": ["1400000000000000001", ""]},
    "open-quote.tsv": {"text": ['"so tired', "fine", "ok then"]},
    "bare-archive.js": {"text": ["hello there"]},
    "one-per-line.txt": {"text": ["first, with a comma", "second; with more, and more", "third"]},
}
PUBLISHED = [
    ("vaccine.csv", 8082, "text id time author place"),
    ("market.csv", 5000, "text id time label"),
    ("airline.csv", 14640, "text id time author place label"),
    ("healthtweets.zip", 63326, "text"),
    ("headlines.csv", 19999, "text time"),
    ("twitter4242.txt", 4242, "text"),
    ("tweets_GroundTruth.txt", 4200, "text"),
    ("tweeteval/val_text.txt", 2000, "text"),
    ("tweeteval/test_text.txt", 12284, "text"),
    ("topics/Tweet.txt", 2472, "text"),
    ("topics/SearchSnippets.txt", 12295, "text"),
    ("formats/tweets.js", 1986, "text id time"),
    ("formats/api-v1.json", 3, "text id time author place"),
    ("formats/twarc2-flat.jsonl", 100, "text id time author place"),
    ("formats/twarc2-paged.jsonl", 100, "text id time author place"),
    ("formats/rtweet.csv", 3063, "text id time author place"),
    ("formats/rtweet-escapes.csv", 4794, "text time place"),
    ("formats/snscrape.json", 334, "text id time author place"),
    ("formats/sentiment140.csv", 498, "text time"),
    ("formats/title-row.xlsx", 183, "text id time author place"),
    ("formats/messenger.json", 3, "text time author"),
    ("formats/messenger-old.htm", 20, "text time author"),
    ("formats/whatsapp-dmy.txt", 7, "text time author"),
    ("formats/whatsapp-mdy.txt", 7, "text time author"),
]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_as_saved_gives_its_posts(name):
    posts = read(INPUTS / name).posts
    assert {column: posts[column].fillna("").tolist() for column in EXPECTED[name]} == EXPECTED[
        name
    ]


def test_a_header_alone_is_no_posts():
    with pytest.raises(InputError, match=r"header-only\.csv: The file holds no posts"):
        read(INPUTS / "header-only.csv")


@pytest.mark.parametrize(("name", "count", "roles"), PUBLISHED)
def test_a_published_file_gives_all_its_posts(public_data, name, count, roles):
    corpus = read(public_data / name)
    assert len(corpus) == count
    assert list(corpus.roles) == list(corpus.posts)[: len(corpus.roles)] == roles.split()
    assert corpus.posts.drop(columns="time", errors="ignore").dtypes.eq("str").all()
    assert "time" not in corpus.roles or corpus.posts["time"].notna().all()


def test_accounts_in_separate_files_keep_their_authors(public_data):
    posts = read(sorted((public_data / "authors").glob("*.json"))).posts
    assert len(posts) == 26785
    assert (posts["author"] + ".json" == posts["file"]).all()


def test_flat_and_paged_api_results_agree_on_whole_retweets(public_data):
    flat, paged = (read(public_data / f"formats/twarc2-{kind}.jsonl") for kind in ("flat", "paged"))
    roles = list(flat.roles)
    pd.testing.assert_frame_equal(flat.posts[roles], paged.posts[roles])
    assert max(len(text) for text in flat.texts if text.startswith("RT @")) > 200


def test_a_tab_file_without_quoting_keeps_every_quotation_mark(public_data):
    path = public_data / "twitter4242.txt"
    lines = path.read_bytes().decode("cp1252").split("\n")
    assert read(path).texts == [line.split("\t")[2] for line in lines]


@pytest.mark.parametrize("export", [to_csv, to_xlsx])
def test_real_posts_survive_an_export(public_data, read_file, export):
    posts = read(public_data / "market.csv").posts
    pd.testing.assert_frame_equal(read_file("export", export(posts)).posts, posts)
