"""The attributes and the documentation above a Rust item."""

import re
from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

from sphinx_repodoc.model import MAX_CONDITION
from sphinx_repodoc.syntax.nodes import line_of
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.prose import shorten

_MAX_ATTRIBUTES = 50
_PATH = re.compile(r'\bpath\s*=\s*"([^"]+)"')
_CONDITION = re.compile(r"cfg\s*\((.*)\)", re.DOTALL)


def paths_in(attributes: Iterable[str]) -> list[str]:
    return [match[1] for item in attributes if (match := _PATH.search(item))]


def condition_of(attributes: Iterable[str]) -> str:
    found = (match[0] for item in attributes if (match := _CONDITION.fullmatch(item)))
    return shorten(" ".join("; ".join(found).split()), MAX_CONDITION)


class Attributes:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file

    def above(self, node: Node) -> list[Node]:
        """Return the attributes above an item, in order."""
        found: list[Node] = []
        while (before := self._preceding.get(node.start_byte)) and len(found) < _MAX_ATTRIBUTES:
            if before.start_byte >= node.start_byte:
                break
            found += [before] if before.type == "attribute_item" else []
            node = before
        return found[::-1]

    def texts(self, node: Node) -> list[str]:
        return [self._file.text(item)[2:-1].strip() for item in self.above(node)]

    def doc(self, node: Node, attributes: list[Node]) -> str:
        lines = [line_of(item) for item in (*attributes, node)]
        for line in lines:
            above = self._file.source.lines.row(line - 1).lstrip() if line > 1 else ""
            if not above.startswith("//!") and (doc := self._file.comments.above(line)):
                return doc
        return ""

    @cached_property
    def _preceding(self) -> dict[int, Node]:
        """Each attribute or comment, by where the next token starts."""
        space = re.compile(rb"\s*")
        return {
            gap.end(): node
            for node in (*self._file.captures.get("cp", ()), *self._file.captures.get("c", ()))
            if node.type != "inner_attribute_item"
            and (gap := space.match(self._file.data, node.end_byte))
        }
