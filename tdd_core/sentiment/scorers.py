"""The choice of scorer. A string names one:

`vader`; `pretrained`; a model on the Hugging Face Hub or in a folder; the folder of a model that
was trained here; or `trained:` and the id of one in the workspace.
"""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from tdd_core import hosting
from tdd_core.corpus.corpus import Posts, as_corpus
from tdd_core.errors import InputError, MissingModel
from tdd_core.progress import Report, silent
from tdd_core.sentiment import recipe, vader
from tdd_core.sentiment.trained import Course, Cover, SentimentModel, load_sentiment
from tdd_core.store.records import RECORD
from tdd_core.store.workspace import Shelf

VADER, TRAINED = "vader", "trained:"
DEFAULT_PRETRAINED = "cardiffnlp/twitter-roberta-base-sentiment-latest"
PRETRAINED = {
    DEFAULT_PRETRAINED: "Twitter RoBERTa",
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english": "DistilBERT SST-2",
}

MODELS = Shelf("scorers", Course, is_named=True)
COVERS = Shelf("scorers", Cover, is_named=True)

_LEXICON_RATE = 1.5e6  # characters a second


def score_sentiment(
    posts: Posts,
    scorer: str | Path | SentimentModel = VADER,
    *,
    negative: float = -vader.NEUTRAL_BAND,
    positive: float = vader.NEUTRAL_BAND,
    progress: Report = silent,
) -> pd.DataFrame:
    """A row for each post: its `compound` score from -1 to 1, and its `label`.

    The thresholds are VADER's. Any other scorer gives its own labels.

    >>> score_sentiment(["I don’t love this", "a table", "❤️"])["label"].tolist()
    ['negative', 'neutral', 'positive']
    """
    corpus = as_corpus(posts)
    if isinstance(scorer, str) and scorer.lower() == VADER:
        return vader.labelled(vader.compounds(corpus.posts["text"], progress), negative, positive)
    if (negative, positive) != (-vader.NEUTRAL_BAND, vader.NEUTRAL_BAND):
        raise InputError("Thresholds are for VADER alone. Leave them out with another scorer.")
    if isinstance(scorer, SentimentModel):
        return scorer.score(corpus, progress)
    name = DEFAULT_PRETRAINED if scorer == "pretrained" else str(scorer)
    if name.startswith(TRAINED):
        return _resident(name).score(corpus, progress)
    if Path(name, RECORD).is_file():
        return load_sentiment(name).score(corpus, progress)
    recipe.require_few_enough(len(corpus))
    hosting.require_allowed(name)
    from tdd_core.sentiment import pretrained

    try:
        return pretrained.scores(corpus.texts, name, progress)
    except MissingModel as error:
        raise MissingModel(
            f"The model {name!r} could not be found or downloaded, so nothing was scored. Check "
            "the internet connection, or choose VADER, another pretrained model, or one that you "
            "train on your own labels."
        ) from error


def name_of(scorer: str) -> str:
    if scorer.startswith(TRAINED):
        return _cover(scorer).name
    return {VADER: "VADER", **PRETRAINED}.get(scorer) or recipe.short_name(scorer)


def needs_model(scorer: str) -> bool:
    if scorer.startswith(TRAINED):
        return _cover(scorer).recipe.method != "words"
    return scorer != VADER


def seconds(scorer: str, characters: float) -> float:
    if needs_model(scorer):
        return recipe.scoring_seconds(characters)
    return characters / _LEXICON_RATE + 3 * (scorer != VADER)


def explain(text: str, scorer: str, progress: Report = silent) -> pd.DataFrame:
    """Each `word` and its `valence`: for a model, how far the score falls without that word.

    Every row has the whole text's scores too.
    """
    words = [] if scorer == VADER else text.split()
    without = [" ".join(words[:n] + words[n + 1 :]) for n in range(len(words))]
    scores = score_sentiment([text, *without], scorer, progress=progress)
    whole, less = scores.iloc[0], scores["compound"].to_numpy()[1:]
    falls = pd.DataFrame({"word": words, "valence": whole["compound"] - less})
    return (vader.explain_sentiment(text) if scorer == VADER else falls).assign(**whole)


def _cover(scorer: str) -> Cover:
    if (model := scorer.removeprefix(TRAINED)) not in COVERS:
        raise InputError(
            "The model that scored these posts is not stored here, so it cannot score others. "
            "Choose another scorer on the Sentiment page."
        )
    return COVERS.load(model)


@lru_cache(maxsize=1)
def _resident(scorer: str) -> SentimentModel:
    return load_sentiment(MODELS.folder(scorer.removeprefix(TRAINED)))
