import json

import pandas as pd
import pytest

from tdd_core.errors import InputError

POSTS = [{"id": 1400000000000000001, "text": "one"}, {"id": 2, "text": "two"}]
SHAPES = {
    "array": POSTS,
    "lines": "\n".join(map(json.dumps, POSTS)),
    "lines with commas": "\n".join(json.dumps(post) for post in POSTS) + ",",
    "indented values": "\n".join(json.dumps(post, indent=2) for post in POSTS),
    "envelope": {"message": "ok", "data": POSTS},
    "unknown envelope": {"count": 2, "found": POSTS},
    "pages": [{"statuses": POSTS[:1]}, {"statuses": []}, {"statuses": POSTS[1:]}],
    "wrapped": {"data": {"children": [{"kind": "t1", "data": post} for post in POSTS]}},
    **{
        orient: pd.DataFrame(POSTS).to_json(orient=orient)
        for orient in ("columns", "index", "split", "table")
    },
    "lists": pd.DataFrame(POSTS).to_dict("list"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_posts(read_file, shape):
    posts = read_file("a.json", SHAPES[shape]).posts
    assert posts["text"].tolist() == ["one", "two"]
    assert posts["id"].tolist() == ["1400000000000000001", "2"]


def test_a_list_of_strings(read_file):
    assert read_file("a.json", ["one", "two"]).texts == ["one", "two"]


def test_bad_lines_are_counted(read_file):
    lines = ['{"text": "cut', '{"text": "half \\ud83d"}', '{"text": null}', "7", '{"text": "ok"}']
    corpus = read_file("a.jsonl", "\n".join(lines))
    assert corpus.texts == ["half �", "ok"]
    assert corpus.notes == (
        "Skipped 1 row with broken JSON.",
        "Skipped 1 row with a value that is not a post.",
        "Skipped 1 row with no text.",
        "Kept 1 row with half an emoji, shown as �.",
    )


def test_a_broken_document_is_refused_with_its_line(read_file):
    with pytest.raises(InputError, match="broken or cut off at line 3"):
        read_file("a.json", '[\n{"text": "one"},\n{"text": "tw')


def test_api_v1_long_tweets_and_retweets_are_whole(read_file):
    long = {"text": "cut…", "extended_tweet": {"full_text": "cut no more"}}
    tweets = [long, {"text": "RT @ann: cu…", "retweeted_status": long}, {"text": "short"}]
    assert read_file("a.json", tweets).texts == ["cut no more", "RT @ann: cut no more", "short"]


def test_an_api_v2_page_joins_its_includes(read_file):
    tweet = {"id": "1", "text": "RT @bob: cu…", "author_id": "7", "geo": {"place_id": "p"}}
    page = {
        "data": [tweet | {"referenced_tweets": [{"type": "retweeted", "id": "2"}]}],
        "includes": {
            "users": [{"id": "7", "username": "ann"}],
            "places": [{"id": "p", "full_name": "Lima, Peru"}],
            "tweets": [{"id": "2", "text": "cut…", "note_tweet": {"text": "cut no more"}}],
        },
    }
    post = read_file("a.json", page).posts.loc[0, ["text", "id", "author", "place"]]
    assert post.tolist() == ["RT @bob: cut no more", "1", "ann", "Lima, Peru"]


def test_every_list_of_posts_is_read(read_file):
    posts = read_file("a.json", {"train": POSTS[:1], "sizes": [1, 1], "test": POSTS[1:]}).posts
    assert posts[["key", "text"]].to_numpy().tolist() == [["train", "one"], ["test", "two"]]


def test_equal_rows_of_values_are_a_table_and_unequal_ones_are_posts(read_file):
    rows = [["sore arm today", "ann", 1], ["feeling fine now", "bob", None]]
    assert read_file("a.json", rows).texts == ["sore arm today", "feeling fine now"]
    named = read_file("a.json", [["tweet", "user", "likes"], *rows]).posts
    assert named["author"].tolist() == ["ann", "bob"]
    assert read_file("a.json", [["one", "two"], ["three"]]).texts == ["one", "two", "three"]
