"""Warnings, information and progress, in Sphinx's terms."""

import sys
from typing import Any, Literal

from sphinx.util import logging

from sphinx_repodoc.reporting import ProgressLine, Reporter

_LOGGER = logging.getLogger("sphinx_repodoc")


def warn(
    subtype: Literal["ref", "config", "discovery"], message: str, location: Any = None
) -> None:
    _LOGGER.warning("%s", message, type="repodoc", subtype=subtype, location=location)


def inform(message: str) -> None:
    _LOGGER.info("%s", message)


def progress_line() -> ProgressLine:
    return ProgressLine(lambda text: _LOGGER.info("%s", text, nonl=True), sys.stdout.isatty())


def reporter() -> Reporter:
    return Reporter(progress_line(), inform)
