"""How the core reports: it raises, returns problems and calls back, but never logs."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class RepodocError(Exception):
    """Stops the work. The message names the cause and the remedy."""


class Problem(NamedTuple):
    """Something that the docs author can fix; it becomes a warning."""

    subtype: Literal["config", "discovery"]
    message: str


Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the items done and the items in all."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore progress."""
