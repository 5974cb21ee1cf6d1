"""What a sample of cells looks like."""

import re
from collections.abc import Callable, Iterable

from tdd_core.corpus.reading.dates import is_date

NUMBER = re.compile(r"[-+]?\d[\d.,]*(?:[eE][-+]?\d+)?")
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]{1,2}")


def is_value(cell: str) -> bool:
    """A number or a date, which neither a post nor a column's name is."""
    return bool(NUMBER.fullmatch(cell.strip())) or is_date(cell)


def is_code(cell: str) -> bool:
    """A link, or an id such as Cx81q."""
    return cell.isascii() and len(cell.split()) == 1 and bool(re.search(r"[\d/]", cell))


def mostly(test: Callable[[str], bool], cells: Iterable[str]) -> bool:
    results = [test(cell) for cell in cells if cell.strip()]
    return bool(results) and sum(results) >= 0.8 * len(results)


def mean_words(cells: Iterable[str]) -> float:
    counts = [
        0 if is_value(cell) else len(UNSPACED_SCRIPT.sub(" x ", cell[:1000]).split())
        for cell in cells
    ]
    return sum(counts) / max(len(counts), 1)


def is_prose(cells: Iterable[str]) -> bool:
    return mean_words(cells) >= 3
