"""Escaping, so that text from a repository stays text, and other small pieces of markup."""

from collections.abc import Callable

from sphinx_repodoc.model import CALLABLE_KINDS, DATA_KINDS, TYPE_KINDS

Address = Callable[[str, str], str]
"""Gives the escaped address of a file's or folder's page, from its path and an anchor."""

_KIND_CLASSES = {
    **dict.fromkeys(TYPE_KINDS, "rd-kind rd-type"),
    **dict.fromkeys([*CALLABLE_KINDS, "macro"], "rd-kind rd-call"),
    **dict.fromkeys(DATA_KINDS, "rd-kind rd-data"),
}


def kind_classes(kind: str) -> str:
    """Return the classes that colour the label of a kind of symbol."""
    return _KIND_CLASSES.get(kind, "rd-kind")


def escape(text: str) -> str:
    # A browser would read a bare carriage return as a line end.
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    )


def escape_attribute(text: str) -> str:
    return escape(text).replace('"', "&quot;")
