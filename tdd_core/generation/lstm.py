"""An LSTM trained on the posts alone, word by word."""

from collections import Counter

import torch
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from tdd_core.generation.base import unknown_seed_word
from tdd_core.generation.neural import NeuralGenerator
from tdd_core.models.device import best_device
from tdd_core.models.language import LanguageModel, token_counts
from tdd_core.models.lstm import UNKNOWN, Lstm
from tdd_core.text.clean import UNSPACED

END = 1
MAX_VOCABULARY = 15_000
LEARNING_RATE = 6e-3
WEIGHT_DECAY = 0.1

# A word or a mark, with the space before it, so that joining the pieces gives the post back.
_LETTERS = rf"[^\W{UNSPACED}]+"
_PIECE = rf" ?(?:[#$@]?{_LETTERS}(?:['’.,-]{_LETTERS})*|\S)"


def word_tokeniser(posts: list[str], most: int) -> Tokenizer:
    """Knows the `most` commonest words and marks of the posts."""
    splitter = pre_tokenizers.Split(Regex(_PIECE), "removed", invert=True)
    pieces = Counter(piece for post in posts for piece, _ in splitter.pre_tokenize_str(f" {post}"))
    # No piece holds a space after its first character, so none can equal these two.
    names = ["<not known>", "<the end>", *(piece for piece, _ in pieces.most_common(most))]
    tokeniser = Tokenizer(models.WordLevel({n: i for i, n in enumerate(names)}, names[UNKNOWN]))
    tokeniser.normalizer = normalizers.Prepend(" ")
    tokeniser.pre_tokenizer = splitter
    tokeniser.decoder = decoders.Fuse()
    return tokeniser


class LstmGenerator(NeuralGenerator):
    CHECKS_AN_EPOCH = 2
    VALIDATION_POSTS = 500

    def _build(self) -> LanguageModel:
        self.tokeniser, self.end = word_tokeniser(self.fitted_posts, MAX_VOCABULARY), END
        self.sequences = self.encode(self.fitted_posts)
        return Lstm(token_counts(self.sequences, self.tokeniser.get_vocab_size())).to(best_device())

    def _optimiser(self, steps: int) -> torch.optim.Optimizer:
        return torch.optim.AdamW(
            self.model.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
        )

    def _prompt(self, seed_words: str) -> list[int]:
        for word in seed_words.split():
            if UNKNOWN in self.tokeniser.encode(word).ids:
                raise unknown_seed_word(word)
        return super()._prompt(seed_words)


GENERATOR = LstmGenerator
