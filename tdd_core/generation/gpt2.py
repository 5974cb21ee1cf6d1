"""A pretrained causal language model, GPT-2 by default, fine-tuned on the posts."""

from dataclasses import replace
from pathlib import Path

import torch
from transformers import PreTrainedModel

from tdd_core.generation.neural import NeuralGenerator
from tdd_core.models.language import LanguageModel
from tdd_core.models.loading import load_causal, revision_of
from tdd_core.models.optimiser import for_adapters
from tdd_core.models.pretrained import Pretrained

LEARNING_RATE = 3e-3


class Gpt2(NeuralGenerator):
    CHECKS_AN_EPOCH = 5
    VALIDATION_POSTS = 100  # a check costs as much as training on half as many

    def _build(self) -> LanguageModel:
        training = self.schooling.training
        source, self.tokeniser, self.end = load_causal(training.model, self.schooling.revision)
        if (folder := Path(training.model)).is_dir():  # so that it is found from anywhere later
            training = replace(training, model=str(folder.resolve()))
        revision = self.schooling.revision or revision_of(training.model)
        self.schooling = replace(self.schooling, training=training, revision=revision)
        self.tokeniser.encode_special_tokens = True  # "<|endoftext|>" in a post is only text
        self.sequences = self.encode(self.fitted_posts)
        return self._network(source)

    def _network(self, source: PreTrainedModel) -> Pretrained:
        return Pretrained(source, self.sequences, biased=self.schooling.training.epochs != 0)

    def _optimiser(self, steps: int) -> torch.optim.Optimizer:
        return for_adapters(self.model, LEARNING_RATE, steps)


GENERATOR = Gpt2
