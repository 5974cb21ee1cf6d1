"""Bluesky's export: a CAR file of CBOR records (https://atproto.com/specs/repository)."""

import io
from collections.abc import Iterator

import cbor2

from tdd_core.corpus.reading.messages import opening
from tdd_core.corpus.reading.records import Record, dig, objects, text_at
from tdd_core.corpus.reading.table import Table

POST = "app.bsky.feed.post"
NOT_A_POST = "with a like, a follow or another record that is not a post"
CID_BYTES = 36  # version, codec, hash name, hash length, and a SHA-256 digest


def is_repository(data: bytes) -> bool:
    """After its length, the header is a CBOR map of `roots` and `version`."""
    return data[1:8] == b"\xa2eroots" or data[1:10] == b"\xa2gversion"


def reason_to_skip(record: Record) -> str | None:
    kind = record.get("$type")
    if isinstance(kind, str) and kind.startswith(("app.bsky.", "chat.bsky.")):
        return None if kind in (POST, "app.bsky.feed.defs#postView") else NOT_A_POST
    return None


def read_repository(data: bytes) -> Table:
    table = Table()
    posts, keys, account = {}, dict[bytes, str](), ""
    with opening("Bluesky export"):
        for cid, block in _blocks(data):
            if dig(block, "$type") == POST:
                posts[cid] = {name: text_at(block, name) for name in ("text", "createdAt")}
            elif dig(block, "$type"):
                table.skipped[NOT_A_POST] += 1
            elif dig(block, "did"):  # the signed commit
                account = text_at(block, "did")
            else:
                keys.update(_record_keys(block))
        return table.fill_records(
            post | {"uri": f"at://{account}/{keys[cid]}" if cid in keys else "", "author": account}
            for cid, post in posts.items()
        )


def _blocks(data: bytes) -> Iterator[tuple[bytes, object]]:
    stream = io.BytesIO(data)
    _section(stream)  # the header
    while stream.tell() < len(data):
        section = _section(stream)
        yield section[:CID_BYTES], cbor2.loads(section[CID_BYTES:])


def _section(stream: io.BytesIO) -> bytes:
    """A LEB128 length, and then that many bytes."""
    length = 0
    for shift in range(0, 63, 7):
        (byte,) = stream.read(1)
        length |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return stream.read(length)


def _record_keys(node: object) -> Iterator[tuple[bytes, str]]:
    """A tree node's entries. Each key shares its first `p` bytes with the key before."""
    key = b""
    for entry in objects(dig(node, "e")):
        key = key[: entry["p"]] + entry["k"]
        yield entry["v"].value[1:], key.decode()  # a link is a zero byte and then the CID
