"""What the two comparisons with libclang share."""

import argparse
import glob
from pathlib import Path

from clang import cindex

from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

Kind = cindex.CursorKind


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("root", type=Path)
    parser.add_argument("--include", action="append", default=[], help="as repodoc_include")
    parser.add_argument("--flags", default="", help="for clang, from the root: --flags='-I. -DX'")
    parser.add_argument("--files", type=int, default=20, help="how many files to sample")
    parser.add_argument("--only", default="", help="sample only paths that start with this")
    parser.add_argument("--show", type=int, default=10, help="how many faults to print")
    parser.add_argument("--cache", type=Path)
    return parser.parse_args()


def load(options):
    options.root = options.root.resolve()
    settings = parse_settings({"repodoc_include": options.include})
    return load_repository(options.root, settings, cache=options.cache)


def parse(options, path, is_c=False, skip_bodies=False):
    """The libclang wheel has no headers of its own, so an installed clang's are used."""
    flags = ["-xc"] if is_c else ["-xc++", "-std=c++17"]
    flags += [f"-working-directory={options.root}", "-ferror-limit=0", *options.flags.split()]
    flags += [f"-isystem{found}" for found in glob.glob("/usr/lib/llvm-*/lib/clang/*/include")[:1]]
    # Their vector instructions may be of another version, and no call to them is judged.
    flags += ["-mno-sse2"]
    mode = cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES if skip_bodies else 0
    return cindex.Index.create().parse(str(options.root / path), flags, options=mode)


def kind_of(cursor):
    try:
        return cursor.kind
    except ValueError:  # the bindings lag behind the library
        return None


def cursors(unit):
    """Yield the cursors of the main file."""
    pending = list(unit.cursor.get_children())
    while pending:
        cursor = pending.pop()
        if cursor.location.file and cursor.location.file.name == unit.spelling:
            yield cursor
            pending += cursor.get_children()


def is_written(cursor, data, name):
    """Tell whether *name* stands in the text where the cursor is, and is not a macro's work."""
    offset = cursor.location.offset
    after = data[offset + len(name) : offset + len(name) + 1]
    return data.startswith(name.encode(), offset) and not (after.isalnum() or after == b"_")
