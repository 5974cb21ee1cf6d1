"""An encoder that learns classes or strengths: first a linear head, then the layers beneath it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from tdd_core.errors import InputError
from tdd_core.models import weights
from tdd_core.models.embedding import Vectors
from tdd_core.models.encoder import Encoder
from tdd_core.models.tuning import Goal, Top, Tuning
from tdd_core.progress import Check, Progress, Report, prefixed, spans
from tdd_core.sentiment.linear import fit_linear
from tdd_core.sentiment.recipe import Recipe, epochs, layers_tried, require_few_enough
from tdd_core.sentiment.split import Outputs, Split

# For each training post. A head that fitted them closely would leave the layers nothing to learn.
PENALTY = 3.0


class Tuned:
    """A model that is ready to read posts."""

    def __init__(self, encoder: Encoder, top: Top, classes: bool) -> None:
        self.encoder, self.top, self.classes = encoder, top, classes
        top.settle()

    @classmethod
    def load(cls, recipe: Recipe, revision: str | None, classes: int, folder: Path) -> "Tuned":
        encoder = Encoder(recipe.model, revision, adaptable=recipe.layers)
        top = Top(encoder, recipe.layers, classes or 2)
        weights.load(top.learnt(), folder)
        return cls(encoder, top, bool(classes))

    def save(self, folder: Path) -> None:
        weights.save(self.top.learnt(), folder)

    def outputs(self, texts: Sequence[str], progress: Report) -> Outputs:
        require_few_enough(len(texts))
        return self.encoder.rows(
            texts, lambda x: self.finish(self.top(x)), progress, "Scoring sentiment", self.top.depth
        )

    def finish(self, logits: Tensor) -> Tensor:
        return logits.softmax(1) if self.classes else logits


class Teacher:
    """Trains on one split with ever fewer layers, starting from those of the recipe.

    Attributes:
        before: each post's vector from the encoder as it came.
    """

    def __init__(self, split: Split, recipe: Recipe, progress: Report) -> None:
        progress(Progress("Loading the model"))
        self.split, self.seed = split, recipe.seed
        self.encoder = Encoder(recipe.model, adaptable=recipe.layers)
        if recipe.layers > len(self.encoder.blocks):
            raise InputError(f"This model has only {len(self.encoder.blocks)} layers. Tune fewer.")
        self.tuning = Tuning(self.encoder, split.texts, recipe.layers, progress)
        self.before = self.tuning.before

    def teach(
        self, layers: int, progress: Report
    ) -> tuple[Tuned, tuple[Check, ...], Vectors, Outputs]:
        """The model, its loss curve, and the test posts' vectors and outputs."""
        split, tuning = self.split, self.tuning
        tuning.freeze_up_to(len(self.encoder.blocks) - layers)
        top = Top(self.encoder, layers, len(split.classes) or 2, self.seed)
        self._fit_head(top, (1,) if layers else (1, 0.3, 0.1))
        curve: tuple[Check, ...] = ()
        if layers:
            goal, passes = Goal(split.values, split.weights), epochs(len(split.training))
            curve = tuning.fit(
                top, goal, split.training, split.validation, passes, self.seed, progress
            )
        tuned = Tuned(self.encoder, top, bool(split.classes))
        after = tuning.vectors(top, split.test)
        logits = top.head(torch.from_numpy(after).to(self.encoder.device))
        return tuned, curve, after, tuned.finish(logits).cpu().numpy()

    def _fit_head(self, top: Top, shares: Sequence[float]) -> None:
        seen = self.before[self.split.training]
        centre, spread = seen.mean(0), seen.std(0).clip(1e-6)
        penalties = [share * PENALTY * len(seen) for share in shares]
        model = fit_linear((self.before - centre) / spread, self.split, penalties)
        weight = model.coef_ / spread
        bias = model.intercept_ - weight @ centre
        if len(weight) == 1:  # scikit-learn gives two classes one row
            weight, bias = np.vstack([-weight, weight]) / 2, np.hstack([-bias, bias]) / 2
        top.head.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})


def by_layers(split: Split, recipe: Recipe, progress: Report) -> pd.DataFrame:
    """The test scores for each number of tuned `layers` up to the recipe's."""
    tried = layers_tried(recipe.layers)
    first, *parts = spans(progress, [5, *tried])
    teacher, tables = Teacher(split, recipe, first), []
    for layers, part in zip(tried, parts, strict=True):
        found = teacher.teach(layers, prefixed(f"The last {layers}", part))[-1]
        tables.append(split.scores({recipe.name: found}, baselines=False).assign(layers=layers))
    return pd.concat(tables[::-1]).drop(columns="model").set_index("layers").reset_index()
