"""How the core reports: it raises, returns problems and calls back, but never logs."""

import time
from collections.abc import Callable
from typing import Literal, NamedTuple


class RepodocError(Exception):
    """Stops the work. The message names the cause and the remedy."""


class UsageError(RepodocError):
    """The command was called wrongly."""


class Problem(NamedTuple):
    """Something that the docs author can fix; it becomes a warning."""

    subtype: Literal["config", "discovery"]
    message: str


Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the items done and the items in all."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore progress."""


class Reporter(NamedTuple):
    progress: Progress
    inform: Callable[[str], None]  # of what is worth knowing, but is not the author's to mend


SILENT = Reporter(no_progress, lambda message: None)


class ProgressLine:
    """Reports work that takes more than a moment: in place on a terminal, sparingly in a log."""

    def __init__(self, write: Callable[[str], None], is_terminal: bool) -> None:
        self._write = write
        self._is_terminal = is_terminal
        self._due = time.monotonic() + 1
        self._stage_shown = ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        is_last = done == total
        if time.monotonic() < self._due and not (is_last and stage == self._stage_shown):
            return
        self._stage_shown = stage
        self._due = time.monotonic() + (0.2 if self._is_terminal else 5)
        ending = "\r" if self._is_terminal and not is_last else "\n"
        self._write(f"{stage}... [{done / total:4.0%}] {done:,} of {total:,}{ending}")
