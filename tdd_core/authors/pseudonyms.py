"""Neutral labels in place of the authors' names."""

import re
from collections import defaultdict

import pandas as pd

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.spelling import respelled
from tdd_core.errors import InputError
from tdd_core.text.clean import UNSPACED, clean
from tdd_core.text.speech import is_ordinary
from tdd_core.text.stop_words import ENGLISH

LABEL = r"Author \d+"
CHAT = 60  # authors, up to which each part of a name is looked for too
SOMEONE = "someone"  # for a part that several names share

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_VERBS = ("will", "may")
_GAP = 3  # characters between two words of a name, at most

Names = dict[tuple[str, ...], str]


def pseudonymise(corpus: Corpus) -> Corpus:
    """Number the authors from the busiest on, in their column and where the posts name them.

    Other columns go, since a file's name, a link or a place may tell who wrote. The time stays, and
    so do a label and a topic that vary within an author.

    >>> posts = {"text": ["hi maria!", "Will will"], "author": ["Will", "Maria P"]}
    >>> pseudonymise(Corpus(pd.DataFrame(posts))).texts
    ['hi Author 2!', 'Author 1 will']
    """
    posts = corpus.posts
    if "author" not in posts:
        raise InputError("These posts have no authors. Choose an author column on the Data page.")
    authors = respelled(posts["author"])
    busiest = authors[authors != ""].value_counts().index
    labels = {name: f"Author {number}" for number, name in enumerate(busiest, start=1)}
    names = _names(labels)
    kept = {"text": _replaced(clean(corpus.texts), names), "author": authors.map(labels)}
    for column in ("label", "topic"):
        if column in posts and posts[column].groupby(authors).nunique().max() > 1:
            kept[column] = _replaced(posts[column].astype("str").fillna("").tolist(), names)
    table = pd.DataFrame(kept).astype("str")
    for place, column in ((1, "time"), (len(kept), "machine_written")):
        if column in posts:
            table.insert(place, column, posts[column])
    note = "Names were replaced with neutral labels, and columns that could tell them were dropped."
    return Corpus(table, (note,), counting=corpus.counting)


def _names(labels: dict[str, str]) -> Names:
    """Each name as its words in lower case."""
    found: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for name, label in labels.items():
        words = tuple(word.casefold() for word in _WORD.findall(name))
        if len(labels) <= CHAT:
            parts = [(word,) for word in words if _may_be_name(word)]
            spaced = tuple(
                w.casefold() for w in _WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
            )
            for spelling in (words, spaced, *parts * (" " in name)):
                found[spelling].add(label)
        elif len(words) > 1 or (words and len(words[0]) > 2 and not is_ordinary(words[0])):
            found[words].add(label)
    return {name: one.pop() if len(one) == 1 else SOMEONE for name, one in found.items() if name}


def _may_be_name(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and (word in _VERBS or word not in ENGLISH)


def _replaced(texts: list[str], names: Names) -> pd.Series:
    """In any case, since chats seldom use capitals. Only "will" and "may" need one."""
    lengths: dict[str, set[int]] = defaultdict(set)
    for name in names:
        lengths[name[0]].add(len(name))

    def replace(text: str) -> str:
        words, pieces, done = list(_WORD.finditer(text)), [], 0
        spelt = [word[0].casefold() for word in words]
        for first, word in enumerate(words):
            for length in sorted(lengths.get(spelt[first], ()), reverse=True):
                name, run = tuple(spelt[first : first + length]), words[first : first + length]
                is_plain = len(name) == 1 and word[0] in _VERBS
                is_whole = run[-1].end() - word.start() <= sum(map(len, name)) + _GAP * (length - 1)
                if name in names and word.start() >= done and is_whole and not is_plain:
                    pieces += [text[done : word.start()], names[name]]
                    done = run[-1].end()
        return "".join(pieces) + text[done:]

    return pd.Series(
        [replace(t) if lengths.keys() & _WORD.findall(t.casefold()) else t for t in texts]
    )
