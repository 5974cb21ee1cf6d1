"""Neutral labels in place of the authors' names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pandas as pd

from tdd_core.corpus.corpus import Corpus
from tdd_core.corpus.spelling import plain, respelled, unaccented
from tdd_core.errors import InputError
from tdd_core.text.clean import UNSPACED, clean
from tdd_core.text.speech import is_ordinary
from tdd_core.text.stop_words import ENGLISH

LABEL = r"Author \d+"
CHAT = 60  # authors, up to which each part of a name is looked for too
SOMEONE = "someone"  # for a name that is no author's, or several authors'

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:(?<=n)['’]t\b)?")
_GAP = 3  # characters between two words of a name, at most
_VERBS = ("will", "may")

Name = tuple[str, ...]


def pseudonymise(corpus: Corpus, also: Iterable[str] = (), *, absent: Iterable[str] = ()) -> Corpus:
    """Number the authors from the busiest on, in their column and where the posts name them.

    `also` are further names to take out of the posts, and `absent` authors who have none here.
    Other columns go, since a file's name, a link or a place may tell who wrote. The time stays, and
    so do a label and a topic that vary within an author.

    >>> posts = {"text": ["hi maria!", "Will will"], "author": ["Will", "María P"]}
    >>> pseudonymise(Corpus(pd.DataFrame(posts))).texts
    ['hi Author 2!', 'Author 1 will']
    """
    posts = corpus.posts
    if "author" not in posts:
        raise InputError("These posts have no authors. Choose an author column on the Data page.")
    if isinstance(also, str):
        raise InputError("Give the further names as a list of strings, not as one string.")
    authors = respelled(posts["author"])
    busiest = authors[authors != ""].value_counts().index
    labels = {name: f"Author {number}" for number, name in enumerate(busiest, start=1)}
    known = {plain(name) for name in labels}
    others = {name: SOMEONE for name in absent if name and plain(name) not in known}
    names = _Names(labels | others, [name for name in also if plain(name) not in known])
    kept = {"text": names.hidden(clean(corpus.texts)), "author": authors.map(labels).array}
    for column in ("label", "topic"):
        if column in posts and posts[column].groupby(authors).nunique().max() > 1:
            kept[column] = names.hidden(posts[column].astype("str").fillna("").tolist())
    table = pd.DataFrame(kept, dtype="str")
    for place, column in ((1, "time"), (len(kept), "machine_written")):
        if column in posts:
            table.insert(place, column, posts[column].array)
    counting = corpus.counting
    if listed := counting.stop_words:
        pairs = zip(listed, names.hidden([word.title() for word in listed]), strict=True)
        counting = replace(counting, stop_words=tuple(w for w, now in pairs if now == w.title()))
    looked_for = "names and their parts" if names.is_chat else "whole names alone"
    note = (
        f"The authors were numbered, and columns that could tell them were dropped. In the posts, "
        f"{looked_for} were replaced; nicknames were not."
    )
    return Corpus(table, (note,), counting=counting)


class _Names:
    """Every spelling that is looked for, as its words in lower case and without accents."""

    def __init__(self, labels: dict[str, str], asked: list[str]) -> None:
        meant: dict[Name, set[str]] = defaultdict(set)
        self.in_any_case: set[Name] = set()
        self.is_chat = len(labels) <= CHAT
        for name, label in [*labels.items(), *((name, SOMEONE) for name in asked)]:
            for spelling, in_any_case in _spellings(name, self.is_chat or name in asked):
                meant[spelling].add(label)
                self.in_any_case |= {spelling} if in_any_case else set()
        self.labels = {name: one.pop() if len(one) == 1 else SOMEONE for name, one in meant.items()}
        self.lengths: dict[str, set[int]] = defaultdict(set)
        for spelling in meant:
            self.lengths[spelling[0]].add(len(spelling))

    def hidden(self, texts: Sequence[str]) -> list[str]:
        return [self._hidden(t) if self.lengths.keys() & _words(t) else t for t in texts]

    def _hidden(self, text: str) -> str:
        text, pieces, done = unicodedata.normalize("NFC", text), [], 0
        words = list(_WORD.finditer(text))
        spelt = [unaccented(word[0]).casefold() for word in words]
        for first, word in enumerate(words):
            for length in sorted(self.lengths.get(spelt[first], ()), reverse=True):
                name, run = tuple(spelt[first : first + length]), words[first : first + length]
                is_meant = name in self.in_any_case or not word[0].islower()
                is_whole = run[-1].end() - word.start() <= sum(map(len, name)) + _GAP * (length - 1)
                if name in self.labels and word.start() >= done and is_whole and is_meant:
                    pieces += [text[done : word.start()], self.labels[name]]
                    done = run[-1].end()
        return "".join(pieces) + text[done:]


def _spellings(name: str, is_chat: bool) -> Iterator[tuple[Name, bool]]:
    """Each with whether it counts in lower case too, as chats mostly write it."""
    words, spaced = _words(name), _words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    yield from ((whole, True) for whole in (words, spaced) if len(whole) > 1)
    parts = words if is_chat and (" " in name or len(words) == 2) else ()
    for number, word in enumerate(dict.fromkeys((*parts, "".join(words)))):
        is_word = is_ordinary(word)
        is_short = len(word) < (5 if word.isdigit() else 2 if is_chat else 3)
        if not is_short and (word in _VERBS or word not in ENGLISH) and (is_chat or not is_word):
            # A given name is often in a dictionary; a later part that is in one needs a capital.
            yield (word,), word not in _VERBS and (number == 0 or not is_word)


def _words(text: str) -> Name:
    return tuple(_WORD.findall(unaccented(text).casefold()))
