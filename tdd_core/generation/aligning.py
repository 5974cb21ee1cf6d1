"""The aligned mode: write more drafts than were asked for, screen them, and steer the choice."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from tdd_core.errors import NothingNew
from tdd_core.generation import estimate, steering
from tdd_core.generation.screen import Demand, Screen
from tdd_core.generation.settings import Sampling
from tdd_core.progress import Progress, Report, spans

Drafter = Callable[[Sampling, Report], list[str]]

ROUND = 500  # drafts, after which a drafter may tune itself
MOST_ROUNDS = 12
TOP_UPS = 3
EXAMPLES = 10
SPARE = 1.3  # a top-up is this much larger than the shortfall calls for


@dataclass(frozen=True)
class Written:
    """What a generator wrote.

    Attributes:
        plain: in the aligned mode, as many plain samples, to set beside `posts`. Unscreened.
        plain_examples: a few of those that passed the screen.
        demand: what the posts were to be, if anything.
    """

    posts: list[str]
    plain: list[str] | None = None
    demand: Demand | None = None
    notes: tuple[str, ...] = ()
    plain_examples: tuple[str, ...] = ()
    seconds: float = 0.0


def align(
    real: list[str],
    draft: Drafter,
    sampling: Sampling,
    progress: Report,
    demand: Demand | None = None,
) -> Written:
    """`draft` samples plainly at its first call, and may then tune itself to the `real` posts."""
    count, planned = sampling.count, estimate.drafts(sampling)
    seeds = iter(np.random.SeedSequence(sampling.seed).generate_state(MOST_ROUNDS + TOP_UPS + 1))
    first = max(count, min(ROUND, planned // 2))
    later = np.array_split(range(planned - first), min(ceil(planned / ROUND), MOST_ROUNDS))
    sizes = [first, *filter(None, map(len, later))]
    *parts, last = spans(progress, [*sizes, planned / 15])

    def write(size: int, report: Report) -> list[str]:
        return draft(replace(sampling, count=size, seed=int(next(seeds))), report)

    drafts = [post for size, part in zip(sizes, parts, strict=True) for post in write(size, part)]
    last(Progress("Setting aside copies and repeats"))
    screen = Screen(real, sampling.seed_words, demand)
    screen.add(drafts)
    drafted, latest, gained = planned, planned, screen.usable
    for _ in range(TOP_UPS):
        # At the latest rate, which falls as a small corpus runs out of new things to say.
        needed = SPARE * (count - screen.usable) * latest / max(gained, 1)
        if needed <= 0 or not gained or needed > 10 * planned:
            break
        latest, before = int(np.clip(needed, ROUND / 10, planned)), screen.usable
        screen.add(write(latest, lambda at: last(Progress("Writing more drafts"))))
        drafted, gained = drafted + latest, screen.usable - before

    last(Progress("Choosing among the drafts", 0.2))
    posts, rng = screen.passed, np.random.default_rng(sampling.seed)
    steered = sampling.is_free and len(posts) > count
    order = steering.ranking(real, posts, count, rng) if steered else np.arange(len(posts))
    posts = screen.first(count, order)
    rng.shuffle(posts)  # or the least tuned drafts would lead
    shortfall = _shortfall(len(posts), count, drafted, demand, sampling.is_free)
    if not posts:
        raise NothingNew(shortfall)
    notes: tuple[str, ...] = (shortfall,) if len(posts) < count else ()
    if steered and len(real) > (most := estimate.MAX_STEERED_BY):
        notes += (f"The drafts were chosen to match a random {most:,} of the training posts.",)
    plain = drafts[: len(posts)]
    examples = tuple(
        post for post in screen.first(EXAMPLES, np.arange(len(order))) if post in plain
    )
    return Written(posts, plain, demand, notes, examples)


def _shortfall(made: int, count: int, drafted: int, demand: Demand | None, is_free: bool) -> str:
    unmet = f", not {demand.name}" if demand else ""
    settings = "Try another start, longer posts or a higher temperature"
    return (
        f"Made {made:,} of the {count:,} posts asked for. The rest of {drafted:,} drafts were "
        f"repeats, copies of real posts{unmet} or unfit to show. "
        f"{'Learn from more posts' if is_free else settings}, or use plain sampling."
    )
