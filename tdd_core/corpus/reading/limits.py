"""How much is read, and the refusals past that."""

from dataclasses import dataclass

from tdd_core.corpus.corpus import MAX_POSTS
from tdd_core.errors import InputError

MEGABYTE = 1024 * 1024
MAX_UPLOAD_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_FILES = 2_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000  # an empty cell costs memory too
MAX_LINES = 20_000_000
MAX_LINE_BYTES = 5 * MEGABYTE  # outside JSON
MAX_JSON_VALUES = 30_000_000  # in one document, which is parsed whole


class LimitError(InputError):
    """Too much input. It ends the whole read, even for one file of an archive."""


def check_shape(rows: int, columns: int = 1) -> None:
    if rows > MAX_POSTS:
        raise LimitError(f"There are more than {MAX_POSTS:,} posts, the limit. Use a part of them.")
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise LimitError(
            f"The table is too large: the limits are {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells. Remove the columns that you do not need."
        )


@dataclass
class Budget:
    """What one read has unpacked so far, over all its files."""

    used: int = 0

    @property
    def left(self) -> int:
        return MAX_UNPACKED_BYTES - self.used

    def check(self, size: int) -> None:
        if size > self.left:
            raise LimitError(
                f"Unpacked, the data is larger than the limit of "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Use a part of it."
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self.used += size


def check_files(count: int) -> None:
    if count > MAX_FILES:
        raise LimitError(f"There are more than {MAX_FILES:,} files, the limit. Use fewer.")
