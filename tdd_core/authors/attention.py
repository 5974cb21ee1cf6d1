"""Attribution by an attention BiLSTM, which shows the words that it weighed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tdd_core.authors.attribution import Case
from tdd_core.authors.roster import Roster
from tdd_core.progress import Report
from tdd_core.text.terms import most_frequent

NAME = "Attention BiLSTM"
VOCABULARY = 15_000
LONGEST = 100  # words
BATCH_TOKENS = 1024
POSTS_SEEN = 50_000  # by training, which makes 2 to 12 passes to come near it
LEARNING_RATE = 8e-3
HEAVY = 0.5  # of the weight of a post's heaviest word


@dataclass(frozen=True, eq=False)
class Weighed:
    """The scores, as a row of the attribution table, and what the model did with each test post.

    Attributes:
        posts: its `row`, and its `true` and its `predicted` author.
        words: every `term` of those posts with its `row` and `weight`. A post's weights sum to 1.
    """

    table: pd.DataFrame
    posts: pd.DataFrame
    words: pd.DataFrame
    notes: tuple[str, ...] = ()


def excess(words: pd.DataFrame) -> pd.Series:
    """Each term's weight beyond an even share of its posts; else the commonest would lead."""
    even = 1 / words.groupby("row")["weight"].transform("size")
    return (words["weight"] - even).groupby(words["term"]).sum()


def heaviest(words: pd.DataFrame) -> pd.Series:
    """By row: the post's heavy terms, with spaces between."""
    is_heavy = words["weight"] >= HEAVY * words.groupby("row")["weight"].transform("max")
    return words[is_heavy].groupby("row")["term"].agg(" ".join)


def weigh(texts: list[str], who: Roster, seed: int, progress: Report) -> Weighed:
    """On the same split as `attribute`. A tenth of its training posts serve for early stopping."""
    import torch

    from tdd_core.models.attentive import Attentive
    from tdd_core.models.device import best_device, seeded
    from tdd_core.models.language import batches, by_length, padded
    from tdd_core.models.training import fit

    case, rng = Case(texts, who, seed), np.random.default_rng(seed)
    tokens, uses = case.documents.tokens, case.documents.counts[case.training].sum(0)
    numbers = np.zeros(len(uses), dtype=int)  # 0 stands for every rare word, and for no word
    known = most_frequent(uses * (uses > 1), VOCABULARY)
    numbers[known] = 1 + np.arange(len(known))
    posts = np.split(numbers[tokens.ids], tokens.lengths.cumsum()[:-1])
    sequences = [
        [c, *(p[:LONGEST].tolist() or [0])] for c, p in zip(case.codes, posts, strict=True)
    ]
    checked, fitted = np.split(rng.permutation(case.training), [1 + len(case.training) // 10])
    epochs = int(np.clip(round(POSTS_SEEN / len(fitted)), 2, 12))
    with seeded(seed):
        model = Attentive(1 + len(known), len(case.classes)).to(best_device())
        fit(
            model,
            model.loss,
            torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0.1, fused=True),
            [
                batch
                for _ in range(epochs)
                for batch in batches([sequences[row] for row in fitted], BATCH_TOKENS, rng)
            ],
            batches([sequences[row] for row in checked], BATCH_TOKENS, rng),
            epochs=epochs,
            checks=epochs,
            progress=progress,
        )
    predicted, spelt, words = np.empty_like(case.test), tokens.lists(), []
    for places in by_length([len(sequences[row]) for row in case.test], BATCH_TOKENS, rng):
        with torch.no_grad():
            logits, weights = model(padded([sequences[row] for row in case.test[places]]))
        predicted[places] = logits.argmax(1).cpu().numpy()
        for row, own in zip(case.test[places], weights.tolist(), strict=True):
            words += [(case.source[row], *pair) for pair in zip(spelt[row], own, strict=False)]
    names = np.array(case.classes, dtype=object)
    tested = {"true": names[case.codes[case.test]], "predicted": names[predicted]}
    return Weighed(
        pd.DataFrame([case.row("Words in order", NAME, predicted)]),
        pd.DataFrame({"row": case.source[case.test], **tested}),
        pd.DataFrame(words, columns=["row", "term", "weight"]),
        tuple(case.notes),
    )
