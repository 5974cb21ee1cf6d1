"""Mastodon's archive (outbox.json, in ActivityPub) and statuses from its API."""

from tdd_core.corpus.reading.markup import plain_text
from tdd_core.corpus.reading.records import Record, dig, text_at

# A public post has this audience in `to`; an unlisted one has it only in `cc`.
PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")
NOT_PUBLIC = "with a post that is not public"


def is_activity(record: Record) -> bool:
    return "object" in record and record.get("type") in ("Create", "Update", "Announce")


def reason_to_skip(record: Record) -> str | None:
    if is_activity(record):
        if record["type"] == "Announce":
            return "with a boost, whose text the archive does not hold"
        return _unless_public(dig(record, "object", "to") or record.get("to"))
    if "attributedTo" in record:  # a post without the activity around it
        return _unless_public(record.get("to"))
    return NOT_PUBLIC if _is_status(record) and record["visibility"] != "public" else None


def as_post(record: Record) -> Record:
    """A post with plain text in place of HTML. Other records pass unchanged."""
    if is_activity(record):
        note = record["object"]
        return {name: dig(note, name) for name in ("id", "published", "url", "inReplyTo")} | {
            "content": plain_text(text_at(note, "content")),
            "author": text_at(record, "actor").rpartition("/")[2],
            "content_warning": dig(note, "summary"),
        }
    if not _is_status(record):
        return record
    text = plain_text(text_at(record, "content"))
    if dig(record, "reblog", "visibility") == "public":
        boosted = plain_text(text_at(record, "reblog", "content"))
        text = f"RT @{text_at(record, 'reblog', 'account', 'acct')}: {boosted}"
    # Boosts and quotes nest another post, which need not be public.
    return record | {"content": text, "text": None, "reblog": None, "quote": None}


def _unless_public(audience: object) -> str | None:
    names = audience if isinstance(audience, list) else [audience]
    return None if any(name in PUBLIC for name in names) else NOT_PUBLIC


def _is_status(record: Record) -> bool:
    return "visibility" in record and "content" in record and "account" in record
