"""The calls that load a module."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import Loader
from sphinx_repodoc.languages.javascript.syntax import arguments, literal_text
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile

LOADERS = {
    "require": Loader.REQUIRE,
    **dict.fromkeys(("import", "jest.requireActual", "vi.importActual"), Loader.IMPORT),
}

# What compilers wrap around `require` to give it the shape of an ES module.
INTEROP = {"__importStar", "__importDefault", "_interopRequireDefault", "_interopRequireWildcard"}


def callee_text(file: ParsedFile, call: Node) -> str:
    """Return what is called, if that is short enough to be a well-known name."""
    callee = call.child_by_field_name("function")
    return file.text(callee) if callee and callee.end_byte - callee.start_byte < 40 else ""


def is_import(file: ParsedFile, node: Node | None) -> bool:
    """Tell whether *node* is a module, or a part of one, that a call brings in."""
    for _ in range(6):
        if node is None:
            break
        if node.type == "member_expression":
            node = node.child_by_field_name("object")
        elif node.type in ("await_expression", "parenthesized_expression"):
            node = next(iter(parts(node)), None)
        elif node.type != "call_expression":
            break
        elif (callee := callee_text(file, node)) in INTEROP:
            node = next(iter(arguments(node)), None)
        else:
            is_literal = any(map(literal_text, arguments(node)[:1]))
            return is_literal and callee in LOADERS
    return False
