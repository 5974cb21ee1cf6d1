"""The one error type that users meet."""


class InputError(ValueError):
    """The input cannot be used. The message is one line that names the cause and the next step."""


class NothingNew(InputError):
    """Every draft of a generator was refused."""


class MissingModel(InputError):
    """A model is not at hand. Unlike other bad input, the same call may work later."""


def check_range(name: str, value: float, low: float, high: float) -> None:
    """Refuse a setting outside its limits."""
    if not low <= value <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}, not {value!r}.")


def check_seed(seed: int) -> int:
    check_range("The seed", seed, 0, 2**32 - 1)
    return seed
