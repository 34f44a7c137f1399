"""Compare the scope of every name that Python code reads with what `symtable` says.

Usage: python benchmarks/python_scopes.py PATH

A link is wrong if a function's own variable leads out of it, or a global name into a function or a
class. A global name is found if it has a link, and counts if one `def` or `class` is all that binds
it. Run it with Python 3.11: later ones keep no table for a comprehension.
"""

import argparse
import ast
import symtable
import sys
import warnings
from collections import Counter
from pathlib import Path

from sphinx_repodoc.model import NONE, Flag
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
UNNAMED = {
    ast.Lambda: "lambda",
    ast.ListComp: "listcomp",
    ast.SetComp: "setcomp",
    ast.DictComp: "dictcomp",
    ast.GeneratorExp: "genexpr",
}


def outer_parts(node):
    """Return the parts of a scope's node that are evaluated around it."""
    if hasattr(node, "generators"):
        return [node.generators[0].iter]
    body = node.body if isinstance(node.body, list) else [node.body]
    return [part for part in ast.iter_child_nodes(node) if part not in body]


def read_names(tree, table):
    """Yield each name that is read, with the tables around it, innermost first."""
    pending, outside = [(tree, (table,))], {}
    while pending:
        node, tables = pending.pop()
        tables = outside.get(node, tables)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node, tables
        elif isinstance(node, DEFINITIONS) or type(node) in UNNAMED:
            key = UNNAMED.get(type(node)) or node.name, node.lineno
            inner = [t for t in tables[0].get_children() if (t.get_name(), t.get_lineno()) == key]
            if len(inner) != 1:  # two on one line cannot be told apart
                continue
            outside |= dict.fromkeys(outer_parts(node), tables)
            tables = (*inner, *tables)
        pending += [(child, tables) for child in ast.iter_child_nodes(node)]


def scope_of(name, tables):
    """Return "global", "local", or None for what an import or a class body binds."""
    for table in tables[:-1]:
        is_hidden = table.get_type() == "class" and table is not tables[0]
        if is_hidden or (name in table.get_identifiers() and table.lookup(name).is_free()):
            continue
        if name not in table.get_identifiers():
            return None
        symbol = table.lookup(name)
        if symbol.is_local():
            return None if symbol.is_imported() or table.get_type() == "class" else "local"
        break
    return "global"


def defined_once(tree):
    bound = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound[node.id] += 1
        elif isinstance(node, (*DEFINITIONS, ast.alias)):
            bound[getattr(node, "asname", None) or node.name] += 1
    return {one.name for one in tree.body if isinstance(one, DEFINITIONS) and bound[one.name] == 1}


def verdicts(repository, file):
    lines = file.record.lines
    tree, table = ast.parse(lines.text), symtable.symtable(lines.text, file.path, "exec")
    links = {one.start: one.target for one in repository.occurrences(file)}
    certain = defined_once(tree)
    for node, tables in read_names(tree, table):
        before = file.record.row(node.lineno).encode()[: node.col_offset].decode(errors="replace")
        start = lines.starts[node.lineno - 1] + len(before)
        if not (scope := scope_of(node.id, tables)) or not lines.text.startswith(node.id, start):
            continue
        if target := links.get(start):
            own = target.anchor and target.path == file.path and repository.symbol(target)
            is_inner = bool(
                own and own.name == node.id and (own.parent != NONE or own.flags & Flag.LOCAL)
            )
            yield "right" if is_inner == (scope == "local") else "wrong", node
        else:
            yield "missed" if scope == "global" and node.id in certain else "unlinked", node


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("path", type=Path)
    root = parser.parse_args().path.resolve()
    warnings.simplefilter("ignore")
    repository = load_repository(root, parse_settings({"repodoc_include": ["*.py"]}))
    counts = Counter()
    for file in repository.catalog.in_language("python"):
        try:
            for verdict, node in verdicts(repository, file):
                counts[verdict] += 1
                if verdict in ("wrong", "missed"):
                    print(verdict, f"{file.path}:{node.lineno}", node.id)
        except (SyntaxError, ValueError, RecursionError):
            counts["files not valid for this Python"] += 1
    print(", ".join(f"{number:,} {verdict}" for verdict, number in sorted(counts.items())))
    return bool(counts["wrong"])


if __name__ == "__main__":
    sys.exit(main())
