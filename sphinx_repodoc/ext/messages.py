"""Warnings, progress and fatal errors, in Sphinx's terms."""

import contextlib
import sys
import traceback
from collections.abc import Iterator
from typing import Any, Literal

from sphinx.errors import ConfigError
from sphinx.util import logging

from sphinx_repodoc.reporting import ProgressLine, RepodocError

_LOGGER = logging.getLogger("sphinx_repodoc")
_SPHINX_BUILD_FAILED = 2


def warn(
    subtype: Literal["ref", "config", "discovery"], message: str, location: Any = None
) -> None:
    _LOGGER.warning("%s", message, type="repodoc", subtype=subtype, location=location)


def progress_line() -> ProgressLine:
    return ProgressLine(lambda text: _LOGGER.info("%s", text, nonl=True), sys.stdout.isatty())


@contextlib.contextmanager
def stopping_on_error() -> Iterator[None]:
    """Stop the build with just our message.

    `sphinx-build` answers any exception with a traceback and a request for a bug report, so there
    we exit instead. A program that drives Sphinx gets a `ConfigError`.
    """
    try:
        yield
    except RepodocError as error:
        callers = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
        if "sphinx.cmd.build" not in callers:
            raise ConfigError(str(error)) from None
        print(f"\nsphinx-repodoc: error: {error}", file=sys.stderr)
        raise SystemExit(_SPHINX_BUILD_FAILED) from None
