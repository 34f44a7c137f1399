"""Compare the definitions that we list in Cython files with those that Cython's parser finds.

Usage: python benchmarks/cython_definitions.py PATH

A definition agrees if its qualified name and its sort do, and if Cython's line for it is among
those of its head. Classes, functions, C types and C variables outside functions count. Variables
that only an assignment makes do not, nor do `DEF` constants, which the parser keeps no trace of.
Files that the parser rejects are counted apart.
"""

import argparse
import io
import sys
from collections import Counter
from pathlib import Path

from Cython.Compiler import Errors, ExprNodes, Main, Nodes, Options, Parsing
from Cython.Compiler.Scanning import FileSourceDescriptor, PyrexScanner
from Cython.Compiler.Symtab import ModuleScope

from sphinx_repodoc.model import CALLABLE_KINDS, TYPE_KINDS
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

TYPES = (
    Nodes.CStructOrUnionDefNode,
    Nodes.CEnumDefNode,
    Nodes.FusedTypeNode,
    Nodes.PyClassDefNode,
)


def parse(path):
    """Included files are read too, as they may hold constants that this one needs."""
    Errors.init_thread()
    Errors.open_listing_file(None, echo_to_stderr=False)
    context = Main.Context.from_options(Options.CompilationOptions(Options.default_options))
    context.set_language_level(3)
    source = FileSourceDescriptor(str(path))
    scanner = PyrexScanner(
        io.StringIO(path.read_text("utf-8")),
        source,
        source_encoding="utf-8",
        scope=ModuleScope("module", None, context),
        context=context,
    )
    return Parsing.p_module(scanner, path.suffix == ".pxd", "module"), source


def declared(declarator):
    """Return the name, and whether it is a function's."""
    is_function = False
    while not isinstance(declarator, Nodes.CNameDeclaratorNode):
        is_function = isinstance(declarator, Nodes.CFuncDeclaratorNode) or (
            is_function and isinstance(declarator, Nodes.CArrayDeclaratorNode)  # `f[T](T)`
        )
        declarator = declarator.base
    return declarator.name, is_function, declarator.pos


def defined_by(node, in_function):
    """Yield the name, the sort and the position of what a node defines."""
    if isinstance(node, Nodes.CClassDefNode):
        yield node.class_name, "type", node.pos
    elif isinstance(node, TYPES):
        if node.name:
            yield node.name, "type", node.pos
    elif isinstance(node, Nodes.DefNode | Nodes.PropertyNode):
        yield node.name, "function", node.pos
    elif isinstance(node, Nodes.CEnumDefItemNode):
        yield node.name, "variable", node.pos
    elif isinstance(node, Nodes.CFuncDefNode | Nodes.CTypeDefNode):
        name, _, position = declared(node.declarator)
        yield name, "type" if isinstance(node, Nodes.CTypeDefNode) else "function", position
    elif isinstance(node, Nodes.CVarDefNode) and not in_function:
        for name, is_function, position in map(declared, node.declarators):
            # The parser takes a constructor's name for its type.
            name = name or node.base_type.name
            yield name, "function" if is_function else "variable", position


def expected(path):
    tree, source = parse(path)
    found = []
    pending = [(tree, "", False)]
    while pending:
        node, prefix, in_function = pending.pop()
        if isinstance(node, list):
            pending += [(item, prefix, in_function) for item in node]
        elif isinstance(node, Nodes.Node) and not isinstance(node, ExprNodes.ExprNode):
            names = list(defined_by(node, in_function))
            found += [(prefix + name, sort, at[1]) for name, sort, at in names if at[0] is source]
            inner = f"{prefix}{names[0][0]}." if names else prefix
            in_function |= isinstance(node, Nodes.FuncDefNode)
            # A property's accessors are parts of one symbol.
            if not isinstance(node, Nodes.PropertyNode):
                parts = {*node.child_attrs, "attributes"} - {"decorators"}
                pending += [(getattr(node, part, None), inner, in_function) for part in parts]
    return found


def listed(file):
    for symbol in file.record.symbols:
        if symbol.kind in TYPE_KINDS:
            yield symbol, "type"
        elif symbol.kind in CALLABLE_KINDS:
            yield symbol, "function"
        elif symbol.detail and not symbol.signature.startswith("DEF "):
            yield symbol, "variable"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    root = parser.parse_args().path.resolve()
    settings = parse_settings({"repodoc_include": ["*.pyx", "*.pxd", "*.pxi"]})
    counts = Counter()
    for file in load_repository(root, settings).catalog.in_language("cython"):
        if file.entry.status != "shown":
            continue
        try:
            theirs = expected(root / file.path)
        except (Errors.CompileError, UnicodeDecodeError):
            counts["files that Cython rejects"] += 1
            continue
        counts["files"] += 1
        if file.record.problem:
            counts["files partly parsed"] += 1
            print("partly ", file.path)
        for symbol, sort in listed(file):
            lines = range(symbol.first_line, symbol.line + 1)
            same = [one for one in theirs if one[:2] == (symbol.qualname, sort) and one[2] in lines]
            counts["agree" if same else "false"] += 1
            if same:
                theirs.remove(same[0])
            else:
                print("false  ", file.path, symbol.qualname, sort, symbol.line)
        counts["missing"] += len(theirs)
        for definition in theirs:
            print("missing", file.path, *definition)
    print(", ".join(f"{name}: {counts[name]}" for name in dict.fromkeys([*counts, "false"])))
    return bool(counts["false"] or counts["missing"])


if __name__ == "__main__":
    sys.exit(main())
