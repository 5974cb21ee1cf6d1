"""Tweets from X's API (v1.1 and v2) and from scrapers."""

from collections.abc import Callable

from tdd_core.corpus.reading.names import FULL_TEXT
from tdd_core.corpus.reading.records import Record, dig, objects, text_at

TEXT_PATHS = [name.split(".") for name in [*FULL_TEXT, "rawContent", "content"]]
NESTED = {"retweeted_status", "retweetedTweet", "quoted_status", "quotedTweet"}
NESTED |= {"extended_tweet", "note_tweet"}


def attacher(page: Record) -> Callable[[object], object]:
    """A page lists users, places and retweeted tweets once. Give each tweet its own."""
    users = _by_id(dig(page, "includes", "users") or page.get("users"))
    places = _by_id(dig(page, "includes", "places"))
    tweets = _by_id(dig(page, "includes", "tweets"))

    def with_author(tweet: Record) -> Record:
        user = users.get(text_at(tweet, "author_id") or text_at(tweet, "user_id"))
        return {"author" if "author_id" in tweet else "user": user} | tweet if user else tweet

    def attach(tweet: object) -> object:
        if not isinstance(tweet, dict):
            return tweet
        if place := places.get(text_at(tweet, "geo", "place_id")):
            tweet["place"] = place
        for reference in objects(tweet.get("referenced_tweets")):
            reference.update(with_author(tweets.get(text_at(reference, "id"), {})))
        return with_author(tweet)

    return attach


def with_full_text(tweet: Record) -> Record:
    """Long tweets and retweets are cut off in their own text field, and whole elsewhere."""
    if NESTED.isdisjoint(tweet) and "referenced_tweets" not in tweet:
        return tweet
    text = _text(tweet)
    original = tweet.get("retweeted_status") or tweet.get("retweetedTweet")
    for reference in objects(tweet.get("referenced_tweets")):
        if reference.get("type") == "retweeted":
            original = reference
    if whole := _text(original):
        prefix, colon, _ = text.partition(": ")
        if colon and prefix.startswith("RT @"):
            text = f"{prefix}: {whole}"
    plain = {name: value for name, value in tweet.items() if name not in NESTED}
    return plain | {next((path[0] for path in TEXT_PATHS if path[0] in plain), "text"): text}


def _text(tweet: object) -> str:
    return next(filter(None, (text_at(tweet, *path) for path in TEXT_PATHS)), "")


def _by_id(items: object) -> dict[str, Record]:
    return {text_at(item, "id"): item for item in objects(items) if text_at(item, "id")}
