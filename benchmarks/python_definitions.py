"""Compare the classes and functions that we list with those that `ast` finds.

Usage: python benchmarks/python_definitions.py PATH

A definition agrees if its qualified name, line and end line all do. Files that this Python
cannot parse are counted apart.
"""

import argparse
import ast
import sys
import warnings
from pathlib import Path

from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def expected(text):
    found = set()
    pending = [(ast.parse(text), "")]
    while pending:
        node, prefix = pending.pop()
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            found.add((prefix + node.name, node.lineno, node.end_lineno))
            prefix += node.name + "."
        pending += [(child, prefix) for child in ast.iter_child_nodes(node)]
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    root = parser.parse_args().path.resolve()
    warnings.simplefilter("ignore")
    repository = load_repository(root, parse_settings({"repodoc_include": ["*.py", "*.pyi"]}))
    files = invalid = agreed = differences = 0
    for file in repository.catalog.files:
        if file.entry.status != "shown":
            continue
        try:
            theirs = expected((root / file.path).read_bytes())
        except (SyntaxError, ValueError, RecursionError):
            invalid += 1
            continue
        ours = {
            (symbol.qualname, symbol.line, symbol.end_line)
            for symbol in file.record.symbols
            if symbol.kind in ("class", "function", "method")
        }
        files += 1
        agreed += len(ours & theirs)
        for definition in sorted(ours ^ theirs):
            differences += 1
            print("extra  " if definition in ours else "missing", file.path, *definition)
    print(f"{files} files, {agreed} definitions agree, {differences} differences")
    print(f"{invalid} files are not valid for this Python")
    return bool(differences)


if __name__ == "__main__":
    sys.exit(main())
