"""Labels that differ only in how they were typed are one label."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_WHOLE = re.compile(r"^(-?\d+)\.0+$")


def plain(label: str) -> str:
    """What two spellings of one label have in common.

    >>> plain(" Very  good.") == plain("very good"), plain("1.0")
    (True, '1')
    """
    label = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
    return _WHOLE.sub(r"\1", label.removesuffix(".") or label)


def unaccented(text: str) -> str:
    """
    >>> unaccented("Zoë García")
    'Zoe Garcia'
    """
    if text.isascii():
        return text
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare)


def usual_spellings(labels: pd.Series) -> dict[str, str]:
    """For each label that occurs, the commonest spelling of it."""
    usual: dict[str, str] = {}
    found = labels.value_counts().index
    return {label: usual.setdefault(plain(label), label.strip()) for label in found}


def respelled(labels: pd.Series) -> pd.Series:
    """As text, each in its commonest spelling; empty where one is missing."""
    labels = labels.astype("str").fillna("")
    return labels.map(usual_spellings(labels)).astype("str")


def is_among(labels: pd.Series, wanted: Iterable[str]) -> NDArray[np.bool_]:
    """In any spelling."""
    labels, plains = labels.astype("str"), {plain(str(label)) for label in wanted}
    return labels.isin([one for one in labels.dropna().unique() if plain(one) in plains]).to_numpy()
