"""How long calls say where they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise


@dataclass(frozen=True)
class Check:
    """One point of a loss curve, in nats a token. `epoch` counts passes over the posts."""

    epoch: float
    training_loss: float
    validation_loss: float


@dataclass(frozen=True)
class Progress:
    """A stage in words, the share of the call that is done, and the loss curve so far."""

    stage: str
    done: float = 0.0
    curve: tuple[Check, ...] = ()


Report = Callable[[Progress], None]


def silent(progress: Progress) -> None:
    """The default progress callback."""


def span(report: Report, start: float, end: float) -> Report:
    """A callback for one part of a task, which covers `start` to `end` of the whole."""
    return lambda part: report(replace(part, done=start + part.done * (end - start)))


def prefixed(name: str, report: Report) -> Report:
    """A callback for one of several runs, which says whose stage it is."""
    return lambda at: report(Progress(f"{name}: {at.stage.lower()}", at.done))


def spans(report: Report, seconds: Sequence[float]) -> list[Report]:
    """A callback for each of some parts, given how long each takes."""
    whole = sum(seconds) or 1
    ends = pairwise(accumulate(seconds, initial=0.0))
    return [span(report, start / whole, end / whole) for start, end in ends]
