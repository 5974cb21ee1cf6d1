"""One GPT-2 for all authors. It learns to rebuild a post from its content words and its author:

    sore arm second dose | B
    My arm is SO sore after that second dose!

With no words before the bar, it writes a new post. Letters stand for the authors, so that what
GPT-2 knows of a name plays no part.
"""

from copy import copy
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Self

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import PreTrainedModel

from tdd_core.authors.stylist import Cast, Stylist
from tdd_core.generation.aligning import Written
from tdd_core.generation.base import Schooling
from tdd_core.generation.gpt2 import Gpt2
from tdd_core.generation.screen import Demand
from tdd_core.generation.settings import Sampling, Training
from tdd_core.models.device import side_by_side
from tdd_core.models.embedding import embed
from tdd_core.models.language import PAD, token_counts
from tdd_core.models.pretrained import Pretrained
from tdd_core.models.sampling import sample
from tdd_core.models.tilt import Tilt
from tdd_core.progress import Report
from tdd_core.text.stop_words import ENGLISH
from tdd_core.text.tokens import tokenise

WITH_WORDS = 0.65  # the share of the training posts that are given their content words
FEWEST_KEPT = 0.35  # the share of them that such a post is given, at the least
MOST_WORDS = 16
DRAFTS = 20  # for each of two prompts
TEMPERATURE = 0.8
STYLE_PULL = 0.9  # of the log ratio of an author's use of a token to everyone's
WORD_PULL = 1.0  # towards the input's content words
ENOUGH_MEANING = 0.75  # cosine, beyond which a draft gains little
MEANING_WEIGHT = 2.0  # beside the critic's confidence in the author
LIKELY = 0.3  # of the critic's confidence in any other author, for a new post to be kept
_PRIOR = 2.0  # uses


def content_words(texts: list[str]) -> list[list[str]]:
    """In their order, without what gives a style away: case, marks, emoji and the # of a tag."""
    return [
        list(dict.fromkeys(w.lstrip("#") for w in words if w[-1].isalnum()))[:MOST_WORDS]
        for words in tokenise(texts).without(ENGLISH).lists()
    ]


def _prompt(words: list[str], author: int) -> str:
    return "".join(f" {word}" for word in words) + f" | {ascii_uppercase[author]}\n"


class _AfterPrompt(Pretrained):
    line_break: int

    def is_scored(self, targets: Tensor) -> Tensor:
        breaks = targets == self.line_break
        return (breaks.cumsum(1) > breaks.long()) & (targets != PAD)


class _Writer(Gpt2):
    """Its training posts each stand under their prompt."""

    def _network(self, source: PreTrainedModel) -> Pretrained:
        model = _AfterPrompt(source, self.encode([p.split("\n")[1] for p in self.fitted_posts]))
        model.line_break = self.encode(["\n"])[0][-2]
        return model

    def voice(self, posts: list[str], author: int) -> "_Writer":
        """The same model, as a generator of one author's posts."""
        voice = copy(self)
        voice.schooling = replace(self.schooling, training_posts=posts)
        voice.sequences = self.encode(posts)
        voice.context = self._prompt(_prompt([], author))
        return voice


class Prompted(Stylist):
    def __init__(self, cast: Cast, writer: _Writer) -> None:
        taught = writer.schooling
        model, curve = taught.training.model, cast.curve or taught.curve
        super().__init__(replace(cast, model=model, curve=curve, revision=taught.revision))
        self.writer = writer
        self.voices = {
            name: writer.voice(posts, number)
            for number, (name, posts) in enumerate(cast.posts.items())
        }
        counts = torch.stack(
            [token_counts(v.sequences, writer.model.vocabulary) for v in self.voices.values()]
        )
        expected = (counts / counts.sum(1, keepdim=True)).mean(0) * counts.sum(1, keepdim=True)
        self.leanings = ((counts + _PRIOR) / (expected + _PRIOR)).log()  # (authors, vocabulary)

    @classmethod
    def train(cls, cast: Cast, progress: Report) -> Self:
        return cls(cast, _Writer.train(_schooling(cast), progress))

    @classmethod
    def load(cls, cast: Cast, folder: Path) -> Self:
        return cls(cast, _Writer.load(_schooling(cast), folder))

    def _save_weights(self, folder: Path) -> None:
        self.writer._save_weights(folder)

    def _write(self, author: str, sampling: Sampling, progress: Report) -> Written:
        def holds(posts: list[str]) -> NDArray[np.bool_]:
            chances = self.critic.chances(posts)
            return np.asarray(
                chances[:, self.critic.authors.index(author)] >= LIKELY * chances.max(1)
            )

        demand = Demand("in this style", "a classifier", holds)
        return self.voices[author].write(sampling, progress, demand)

    def _rewrite(self, text: str, author: str, seed: int) -> pd.DataFrame:
        drafts = self._fit_to_show(self._drafts(text, self.authors.index(author), seed), author)
        own, *vectors = embed([text, *drafts])
        meaning = np.array([own @ vector for vector in vectors], dtype=float)
        style = self.critic.chances(drafts)[:, self.critic.authors.index(author)]
        merit = style + MEANING_WEIGHT * np.minimum(meaning, ENOUGH_MEANING) + 0.1 * meaning
        table = pd.DataFrame({"text": drafts, "style": style, "meaning": meaning})
        return table.iloc[np.argsort(-merit, kind="stable")]

    def _drafts(self, text: str, author: int, seed: int) -> list[str]:
        """Half from all the content words, and half from those that suit the author best."""
        writer, leaning = self.writer, self.leanings[author]
        [words] = content_words([text])
        pieces = [ids[1:-1] for ids in writer.encode([f" {word}" for word in words])]
        suits = np.array([leaning[ids].sum().item() for ids in pieces])
        fewer = [words[n] for n in np.sort(np.argsort(-suits)[: round(0.7 * len(words))])]
        bias = STYLE_PULL * leaning
        bias[[token for ids in pieces for token in ids]] = WORD_PULL
        bias[writer.end] = 0
        tilt = Tilt(TEMPERATURE, bias.to(writer.model.device), exact=True)
        longest = min(len(writer.encode([text])[0]) + 20, 160)

        def draft(lane: int) -> list[list[int]]:
            return sample(
                writer.model,
                writer._prompt(_prompt((words, fewer)[lane], author)),
                writer.end,
                count=DRAFTS,
                max_tokens=longest,
                tilt=tilt,
                memory=writer.model.new_memory(),
                rng=torch.Generator().manual_seed(2 * seed + lane),
            )

        written = [one for part in side_by_side(draft, range(2)) for one in part]
        ended = [one for one in written if len(one) < longest] or written
        return writer._decode(ended)


def _schooling(cast: Cast) -> Schooling:
    rng, lessons = np.random.default_rng(cast.seed), []
    for author, posts in enumerate(cast.posts.values()):
        for post, words in zip(posts, content_words(posts), strict=True):
            share = rng.uniform(FEWEST_KEPT, 1.2) * (rng.random() < WITH_WORDS)
            lessons.append(_prompt([w for w in words if rng.random() < share], author) + post)
    lessons = [lessons[row] for row in rng.permutation(len(lessons))]
    training = Training("gpt2", cast.model, seed=cast.seed)
    return Schooling(training, lessons, [], revision=cast.revision)


STYLIST = Prompted
