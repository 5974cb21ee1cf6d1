"""Real or generated? Posts to guess at, with the discriminator's own guess for each."""

import numpy as np
import pandas as pd

from tdd_core.alignment.comparison import Comparison
from tdd_core.alignment.discriminator import FOLDS, discriminate
from tdd_core.errors import InputError
from tdd_core.text.tokens import tokenise

MOST_A_SIDE = 1000


def questions(comparison: Comparison) -> pd.DataFrame:
    """`text`, `generated` and `suspected`, with as many held-out posts as generated ones.

    The discriminator guesses at a post without having learnt from it.
    """
    sides = comparison.posts.query("side != 'original'").groupby("side")
    size = min(comparison.real, comparison.candidates, MOST_A_SIDE)
    if size < FOLDS or not comparison.has_held_out:
        raise InputError(f"The quiz needs {FOLDS} generated and {FOLDS} held-out posts at least.")
    posts = sides.sample(size, random_state=0).sort_values("side", ascending=False, kind="stable")
    real, generated = np.arange(2 * size).reshape(2, size)
    suspicion = discriminate(tokenise(posts["text"]), real, generated, seed=0).suspicion
    return pd.DataFrame(
        {
            "text": posts["text"].array,
            "generated": posts["side"].array == "candidate",
            "suspected": suspicion > 0,
        }
    )
