"""Edits that leave a post as natural text. Each takes and returns a Polars series of posts."""

import html
import re
from collections.abc import Callable, Sequence
from html.entities import html5

import polars as pl

Edit = Callable[[pl.Series], pl.Series]

# Chinese and Japanese put no space after a link or a handle, so their characters end one.
UNSPACED = r"\u3001-\u9fff\uff00-\uffef"
_REST = rf"[^\s{UNSPACED}]"
# The last branch is a link that the platform cut off: "htt…".
URL = (
    rf"(?i)https?://{_REST}*|(?-u:\b)(?:www\.[\w-]+\.|pic\.twitter\.com/|t\.co/){_REST}+"
    r"|\b(?:https?:?/?|htt?)…"
)
_HANDLE = rf"@(?:[\w--{UNSPACED}]+|\w+)"
# \B keeps the @ of an email address from starting a mention. The optional tail is the server of a
# Mastodon or Bluesky handle.
MENTION = rf"(?-u:\B){_HANDLE}(?:@[\w-]+(?:\.[\w-]+)+|(?:[.-]\w+)*\.bsky\.social)?"
RETWEET = rf"^(?:\s*RT\s*{_HANDLE}[:：]?)+"

# A semicolon is required, unlike in html.unescape, which would read "&not" in "this&nothing".
_ENTITY = r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]*;)"
_ESCAPES = r"(?:<U\+(?:000[0-9A-Fa-f]|0010)?[0-9A-Fa-f]{4}>)+"


def repair(texts: pl.Series) -> pl.Series:
    """Turn `&amp;` and R's `<U+0001F97A>` back into the characters that they stand for."""
    return substitute(substitute(texts, _ENTITY, _entity), _ESCAPES, _escapes)


def drop_urls(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(URL, " ")


def drop_retweet_prefixes(texts: pl.Series) -> pl.Series:
    return texts.str.replace(RETWEET, "")


def mask_mentions(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(f"(?:{MENTION})(?:{_HANDLE})*", "@user")


def tidy_spaces(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(r"\s{2,}|[^\S ]", " ").str.strip_chars()


def clean(texts: Sequence[str]) -> list[str]:
    """The default edits, all at once. No post is dropped.

    >>> clean(["RT @ann: Q&amp;A with @bob https://example.org"])
    ['Q&A with @user']
    """
    series = pl.Series(texts, dtype=pl.String)
    for edit in (repair, drop_urls, drop_retweet_prefixes, mask_mentions, tidy_spaces):
        series = edit(series)
    return series.to_list()


def substitute(texts: pl.Series, pattern: str, repl: Callable[[re.Match[str]], str]) -> pl.Series:
    """`re.sub` with a function, paying Python's price only for the posts that match."""
    rows = texts.str.contains(pattern).arg_true()
    if rows.is_empty():
        return texts
    compiled = re.compile(pattern)
    return texts.clone().scatter(rows, [compiled.sub(repl, text) for text in texts.gather(rows)])


def _entity(match: re.Match[str]) -> str:
    name = match[1]
    return html.unescape(f"&{name}") if name in html5 or name[0] == "#" else f"&{name}"


def _escapes(match: re.Match[str]) -> str:
    characters = "".join(chr(int(code, 16)) for code in re.findall(r"\+(\w+)", match[0]))
    # The trip through UTF-16 joins an emoji that was written as two surrogate halves.
    return characters.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
