"""The one error type that users meet."""


class InputError(ValueError):
    """The input cannot be used. The message is one line that names the cause and the next step."""
