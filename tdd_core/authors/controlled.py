"""The controllable VAE of Villarreal and Buitrago's study of Twitter style transfer, kept small."""

from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from tdd_core.authors.stylist import Cast, Stylist
from tdd_core.generation.aligning import Written
from tdd_core.generation.lstm import END, word_tokeniser
from tdd_core.generation.settings import Sampling
from tdd_core.models import weights
from tdd_core.models.device import best_device, seeded
from tdd_core.models.language import batches, token_counts
from tdd_core.models.training import fit
from tdd_core.models.vae import LATENT, Vae
from tdd_core.progress import Report, spans

VOCABULARY = 5000
LONGEST = 64  # tokens
BATCH_TOKENS = 768
EPOCHS = 6
CONTROLLED_STEPS = 60
DRAFTS = 16
REWRITING_TEMPERATURE = 0.7


class Controlled(Stylist):
    def __init__(self, cast: Cast) -> None:
        super().__init__(cast)
        self.tokeniser = word_tokeniser([p for own in cast.posts.values() for p in own], VOCABULARY)
        self.sequences = [
            [author, *tokens]
            for author, posts in enumerate(cast.posts.values())
            for tokens in self._encode(posts)
        ]
        counts = token_counts(self.sequences, self.tokeniser.get_vocab_size())
        with seeded(cast.seed):
            self.model = Vae(counts, len(self.authors), END).to(best_device()).eval()

    @classmethod
    def train(cls, cast: Cast, progress: Report) -> Self:
        stylist, rng = cls(cast), np.random.default_rng(cast.seed)
        model, checked = stylist.model, batches(stylist.sequences[::20], BATCH_TOKENS, rng)
        fitted = [one for number, one in enumerate(stylist.sequences) if number % 20]
        steps = [batch for _ in range(EPOCHS) for batch in batches(fitted, BATCH_TOKENS, rng)]
        first, second = spans(progress, [len(steps), 3 * CONTROLLED_STEPS])
        with seeded(cast.seed):
            optimiser = torch.optim.AdamW(model.parameters(), 6e-3, weight_decay=0.1, fused=True)
            curve = fit(
                model,
                model.loss,
                optimiser,
                steps,
                checked,
                epochs=EPOCHS,
                checks=EPOCHS,
                progress=first,
            )
            optimiser = torch.optim.AdamW(model.parameters(), 1e-3, fused=True)
            steps = steps[:CONTROLLED_STEPS]
            fit(
                model,
                model.controlled_loss,
                optimiser,
                steps,
                checked,
                epochs=1,
                checks=1,
                progress=second,
            )
        stylist.cast = replace(cast, curve=curve)
        return stylist

    @classmethod
    def load(cls, cast: Cast, folder: Path) -> Self:
        stylist = cls(cast)
        weights.load(dict(stylist.model.named_parameters()), folder)
        return stylist

    def _save_weights(self, folder: Path) -> None:
        weights.save(dict(self.model.named_parameters()), folder)

    def _write(self, author: str, sampling: Sampling, progress: Report) -> Written:
        def draft(asked: Sampling, _: Report) -> list[str]:
            with seeded(asked.seed):
                parts = torch.randn(asked.count, LATENT).split(500)
                return [post for z in parts for post in self._decode(z, author, 1)]

        return self._screened(author, draft, sampling, progress)

    @torch.no_grad()
    def _rewrite(self, text: str, author: str, seed: int) -> pd.DataFrame:
        z = self.model.encode(torch.tensor(self._encode([text]), device=best_device()))[0]
        with seeded(seed):
            drafts = self._decode(z.expand(DRAFTS, -1), author, REWRITING_TEMPERATURE)
        return pd.DataFrame({"text": self._fit_to_show(drafts, author)})

    def _encode(self, posts: list[str]) -> list[list[int]]:
        return [[*found.ids[:LONGEST], END] for found in self.tokeniser.encode_batch(posts)]

    @torch.no_grad()
    def _decode(self, z: Tensor, author: str, temperature: float) -> list[str]:
        authors = torch.full((len(z),), self.authors.index(author), device=best_device())
        written = self.model.write(z.to(authors.device), authors, LONGEST, temperature).tolist()
        posts = self.tokeniser.decode_batch([row[: [*row, END].index(END)] for row in written])
        return [post.strip() for post in posts]


STYLIST = Controlled
