"""How a sentiment model is trained, and how long that takes. Needs no torch."""

from dataclasses import dataclass

from tdd_core.errors import InputError, check_range, check_seed

METHODS = {"encoder": "Fine-tuned encoder", "words": "Words alone"}
DEFAULT_BASE = "FacebookAI/roberta-base"
BASES = (DEFAULT_BASE, "distilbert/distilroberta-base", "FacebookAI/xlm-roberta-base")
MAX_LAYERS = 12
LIMITS = {"encoder": (10_000, 1.5), "words": (100_000, 30.0)}  # posts, and megabytes of text
MAX_SCORED = 200_000  # posts, by a transformer

_POSTS_SEEN = 1200  # by training, which makes up to three passes to come near it
_LOADING = 9.0
_LAYER_RATE = 230_000  # characters a second through one frozen layer, on two cores


@dataclass(frozen=True)
class Recipe:
    """`encoder` fine-tunes the last `layers` of `model`. `words` is linear, on TF-IDF."""

    method: str = "encoder"
    model: str = DEFAULT_BASE
    layers: int = 6
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"The method is {' or '.join(METHODS)}, not {self.method!r}.")
        check_range("The number of layers", self.layers, 0, MAX_LAYERS)
        check_seed(self.seed)

    @property
    def name(self) -> str:
        return "Words model" if self.method == "words" else f"Fine-tuned {short_name(self.model)}"

    def seconds(self, posts: int, characters: float, tuned: int) -> float:
        """`tuned` is the number of layers that are trained, over all runs."""
        most, megabytes = LIMITS[self.method]
        characters = min(characters * min(1, most / max(posts, 1)), megabytes * 1e6)
        if self.method == "words":
            return 0.5 + characters / 5e5
        layers = tuned * (2.4 * epochs(posts * 0.7) + 0.3)
        return scoring_seconds(characters) + layers * characters / _LAYER_RATE


def layers_tried(most: int) -> list[int]:
    return [most, *(layers for layers in (6, 4, 2, 1, 0) if layers < most)]


def epochs(posts: float) -> int:
    """On over a thousand posts, a second pass only learns them by heart."""
    return min(3, max(1, round(_POSTS_SEEN / max(posts, 1))))


def scoring_seconds(characters: float) -> float:
    return _LOADING + MAX_LAYERS * characters / _LAYER_RATE


def require_few_enough(posts: int) -> None:
    if posts > MAX_SCORED:
        raise InputError(
            f"A transformer scores at most {MAX_SCORED:,} posts, and these are {posts:,}. Take a "
            "random sample on the Data page, or use VADER or a model of words alone."
        )


def short_name(model: str) -> str:
    """A model's name without the folders above it, which a shared page should not show."""
    return model.replace("\\", "/").rstrip("/").rpartition("/")[2]
