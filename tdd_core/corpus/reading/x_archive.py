"""The archive that X gives an account's owner. Only the tweets are read."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator

from tdd_core.corpus.reading.json_posts import read_documents
from tdd_core.corpus.reading.json_text import parse_json
from tdd_core.corpus.reading.lines import to_utf8
from tdd_core.corpus.reading.messages import naming, quoted
from tdd_core.corpus.reading.records import Record, dig, objects, text_at
from tdd_core.corpus.reading.sources import Upload
from tdd_core.corpus.reading.table import Table
from tdd_core.errors import InputError

POSTS = re.compile(r"(tweets?|note-tweet)(-part\d+)?\.js")
TELLTALE = re.compile(r"(tweets?|direct-messages?(-group)?)(-part\d+)?\.js")
# Each file is a script that assigns one JSON array. Archives from before 2019 use Grailbird.
ASSIGNMENT = re.compile(rb"\s*(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.(tweets)_\w+)\s*=")
CUT_OFF = re.compile(r"((?:@\w+ )*)(.+)…(?: https://t\.co/\w+)*", re.DOTALL)

# The whole texts of long posts, by the second at which each was posted.
FullTexts = dict[str, list[str]]


def is_script(data: bytes) -> bool:
    return bool(_kind(data))


def long_posts(files: list[Upload]) -> tuple[list[Upload], FullTexts]:
    """Set note-tweet.js apart from the other files: it completes tweets.js and adds no posts."""
    others = [file for file in files if _kind(file.data) != "note_tweet"]
    full_texts: FullTexts = defaultdict(list)
    for file in files:
        if others and _kind(file.data) == "note_tweet":
            with naming(file.name):
                for item in _items(to_utf8(file.data)[0], Table()):
                    note = item.get("noteTweet")
                    full_texts[_clock(note, "createdAt")].append(text_at(note, "core", "text"))
    return others or files, full_texts


def read_script(data: bytes, full_texts: FullTexts) -> Table:
    if _kind(data) not in ("tweet", "tweets"):
        raise InputError(
            f"This part of an X archive ({quoted(_kind(data))}) is not read, as it may be "
            "private. Choose tweets.js, or the archive's zip."
        )
    table = Table()
    return read_documents((_completed(item, full_texts) for item in _items(data, table)), table)


def _kind(data: bytes) -> str:
    match = ASSIGNMENT.match(data)
    return (match[1] or match[2]).decode() if match else ""


def _items(script: bytes, table: Table) -> Iterator[Record]:
    for document in parse_json(script.partition(b"=")[2].rstrip().removesuffix(b";"), table):
        items = objects(document)
        if isinstance(document, list):
            table.skipped["with a value that is not a post"] += len(document) - len(items)
        yield from items


def _clock(record: object, field: str) -> str:
    """The two files spell dates differently but times of day alike."""
    match = re.search(r"\d\d:\d\d:\d\d", text_at(record, field))
    return match[0] if match else ""


def _completed(item: Record, full_texts: FullTexts) -> Record:
    """No id links a long post to its tweet, so the time and the opening words must both match."""
    tweet: Record = item["tweet"] if isinstance(dig(item, "tweet"), dict) else item
    candidates = full_texts.get(_clock(tweet, "created_at")) if full_texts else None
    if candidates and (cut := CUT_OFF.fullmatch(text_at(tweet, "full_text"))):
        opening = html.unescape(cut[2]).partition("https://")[0][:40]
        for whole in candidates:
            for mentions in ("", cut[1]):  # a reply's leading mentions are in the tweet alone
                if html.unescape(mentions + whole).startswith(cut[1] + opening):
                    return tweet | {"full_text": mentions + whole}
    return tweet
