"""The one error that users are meant to see."""


class Refusal(ValueError):
    """Input that cannot be used. The message names the cause and, where there is one, the cure."""


def reason(error: OSError) -> str:
    """As it ends a sentence: "permission denied"."""
    return (error.strerror or str(error)).lower()
