"""The one table of field names. It serves spreadsheet headers and JSON paths alike."""

import re
import unicodedata
from collections.abc import Iterable

# From the fullest text to the one that may be cut off.
FULL_TEXT = ["note_tweet.text", "extended_tweet.full_text", "full_text", "text"]

# For each role, the best name first. Case, spaces and punctuation do not count.
NAMES = {
    "text": " ".join(FULL_TEXT)
    + """ tweet_text raw_content tweet content record.text post_text message body selftext post
        comment review sentence caption headline tweets texts posts messages comments reviews
        texto texte testo tekst""",
    "id": "id_str id tweet_id status_id post_id message_id comment_id review_id uri",
    "time": """created_at timestamp timestamp_ms datetime date time tweet_created published
        published_at posted_at created created_utc created_time record.created_at posted
        datum fecha""",
    "author": """author screen_name user.screen_name username user.username author.username
        author.handle account.acct handle user author.name sender_name sender from account
        speaker user.name name user_id author_id""",
    "place": """place location user_location tweet_location author.location place.full_name
        country city region state place.name country_code""",
    "label": "label sentiment class category target polarity labels stance emotion rating",
}

# A name that ends in one of these words is a second choice: headline_text, publish_date.
LAST_WORDS = {
    "text": {"text", "content", "body", "message"},
    "time": {"date", "time", "timestamp", "datetime"},
    "place": {"location", "country"},
    "label": {"label", "sentiment"},
}

# A name with one of these words describes an account, an app or another post.
ABOUT_OTHERS = {"user", "account", "author", "profile", "quoted", "retweet", "retweeted", "reply"}
ABOUT_OTHERS |= {"source"}


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", name[:100])
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).lower())


def key(name: str) -> str:
    return "".join(words(name))


RANKS = {
    role: {name: rank for rank, name in enumerate(dict.fromkeys(map(key, names.split())))}
    for role, names in NAMES.items()
}


def is_known(name: str) -> bool:
    return any(key(name) in ranks for ranks in RANKS.values())


def is_about_others(name: str) -> bool:
    return not ABOUT_OTHERS.isdisjoint(words(name))


def named_for(role: str, names: Iterable[str]) -> list[str]:
    """The names that suggest a role, best first."""
    ranked = []
    for name in names:
        parts = words(name)
        if "".join(parts) in RANKS[role]:
            ranked.append((RANKS[role]["".join(parts)], name))
        elif (
            2 <= len(parts) <= 3
            and parts[-1] in LAST_WORDS.get(role, ())
            and not is_about_others(name)
        ):
            ranked.append((len(RANKS[role]), name))
    return [name for _, name in sorted(ranked, key=lambda pair: pair[0])]
