"""What the LSTM and GPT-2 generators share: tokens in, the training loop, tokens out."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from queue import SimpleQueue
from typing import ClassVar, Self

import numpy as np
import pandas as pd
import torch
from tokenizers import Tokenizer

from tdd_core.generation import estimate
from tdd_core.generation.aligning import Drafter
from tdd_core.generation.base import Generator, Schooling
from tdd_core.generation.settings import Sampling
from tdd_core.models import weights
from tdd_core.models.calibration import Calibration
from tdd_core.models.device import seeded, side_by_side
from tdd_core.models.language import LanguageModel, Memory, batches
from tdd_core.models.sampling import sample
from tdd_core.models.tilt import Tilt
from tdd_core.models.training import fit, mean_loss
from tdd_core.progress import Progress, Report

MAX_TOKENS = 256
BATCH_TOKENS = 512
WRITING_TOKENS = 9000  # a batch of new posts holds as many as come to this length together
LANES = 2  # batches written at once
FEW_POSTS = 40  # which make one batch
TOKENS_A_WORD = 4  # generous: links and hashtags break into many pieces


class NeuralGenerator(Generator):
    """Early stopping watches the first tenth of the training posts, which is never fitted."""

    CHECKS_AN_EPOCH: ClassVar[int]
    VALIDATION_POSTS: ClassVar[int]

    tokeniser: Tokenizer
    end: int  # the token before and after each post
    sequences: list[list[int]]  # the fitted posts, encoded
    context: Sequence[int] = ()  # read in place of the start token, and no part of a post

    def __init__(self, schooling: Schooling) -> None:
        super().__init__(schooling)
        posts = schooling.training_posts
        checked = min(ceil(len(posts) / 10), self.VALIDATION_POSTS)
        self.validation_posts = posts[:checked]
        self.fitted_posts = posts[checked : checked + estimate.MAX_FITTED_POSTS]
        with seeded(schooling.training.seed):
            self.model = self._build()

    @abstractmethod
    def _build(self) -> LanguageModel:
        """Set `tokeniser`, `end` and `sequences`, and make the untrained model."""

    @abstractmethod
    def _optimiser(self, steps: int) -> torch.optim.Optimizer: ...

    def encode(self, posts: Sequence[str]) -> list[list[int]]:
        """A post that is cut short gets no end token, so that the cut is not learnt."""
        encodings = self.tokeniser.encode_batch(list(posts), add_special_tokens=False)
        return [[self.end, *encoding.ids, self.end][: MAX_TOKENS + 1] for encoding in encodings]

    def loss(self, posts: Sequence[str]) -> float:
        """The mean loss for each token of some posts, over the whole vocabulary."""
        padded = batches(self.encode(posts), BATCH_TOKENS, np.random.default_rng(0))
        return mean_loss(self.model, self.model.loss, padded)

    @torch.inference_mode()
    def next_words(self, prompt: str) -> pd.Series:
        tokens = torch.tensor([self._prompt(prompt)], device=self.model.device)
        logits = self.model.eval().logits(self.model.states(tokens)[:, -1])[0].cpu()
        if not prompt:  # no post is empty
            logits[self.end] = -torch.inf
        chances = logits.softmax(0)
        pieces = self._decode([[token] for token in range(len(chances))], stray="\ufffd")
        return pd.Series(chances.numpy(), pieces, float).groupby(level=0).sum()

    @classmethod
    def train(cls, schooling: Schooling, progress: Report) -> Self:
        generator = cls(schooling)
        if schooling.training.epochs != 0:
            generator._fit(progress)
        generator.model.settle()
        return generator

    @classmethod
    def load(cls, schooling: Schooling, folder: Path) -> Self:
        generator = cls(schooling)
        weights.load(generator.model.learnt(), folder)
        generator.model.settle()
        return generator

    def _save_weights(self, folder: Path) -> None:
        weights.save(self.model.learnt(), folder)

    def _fit(self, progress: Report) -> None:
        training, rng = self.schooling.training, np.random.default_rng(self.schooling.training.seed)
        epochs = estimate.epochs(training, len(self.training_posts))
        steps = [b for _ in range(ceil(epochs)) for b in batches(self.sequences, BATCH_TOKENS, rng)]
        steps = steps[: ceil(len(steps) * epochs / ceil(epochs))]
        with seeded(training.seed):
            curve = fit(
                self.model,
                self.model.loss,
                self._optimiser(len(steps)),
                steps,
                batches(self.encode(self.validation_posts), BATCH_TOKENS, rng),
                epochs=epochs,
                checks=ceil(self.CHECKS_AN_EPOCH * epochs),
                progress=progress,
            )
        self.schooling = replace(self.schooling, curve=curve, notes=self._notes())

    def _notes(self) -> tuple[str, ...]:
        notes = []
        if len(self.fitted_posts) + len(self.validation_posts) < len(self.training_posts):
            notes.append(f"It learnt from a random {len(self.fitted_posts):,} of the posts.")
        if cut := sum(sequence[-1] != self.end for sequence in self.sequences):
            notes.append(f"Posts cut to their first {MAX_TOKENS} tokens for training: {cut:,}.")
        return tuple(notes)

    def _prompt(self, seed_words: str) -> list[int]:
        return self.encode([seed_words])[0][:-1]

    def _write(self, sampling: Sampling, progress: Report) -> list[str]:
        return self._decode(
            self._tokens(sampling, Tilt(sampling.temperature), self._lanes(), progress)
        )

    def _tuning_drafter(self) -> Drafter:
        calibration = Calibration(self.sequences, self.model.vocabulary)
        lanes = self._lanes()

        def draft(sampling: Sampling, progress: Report) -> list[str]:
            written = self._tokens(sampling, calibration.tilt(self.model.device), lanes, progress)
            calibration.learn(written)
            return self._decode(written)

        return draft

    def _decode(self, sequences: list[list[int]], stray: str = "") -> list[str]:
        """`stray` stands in for the bytes of half an emoji."""
        texts = self.tokeniser.decode_batch([[t for t in s if t != self.end] for s in sequences])
        return [text.replace("\ufffd", stray) for text in texts]

    def _lanes(self) -> SimpleQueue[Memory]:
        """A memory for each batch that is written at once."""
        lanes: SimpleQueue[Memory] = SimpleQueue()
        for _ in range(LANES):
            lanes.put(self.model.new_memory())
        return lanes

    def _tokens(
        self, sampling: Sampling, tilt: Tilt, lanes: SimpleQueue[Memory], progress: Report
    ) -> list[list[int]]:
        """New posts, as `encode` would give them."""
        prompt = self._prompt(sampling.seed_words)
        lengths = [len(sequence) - 1 for sequence in self.sequences]
        limit = sampling.max_words * TOKENS_A_WORD if sampling.max_words else max(lengths)
        expected = min(float(np.mean(lengths)), limit)
        rounds = ceil(sampling.count * (len(prompt) + expected) / WRITING_TOKENS / LANES) * LANES
        rounds = 1 if sampling.count < FEW_POSTS else rounds
        shares = [len(share) for share in np.array_split(np.arange(sampling.count), rounds)]
        seeds = np.random.SeedSequence(sampling.seed).generate_state(rounds).tolist()

        def write(number: int) -> list[list[int]]:
            memory = lanes.get()
            try:
                return sample(
                    self.model,
                    [*(self.context or prompt[:1]), *prompt[1:]],
                    self.end,
                    count=shares[number],
                    max_tokens=min(limit, MAX_TOKENS),
                    tilt=tilt,
                    memory=memory,
                    rng=torch.Generator().manual_seed(seeds[number]),
                )
            finally:
                lanes.put(memory)

        written: list[list[int]] = []
        progress(Progress("Writing posts"))
        for part in side_by_side(write, range(rounds), LANES):
            written += part
            progress(Progress("Writing posts", len(written) / sampling.count))
        return [[*prompt, *tokens, self.end] for tokens in written]
