"""Escaping, so that text from a repository stays text."""

from collections.abc import Callable

Address = Callable[[str, str], str]
"""Gives the escaped address of a file's or folder's page, from its path and an anchor."""


def escape(text: str) -> str:
    # A browser would read a bare carriage return as a line end.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    )


def escape_attribute(text: str) -> str:
    return escape(text).replace('"', "&quot;")
