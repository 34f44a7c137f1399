"""The directives of reStructuredText. None is run: one that is not known is shown as written."""

import re
from collections.abc import Callable
from itertools import dropwhile

from sphinx_repodoc.comments.dialects import Dialect
from sphinx_repodoc.comments.parts import Kind, Part, code, topic
from sphinx_repodoc.comments.rows import Rows, dedented, verbatim

_CODE = {"code", "code-block", "sourcecode", "doctest", "testcode", "ipython", "plot"}
_TEXT = {"parsed-literal", "testoutput", "autosummary", "toctree"}
_SILENT = {"currentmodule", "module", "highlight", "index", "testsetup", "testcleanup", "contents"}
_OBJECTS = {"attribute", "class", "data", "describe", "function", "method", "option"}
_VERSIONS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
}
_NOTES = {
    "seealso": "See also",
    **{
        name: name.capitalize()
        for name in (
            *("attention", "caution", "compat", "danger", "error", "hint", "important", "info"),
            *("note", "tip", "todo", "warning"),
        )
    },
}
_OPTION = re.compile(r" *:[\w-]+:(?: |$)")


def directive_parts(
    name: str, argument: str, rows: Rows, dialect: Dialect, parse: Callable[[Rows], list[Part]]
) -> list[Part]:
    """*rows* start with the directive's own."""
    body = list(dropwhile(_OPTION.match, dedented(rows[1:])))
    if name.startswith("["):
        return parse([f"{name} {argument}", *body])
    name = name.lower()
    if name in _NOTES:
        return [topic(_NOTES[name], parse([argument.strip('"'), *body]))]
    if name in _VERSIONS:
        version, _, first = argument.partition(" ")
        return [topic(f"{_VERSIONS[name]} {version}", parse([first, *body]))]
    if name in ("admonition", "rubric", "topic"):
        return [topic(argument, parse(body))]
    if name.removeprefix("py:") in _OBJECTS:
        return [Part(Kind.PARAMETER, argument, "", parse(body))]
    if name == "math" and (formula := verbatim([argument, *body])):
        return [code(formula, "latex")]
    if (name in _CODE or name in _TEXT) and any(body):
        language = argument if name.startswith(("code", "source")) else ""
        return [code(verbatim(body), "" if name in _TEXT else language or dialect.language)]
    return [] if name in _SILENT else [code(verbatim(rows))]
