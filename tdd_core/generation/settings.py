"""What can be set when a generator is trained, and when it writes."""

from dataclasses import dataclass

from tdd_core.errors import InputError, check_range, check_seed

METHODS = {"gpt2": "GPT-2", "lstm": "LSTM", "markov": "Markov"}
EFFORTS = ("quick", "standard", "thorough")
DEFAULT_MODEL = "distilbert/distilgpt2"
WRITERS = (DEFAULT_MODEL, "openai-community/gpt2")  # the models that pages offer
MAX_COUNT = 100_000
MAX_WORDS = 200
MAX_PROMPT = 200  # characters


@dataclass(frozen=True)
class Training:
    """How a generator learns.

    Attributes:
        model: for `gpt2`, any causal language model on the Hugging Face Hub, or its folder.
        epochs: the most passes over the posts; by default set by the effort and the corpus's size.
            With 0, the model stays as it was.
        order: for `markov`, how many words of context choose the next one.
    """

    method: str = "gpt2"
    model: str = DEFAULT_MODEL
    epochs: float | None = None
    order: int = 1
    seed: int = 0
    effort: str = "standard"

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"The method is one of {', '.join(METHODS)}, not {self.method!r}.")
        if self.epochs is not None:
            check_range("The number of passes", self.epochs, 0, 100)
        check_range("The Markov order", self.order, 1, 3)
        check_seed(self.seed)
        _check_effort(self.effort)


@dataclass(frozen=True)
class Sampling:
    """How a generator writes.

    Attributes:
        seed_words: what every post starts with.
        max_words: where a post is cut off; by default at the length of the longest training post.
        temperature: under 1 favours likely words; 1 is the model's own distribution.
        aligned: see `aligning`. Pages, commands and `sample` ask for it; a stored record that does
            not mention it was sampled plainly.
        effort: how many drafts the aligned mode chooses from.
    """

    count: int = 1000
    seed_words: str = ""
    max_words: int | None = None
    temperature: float = 1.0
    seed: int = 0
    aligned: bool = False
    effort: str = Training.effort

    def __post_init__(self) -> None:
        check_range("The number of posts", self.count, 1, MAX_COUNT)
        check_range("The length of the seed words", len(self.seed_words), 0, MAX_PROMPT)
        if self.max_words is not None:
            shortest = len(self.seed_words.split()) + 1
            check_range("The length in words", self.max_words, shortest, MAX_WORDS)
        check_range("The temperature", self.temperature, 0.1, 2.0)
        check_seed(self.seed)
        _check_effort(self.effort)

    @property
    def is_free(self) -> bool:
        """Whether nothing asks the posts to differ from the real ones. Steering would undo that."""
        return not self.seed_words and self.max_words is None and self.temperature == 1


def _check_effort(effort: str) -> None:
    if effort not in EFFORTS:
        raise InputError(f"The effort is one of {', '.join(EFFORTS)}, not {effort!r}.")
