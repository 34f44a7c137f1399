"""Compare the Python symbols that we list as added and removed with those that `ast` gives.

Usage: python -m benchmarks.changed_symbols PATH OLD NEW

PATH is a clone with its history, and is not changed. Classes, functions and methods are compared
by file and qualified name. A file that git calls renamed counts as one file. A name that was an
attribute and is now a property is neither added nor removed.
"""

import argparse
import ast
import sys
import tempfile
import warnings
from pathlib import Path

from benchmarks.blame import git
from benchmarks.python_definitions import expected
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def names_in(root, revision, path):
    """Return the names of a file's classes and functions, and of its variables and fields."""
    text = git(root, "show", f"{revision}:{path}")
    return {name for name, _, _ in expected(text)}, set(assigned(ast.parse(text)))


def assigned(node, scope="", own_class=""):
    if isinstance(getattr(node, "ctx", None), ast.Store):
        if isinstance(node, ast.Name) and scope == own_class:
            yield scope + node.id
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            yield from [own_class + node.attr] if scope == f"{own_class}__init__." else []
    if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        scope += f"{node.name}."
        own_class = scope if isinstance(node, ast.ClassDef) else own_class
    for child in ast.iter_child_nodes(node):
        yield from assigned(child, scope, own_class)


def python_files(root, revision):
    paths = git(root, "ls-tree", "-r", "-z", "--name-only", revision).decode().split("\0")
    return {path for path in paths if path.endswith(".py")}


def old_names(root, old, new, gone, come):
    """Ask git for renames between the two revisions, and then for each file's commit by commit."""
    renames = ("--name-status", "-z", "-M", "--diff-filter=R")
    fields = git(root, "diff", *renames, old, new).decode().split("\0")
    found = dict(zip(fields[2::3], fields[1::3], strict=False))
    for path in sorted(come - found.keys()):
        log = git(root, "log", "--follow", "--format=", *renames, f"{old}..{new}", "--", path)
        for name in gone.intersection(log.decode().split("\0")).difference(found.values()):
            found[path] = name
    return {path: name for path, name in found.items() if path in come and name in gone}


def by_ast(root, old, new):
    then, now = python_files(root, old), python_files(root, new)
    renamed = old_names(root, old, new, then - now, now - then)
    found = set()
    for path in now | then.difference(renamed.values()):
        old_path = renamed.get(path, path)
        before, old_data = names_in(root, old, old_path) if old_path in then else (set(), set())
        after, new_data = names_in(root, new, path) if path in now else (set(), set())
        found |= {("added", path, name) for name in after - before - old_data}
        found |= {("removed", path, name) for name in before - after - new_data}
    return found


def by_us(root, old):
    settings = parse_settings({"repodoc_include": ["*.py"], "repodoc_since": old})
    return {
        (one.how, path, one.qualname)
        for path, change in load_repository(root, settings).changes.by_path().items()
        for one in change.symbols
        if one.how in ("added", "removed") and one.kind in ("class", "function", "method")
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("old")
    parser.add_argument("new")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "tree")
        git(scratch, "clone", "-q", "--shared", "--no-checkout", arguments.path.resolve(), root)
        git(root, "checkout", "-q", arguments.new)
        ours, theirs = by_us(root, arguments.old), by_ast(root, arguments.old, arguments.new)
    for change in sorted(ours ^ theirs):
        print("extra  " if change in ours else "missing", *change)
    added = sum(how == "added" for how, _, _ in ours & theirs)
    removed = len(ours & theirs) - added
    print(f"{added} added and {removed} removed agree, {len(ours ^ theirs)} differences")
    return ours != theirs


if __name__ == "__main__":
    sys.exit(main())
