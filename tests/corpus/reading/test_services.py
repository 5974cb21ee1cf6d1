"""The exports of X, Mastodon, Bluesky, Messenger and WhatsApp."""

import hashlib
import json

import cbor2
import pandas as pd
import pytest

from tdd_core.errors import InputError

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
NOON = pd.Timestamp("2021-03-25 12:00")


def script(kind, items):
    return f"window.YTD.{kind}.part0 = {json.dumps(items)}"


def test_an_x_archive_gives_whole_tweets_and_nothing_else(read_file, zipped):
    tweet = {
        "full_text": "@bob Q&amp;A at… https://t.co/a1",
        "created_at": "Thu Mar 25 12:00:00 +0000 2021",
    }
    note = {"createdAt": "2021-03-25T12:00:00.000Z", "core": {"text": "Q&A at noon today"}}
    archive = {
        "data/tweets.js": script("tweets", [{"tweet": tweet}]),
        "data/tweets-part1.js": script("tweets", [{"tweet": tweet | {"full_text": "other…"}}]),
        "data/note-tweet.js": script("note_tweet", [{"noteTweet": note}]),
        "data/direct-messages.js": script("direct_messages", [{"text": "secret"}]),
        "data/deleted-tweets.js": script("deleted_tweets", [{"tweet": {"full_text": "secret"}}]),
        "data/direct_messages_media/a.txt": "secret",
    }
    corpus = read_file("twitter.zip", zipped(archive))
    assert corpus.texts == ["@bob Q&A at noon today", "other…"]
    assert corpus.posts["time"].tolist() == [NOON, NOON]


def test_direct_messages_are_refused_under_any_name(read_file):
    with pytest.raises(InputError, match=r"may be private\. Choose tweets\.js"):
        read_file("tweets.js", script("direct_messages", [{"text": "secret"}]))


def test_a_mastodon_archive_gives_public_posts_only(read_file, zipped):
    def create(content, to, cc=()):
        note = {"content": content, "to": to, "cc": cc, "published": "2021-03-25T12:00:00Z"}
        return {"type": "Create", "actor": "https://example.org/users/ann", "object": note}

    items = [
        create('<p>Q&amp;A<br>with <a href="x">@<span>bob</span></a></p><p>soon</p>', [PUBLIC]),
        create("unlisted secret", ["https://example.org/users/ann/followers"], [PUBLIC]),
        create("direct secret", ["https://example.org/users/bob"]),
        {"type": "Announce", "to": [PUBLIC], "object": "https://example.org/1"},
    ]
    archive = {"outbox.json": {"orderedItems": items}, "actor.json": {"text": "secret"}}
    corpus = read_file("archive.zip", zipped(archive))
    assert corpus.posts.values.tolist() == [["Q&A\nwith @bob\n\nsoon", NOON, "ann"]]
    assert "Skipped 2 rows with a post that is not public." in corpus.notes


def test_mastodon_statuses_are_public_only(read_file):
    status = {"content": "<p>hi</p>", "visibility": "public", "account": {"acct": "ann"}}
    statuses = [
        status,
        status | {"visibility": "direct"},
        status | {"content": "", "reblog": status},
    ]
    assert read_file("a.json", statuses).texts == ["hi", "RT @ann: hi"]


def test_a_bluesky_repository(read_file):
    def cid(block):
        return b"\x01\x71\x12\x20" + hashlib.sha256(cbor2.dumps(block)).digest()

    def section(data):
        size = len(data)
        return bytes([size] if size < 128 else [size & 127 | 128, size >> 7]) + data

    def link(block):
        return cbor2.CBORTag(42, b"\0" + cid(block))

    post = {"$type": "app.bsky.feed.post", "text": "hi " * 50, "createdAt": "2021-03-25T12:00:00Z"}
    like = {"$type": "app.bsky.feed.like"}
    entries = [(0, b"app.bsky.feed.like/3a", like), (14, b"post/3b", post)]
    tree = {"l": None, "e": [{"p": p, "k": k, "v": link(v), "t": None} for p, k, v in entries]}
    commit = {"did": "did:plc:ann", "data": link(tree)}
    data = section(cbor2.dumps({"roots": [link(commit)], "version": 1}))
    data += b"".join(section(cid(b) + cbor2.dumps(b)) for b in (commit, tree, like, post))
    assert read_file("repo.car", data).posts.values.tolist() == [
        [post["text"], "at://did:plc:ann/app.bsky.feed.post/3b", NOON, "did:plc:ann"]
    ]
    with pytest.raises(InputError, match="damaged"):
        read_file("repo.car", data[:-5])


def test_a_bluesky_feed(read_file):
    record = {"text": "hi", "createdAt": "2021-03-25T12:00:00Z"}
    post = {"uri": "at://1", "author": {"handle": "ann.example"}, "record": record}
    posts = read_file("a.json", {"feed": [{"post": post}]}).posts
    assert posts.values.tolist() == [["hi", "at://1", NOON, "ann.example"]]


def test_messenger_accents_are_repaired(read_file):
    def garbled(text):
        return text.encode().decode("latin-1")

    message = {"sender_name": garbled("Zoë"), "timestamp_ms": 1616673600000}
    messages = [message | {"content": text} for text in (garbled("café 😀"), "café")]
    posts = read_file("message_1.json", {"participants": [], "messages": messages}).posts
    assert posts.values.tolist() == [["café 😀", NOON, "Zoë"], ["café", NOON, "Zoë"]]


@pytest.mark.parametrize(
    "layout",
    [
        (
            '<div class="message"><div class="message_header"><span class="user">Ann</span>'
            '<span class="meta">Thursday, March 25, 2021 at 5:00am PDT</span></div></div><p>{}</p>'
        ),
        (
            '<div class="pam"><div class="_3-96 _2lek">Ann</div><div class="_3-96 _2let"><div>'
            '<div></div><div>{}</div><div><ul class="_tqp"><li>👍Bob</li></ul></div></div></div>'
            '<div class="_3-94 _2lem">Mar 25, 2021, 12:00 PM</div></div>'
        ),
        (
            '<section class="_a6-g"><h2 class="_a6-h">Ann</h2>'
            '<div class="_a6-p"><div>{}</div></div>'
            '<footer class="_a6-o"><div>Mar 25, 2021 12:00:00 pm</div></footer></section>'
        ),
    ],
    ids=["before 2018", "2018", "2022"],
)
def test_messenger_html(read_file, layout):
    page = "<html>" + "".join(layout.format(text) for text in ("Q&amp;A<br>soon", "", "ok"))
    corpus = read_file("message_1.html", page)
    assert corpus.posts.values.tolist() == [["Q&A\nsoon", NOON, "Ann"], ["ok", NOON, "Ann"]]
    assert corpus.notes == ("Skipped 1 row with no text.",)


def test_a_whole_facebook_archive_is_refused(read_file, zipped):
    archive = {
        "your_facebook_activity/messages/inbox/ann_1/message_1.json": [{"content": "secret"}]
    }
    with pytest.raises(InputError, match="private messages are not read"):
        read_file("facebook.zip", zipped(archive))


@pytest.mark.parametrize(
    ("stamp", "attachment"),
    [
        ("25/03/21, 12:00 -", "<Media omitted>"),
        ("3/25/21, 12:00\u202fPM -", "<Media omitted>"),
        ("25.3.2021 12.00 -", "<Media omitted>"),
        ("\u200e[25.03.21, 12:00:00]", "\u200eimage omitted"),
    ],
)
def test_whatsapp(read_file, stamp, attachment):
    entries = ["Ann: note: two\n\nlines", 'Ann changed the subject to "a: b"', f"Ann: {attachment}"]
    corpus = read_file("_chat.txt", "".join(f"{stamp} {entry}\r\n" for entry in entries))
    assert corpus.posts.values.tolist() == [["note: two\n\nlines", NOON, "Ann"]]
    assert sum(note.startswith("Skipped 1 row") for note in corpus.notes) == 2


def test_a_whatsapp_name_may_hold_quotation_marks(read_file):
    lines = ['Bob "B" Lee: hello', 'Ann changed the subject from "a" to "b: c"', "Ann: hi"]
    chat = read_file("chat.txt", "\n".join(f"25/03/21, 11:25 - {line}" for line in lines))
    assert chat.posts["author"].tolist() == ['Bob "B" Lee', "Ann"]
