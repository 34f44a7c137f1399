"""A file of the C family, parsed without its macros and with each function body apart."""

import importlib
import re
from bisect import bisect_right
from functools import cache
from itertools import accumulate

from tree_sitter import Language, Node, Parser, Range

from sphinx_repodoc.languages.c.macros import macros_of
from sphinx_repodoc.languages.c.skeleton import Skeleton
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.source import Source

_CPP_IN_C = re.compile(rb"::|\btemplate\s*<|\bnamespace\s[\w\s]*\{|\bclass\s+\w+\s*[:{;]")
_HEADING = re.compile(rb"\b(?:class|struct|union|enum)\s+(\w+)\s*[:{]|\b([a-z]\w*)\s*\(")
_MAX_BRANCHES = 2000
_HARMLESS_PLACES = frozenset(
    {"parameter_list", "argument_list", "initializer_list", "template_argument_list"}
    | {"template_parameter_list", "field_initializer_list", "lambda_expression", "decltype"}
    | {"static_assert_declaration", "friend_declaration", "template_instantiation", "noexcept"}
    | {"type_descriptor", "init_declarator", "using_declaration", "base_class_clause"}
)


@cache
def _parser(dialect: str) -> Parser:
    """It needs no query: the colours come from the text, which has what the parser lacks."""
    return Parser(Language(importlib.import_module(f"tree_sitter_{dialect}").language()))


def _dialect(language: str, code: bytes) -> str:
    if b"<<<" in code and b">>>" in code:
        return "cuda"
    return "c" if language == "c" and not _CPP_IN_C.search(code) else "cpp"


class CFile(ParsedFile):
    """The parser's text has lost line ends, so lines come from offsets and never from nodes."""

    def __init__(self, source: Source) -> None:
        data = source.lines.text.encode()
        self.macros = macros_of(source.hint)
        self.skeleton = Skeleton(data, source.language == "c", self.macros)
        self.blanked = self.skeleton.blanked
        self.code = bytes(self.blanked.code)  # as the parser sees it
        self._parser = _parser(_dialect(source.language, self.code))
        self._parser.included_ranges = []  # it may last have read a body
        root = self._parser.parse(self.skeleton.outline()).root_node
        text = self.blanked.text
        super().__init__(source, bytes(text.plain), root, {}, text.spans, text.comments)
        self._line_starts = list(accumulate((len(row) + 1 for row in data.split(b"\n")), initial=0))

    def parse_body(self, body: Node) -> Node:
        """Return the tree of a function's body, which the file's own tree leaves empty."""
        start = body.start_byte
        end = self.skeleton.bodies.get(start)
        if end is None or end - start <= len("{ }"):
            return body
        self._parser.included_ranges = [Range((0, start), (0, end), start, end)]
        return self._parser.parse(self.code).root_node

    def line_at(self, byte: int) -> int:
        return bisect_right(self._line_starts, byte)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def word(self, node: Node) -> str:
        """Return a node's text as the parser saw it."""
        return self.code[node.start_byte : node.end_byte].decode(errors="replace")

    def start_of(self, byte: int) -> int:
        """Return where the author began a declaration that the parser sees from *byte* on."""
        decorations, before = self.blanked.decorations, self.blanked.before
        while decorations:
            gap = before[max(0, byte - 200) : byte]
            end = byte - (len(gap) - len(gap.rstrip()))
            if end not in decorations or before.count(b"\n", end, byte) > 1:
                break
            byte = decorations[end]
        return byte

    def end_of(self, function: Node) -> int:
        """A heading in an early branch of an `#if` ends where that of the last branch does."""
        after = self.skeleton.branches.shared_ends.get(function.end_byte - 1)
        if after is None:
            return function.end_byte
        ends = (end for end in self.skeleton.bodies.values() if end > after)
        return min(ends, default=function.end_byte)

    def without_body(self, body: Node | None, start: int, end: int) -> str:
        """Return some bytes as one line, less a type's *body*."""
        if body is None:
            return self.one_line(start, end)
        return f"{self.one_line(start, body.start_byte)} {{…}} {self.one_line(body.end_byte, end)}"

    def has_loss(self) -> bool:
        """Tell whether an error may have cost a symbol. One within a declaration has not."""
        if any(map(self._is_lost, self.skeleton.branches.set_aside.items())):
            return True
        pending = [self.root] if self.root.has_error else []
        while pending:
            node = pending.pop()
            if node.is_error and re.search(rb"\w\s*[({;]", self.code[slice(*node.byte_range)]):
                return True
            if node.type not in _HARMLESS_PLACES:
                pending += (child for child in reversed(node.children) if child.has_error)
        return False

    def _is_lost(self, set_aside: tuple[int, bytes]) -> bool:
        """Tell whether a branch that the parser did not get defines what the next one does not."""
        start, code = set_aside
        heading = _HEADING.search(code)
        if not heading or any(first < start < end for first, end in self.skeleton.bodies.items()):
            return False
        following = self.blanked.before[start : start + len(code) + _MAX_BRANCHES]
        return not re.search(rb"\b%b\b" % (heading[1] or heading[2]), following)
