"""What can be set when a generator is trained, and when it writes."""

from dataclasses import dataclass

from tdd_core.errors import InputError, check_range, check_seed

METHODS = {"gpt2": "GPT-2", "lstm": "LSTM", "markov": "Markov"}
DEFAULT_MODEL = "distilbert/distilgpt2"
MAX_COUNT = 100_000
MAX_WORDS = 200


@dataclass(frozen=True)
class Training:
    """How a generator learns.

    Attributes:
        model: for `gpt2`, any causal language model on the Hugging Face Hub, or its folder.
        epochs: the most passes over the posts; by default set by the size of the corpus.
        order: for `markov`, how many words of context choose the next one.
    """

    method: str = "gpt2"
    model: str = DEFAULT_MODEL
    epochs: float | None = None
    order: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"The method is one of {', '.join(METHODS)}, not {self.method!r}.")
        if self.epochs is not None:
            check_range("The number of passes", self.epochs, 0.01, 100)
        check_range("The Markov order", self.order, 1, 3)
        check_seed(self.seed)


@dataclass(frozen=True)
class Sampling:
    """How a generator writes.

    Attributes:
        seed_words: what every post starts with.
        max_words: where a post is cut off; by default at the length of the longest training post.
        temperature: under 1 favours likely words; 1 is the model's own distribution.
    """

    count: int = 1000
    seed_words: str = ""
    max_words: int | None = None
    temperature: float = 1.0
    seed: int = 0

    def __post_init__(self) -> None:
        check_range("The number of posts", self.count, 1, MAX_COUNT)
        check_range("The length of the seed words", len(self.seed_words), 0, 200)
        if self.max_words is not None:
            shortest = len(self.seed_words.split()) + 1
            check_range("The length in words", self.max_words, shortest, MAX_WORDS)
        check_range("The temperature", self.temperature, 0.1, 2.0)
        check_seed(self.seed)
