"""Where the posts are in a JSON document, whatever wraps them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import Any

from tdd_core.corpus.reading import bluesky, mastodon, messenger, x_api
from tdd_core.corpus.reading.grid import read_grid
from tdd_core.corpus.reading.names import named_for
from tdd_core.corpus.reading.records import Record, dig, flatten, objects
from tdd_core.corpus.reading.table import Table, cell_text

# Keys under which services list their posts.
LISTS = ["orderedItems", "tweets", "statuses", "data", "feed", "posts", "records", "messages"]
LISTS += ["items", "results", "children"]
# Keys under which they wrap a single post.
WRAPPERS = ["tweet", "post", "data", "value", "_source"]
MAX_DEPTH = 4


def read_documents(documents: Iterable[object], table: Table) -> Table:
    documents = iter(documents)
    top = list(islice(documents, 2))
    if len(top) == 1 and isinstance(rows := top[0], list) and _is_grid(rows):
        return read_grid(([cell_text(cell) for cell in row] for row in rows), table)
    return table.fill_records(_rows(chain(top, documents), table))


def _is_grid(rows: list[Any]) -> bool:
    """Equally long rows of single values, as pandas and spreadsheets write them."""
    return len(rows) > 1 and all(
        isinstance(row, list)
        and len(row) == len(rows[0]) > 1
        and not any(isinstance(cell, list | dict) for cell in row)
        for row in rows
    )


def _rows(documents: Iterable[object], table: Table) -> Iterator[dict[str, str]]:
    for document in documents:
        for item in _posts(document):
            if isinstance(item, str):
                yield {"text": item}
            elif not isinstance(item, dict):
                table.skipped["with a value that is not a post"] += 1
            elif reason := mastodon.reason_to_skip(item) or bluesky.reason_to_skip(item):
                table.skipped[reason] += 1
            else:
                yield flatten(x_api.with_full_text(messenger.mended(mastodon.as_post(item))))


def _posts(value: object, depth: int = 0) -> Iterator[object]:
    if isinstance(value, list) and depth < MAX_DEPTH:
        for item in value:
            yield from _posts(item, depth + 1)
    elif not isinstance(value, dict) or depth >= MAX_DEPTH or _is_post(value):
        yield value
    elif (rows := _data_frame_rows(value)) is not None:
        yield from rows
    elif name := _holder(value):
        attach = x_api.attacher(value)
        inner = value[name]
        if isinstance(inner, dict) and "uri" in value:  # Bluesky keeps the id beside the record
            inner = {"uri": value["uri"]} | inner
        yield from map(attach, _posts(inner, depth + 1))
    elif names := [name for name, items in value.items() if _holds_posts(items)]:
        for name in names:  # such as "train" and "test"
            key = {"key": name} if names[1:] else {}
            items = map(x_api.attacher(value), _posts(value[name], depth + 1))
            yield from (key | item if isinstance(item, dict) else item for item in items)
    elif value and all(isinstance(item, dict) and _is_post(item) for item in value.values()):
        yield from ({"key": name} | item for name, item in value.items())
    else:
        yield value


def _is_post(record: Record) -> bool:
    if isinstance(dig(record, "record", "text"), str) or mastodon.is_activity(record):
        return True
    has_text = any(isinstance(record[name], str) for name in _text_fields(tuple(record)))
    # An envelope may have a "message" of its own, such as "ok".
    return has_text and (
        "id" in record or not any(objects(record[n]) for n in LISTS if n in record)
    )


def _holder(record: Record) -> str | None:
    """The key under which a page or an envelope holds its posts."""
    for name in LISTS:
        items = record.get(name)
        if isinstance(items, list) and (objects(items[:1]) or "id" not in record):
            return name
    for name in WRAPPERS:
        if isinstance(record.get(name), dict):
            return name
    return None


def _holds_posts(value: object) -> bool:
    return isinstance(value, list) and any(map(_is_post, objects(value[:10])))


def _data_frame_rows(record: Record) -> Iterator[Record] | None:
    """A table saved by columns, or split into its names and rows, as pandas and R do."""
    names, rows = record.get("columns"), record.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        names = [cell_text(name) for name in names]
        return (
            dict(zip(names, row, strict=False)) if isinstance(row, list) else {} for row in rows
        )
    texts = _text_fields(tuple(record))
    first = record[texts[0]] if texts else None
    if isinstance(first, list) and not objects(first):
        columns = {name: cells for name, cells in record.items() if isinstance(cells, list)}
        return (dict(zip(columns, row, strict=True)) for row in zip_longest(*columns.values()))
    if isinstance(first, dict) and first and all(map(str.isdigit, first)):
        keyed = {name: cells for name, cells in record.items() if isinstance(cells, dict)}
        return ({name: cells.get(row) for name, cells in keyed.items()} for row in first)
    return None


@lru_cache(maxsize=256)
def _text_fields(names: tuple[str, ...]) -> list[str]:
    return named_for("text", names)
