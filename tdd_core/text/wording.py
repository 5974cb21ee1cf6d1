"""Numbers in sentences."""

import numpy as np


def plural(count: int | np.integer, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
