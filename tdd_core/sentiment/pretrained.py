"""A transformer that came trained for sentiment."""

from functools import lru_cache

import pandas as pd

from tdd_core.models.encoder import Encoder
from tdd_core.progress import Progress, Report
from tdd_core.sentiment.moods import from_chances, require_moods


def scores(texts: list[str], name: str, progress: Report) -> pd.DataFrame:
    progress(Progress("Loading the sentiment model"))
    encoder = _classifier(name)
    moods = require_moods(encoder.labels)
    chances = encoder.rows(
        texts, lambda states: encoder.head(states[:, 0]).softmax(1), progress, "Scoring sentiment"
    )
    return from_chances(chances.reshape(len(texts), len(moods)), moods)


@lru_cache(maxsize=1)
def _classifier(name: str) -> Encoder:
    return Encoder(name, classifier=True)
