"""Nested records, as JSON gives them."""

from typing import Any

from tdd_core.corpus.reading.table import cell_text, well_formed

Record = dict[str, Any]


def dig(value: object, *path: str) -> Any:
    """The value at a path of keys, or None where the shape is different."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: object, *path: str) -> str:
    found = dig(value, *path)
    return "" if isinstance(found, dict | list) else cell_text(found)


def objects(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def flatten(record: Record) -> dict[str, str]:
    """The single values, two levels deep, under names such as user.screen_name."""
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            for inner, item in value.items():
                if item is not None and not isinstance(item, dict | list):
                    flat[well_formed(f"{name}.{inner}")] = cell_text(item)
        elif value is not None and not isinstance(value, list):
            flat[well_formed(name)] = cell_text(value)
    return flat
