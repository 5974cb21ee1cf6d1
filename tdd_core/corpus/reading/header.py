"""Where a table starts in a grid of cells, and whether its first row names the columns."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import multimode

from tdd_core.corpus.reading.cells import is_prose, is_value, mostly
from tdd_core.corpus.reading.names import is_known, named_for
from tdd_core.corpus.reading.table import Row

SAMPLE_ROWS = 100
MAX_TITLE_ROWS = 30


@dataclass(frozen=True)
class Start:
    """The table's first row. `names_text` says that it is a header which names a text column."""

    row: int
    is_header: bool
    names_text: bool = False


def find_start(rows: list[Row]) -> Start:
    """Judge from the first rows of a file."""
    usual = commonest(filled(row) for row in rows if filled(row))
    if not usual:
        return Start(0, is_header=False)
    enough = usual // 2 + 1
    first_full = next(i for i, row in enumerate(rows) if filled(row) >= enough)
    headers = [i for i in range(len(rows))[:MAX_TITLE_ROWS] if _names_text(rows, i, first_full)]
    if headers:
        # A title such as "Tweets" may stand above the real header.
        wide = (i for i in headers if sum(map(is_known, rows[i])) > 1 or filled(rows[i]) >= enough)
        return Start(next(wide, headers[0]), is_header=True, names_text=True)
    if _looks_like_names(rows[first_full], rows[first_full + 1 :]):
        return Start(first_full, is_header=True)
    return Start(0, is_header=False)


def commonest(widths: Iterable[int]) -> int:
    """In a tie the wider wins, since titles are narrower than the table."""
    return max(multimode(widths), default=0)


def filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def column(rows: list[Row], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row)]


def value_columns(rows: list[Row], width: int) -> list[int]:
    """The positions that hold numbers or dates."""
    return [position for position in range(width) if mostly(is_value, column(rows, position))]


def _names_text(rows: list[Row], index: int, first_full: int) -> bool:
    """A cell that reads "post" or "message" may as well be data, so one name is not enough."""
    row = rows[index]
    texts = named_for("text", row)
    if not texts:
        return False
    if not is_known(texts[0]):
        return index <= first_full and _looks_like_names(row, rows[index + 1 :])
    below = column(rows[index + 1 :], row.index(texts[0]))
    has_values, has_more_names = any(map(is_value, row)), sum(map(is_known, row)) > 1
    if index <= first_full:
        like_data = has_values or (filled(row) > 1 and texts[0] in below)
        return has_more_names or not like_data or is_prose(below)
    if has_values:
        return False
    if has_more_names:
        return not any(named_for("text", above) for above in rows[:index] if filled(above) > 1)
    return not filled(rows[index - 1]) and is_prose(below)


def _looks_like_names(row: Row, below: list[Row]) -> bool:
    over_values = [row[position] for position in value_columns(below, len(row))]
    if filled(over_values):
        return not any(map(is_value, over_values))
    if any(is_value(cell) or cell in column(below, i) for i, cell in enumerate(row) if cell):
        return False
    if any(map(is_known, row)):
        return True
    if filled(row) == 1:
        return False  # a short first post is likelier than an unknown name
    return all(len(cell.split()) <= 2 for cell in row)
