"""Whatever the bytes, reading gives a sound Corpus or a one-line InputError."""

import gzip
import json

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from tdd_core.corpus.export import to_csv, to_xlsx
from tdd_core.corpus.reading import Upload, read
from tdd_core.errors import InputError

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)

TABLE = pd.DataFrame({"text": ["=one, two", "é"], "date": ["2021-03-25 14:30", "01/02/21"]})
SAMPLES = [
    to_csv(TABLE),
    to_xlsx(TABLE),
    TABLE.to_parquet(),
    gzip.compress(TABLE.to_csv(sep=";").encode(), mtime=0),
    TABLE.to_json(orient="records", lines=True).encode(),
    b'window.YTD.tweets.part0 = [{"tweet": {"full_text": "hi"}}]',
    b"25/03/21, 12:00 - Ann: hi\nthere\n",
    b'<html><div class="_2lek">Ann</div><div class="_2let">hi</div><div class="_2lem">x</div>',
    b"\x11\xa2eroots\x80gversion\x01\x28" + bytes(36) + b"\xa1ae\x80",
]
NAMES = st.sampled_from(["a.csv", "a.tsv", "a.txt", "a.json", "a.html", "a\nb"])
PIECES = ["text", "date", "time", "id", "label", "a b c", "1", "25/03/21", "14:30", "1e999", "٣"]
PIECES += ["2021-03-25", "NA", "Total", " ", "\0", "\ufeff", *',,;\t|"""\n\n\r']
KEYS = """text full_text id date data tweet users includes user_id author_id referenced_tweets type
    retweeted_status object to visibility account content reblog $type record columns 0 uri
    sender_name timestamp_ms \ud83d"""
VALUES = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.sampled_from(["hi there", "", "Create", "retweeted", "public", "\ud83d", "<![x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=12,
)


def is_sound(name, data):
    try:
        corpus = read(Upload(name, data))
    except InputError as error:
        return str(error).isprintable()
    posts = corpus.posts
    return (
        posts.columns[0] == "text"
        and all(text.strip() for text in corpus.texts)
        and posts.index.equals(pd.RangeIndex(len(posts)))
        and all(dtype == ("M8[us]" if n == "time" else "str") for n, dtype in posts.dtypes.items())
        and all(note.isprintable() for note in corpus.notes)
        and bool(posts.to_parquet())
    )


@seeded
@given(NAMES, st.binary(max_size=200))
def test_random_bytes(name, data):
    assert is_sound(name, data)


@seeded
@given(
    NAMES,
    st.sampled_from(["", "text,date,time,id\n"]),
    st.lists(st.sampled_from(PIECES), max_size=40),
)
def test_jumbled_tables(name, header, pieces):
    assert is_sound(name, (header + "".join(pieces)).encode())


@seeded
@given(VALUES)
def test_any_json(value):
    assert is_sound("a.json", json.dumps(value).encode())


@seeded
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_damaged_files(sample, where, lost, added):
    start = int(where * len(sample))
    assert is_sound("a", sample[:start] + added + sample[start + lost :])


@seeded
@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_json_lines_keep_any_text(texts):
    lines = "\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in texts)
    assert read(Upload("a.jsonl", lines.encode())).texts == texts
