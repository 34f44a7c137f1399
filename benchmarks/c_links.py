"""Compare the links of the calls in a fixed random sample of source files with libclang's.

    python benchmarks/c_links.py PATH --flags='-I. -Iinclude'

A link is right if it leads to a declaration that libclang gives for the callee, overload and all,
or to a definition in another file that libclang gives the same USR or first declaration.
Files in which libclang finds an error, such as those for another platform, are left out.
"""

import os
import random
from collections import Counter
from functools import cache

from c_reference import Kind, arguments, cursors, is_written, kind_of, load, parse

from sphinx_repodoc.model import Use

CALLEES = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE}


def callees(unit, data):
    """Return what each name in the text refers to, where that is a function."""
    return {
        (cursor.location.line, cursor.location.column): target
        for cursor in cursors(unit)
        if kind_of(cursor) in (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR)
        and (target := cursor.referenced) is not None
        and kind_of(target) in CALLEES
        and is_written(cursor, data, target.spelling)
        and data[cursor.extent.end.offset :][:20].lstrip().startswith(b"(")
    }


def place(options, cursor):
    file = cursor.location.file if cursor is not None else None
    path = os.path.relpath(options.root / file.name, options.root) if file else ""
    return path, cursor.location.line if file else 0


def main():
    options = arguments(__doc__)
    repository = load(options)

    @cache
    def identities(path):
        unit = parse(options, path, path.endswith(".c"), skip_bodies=True)
        functions = [c for c in cursors(unit) if kind_of(c) in CALLEES]
        # A USR changes with a `const` on a parameter, and with a template's arguments.
        return {(c.location.line, key) for c in functions for key in (c.get_usr(), first(c))}

    def first(cursor):
        return place(options, cursor.canonical)

    sources = [
        file
        for file in repository.catalog.files
        if file.name.endswith((".c", ".cc", ".cpp", ".cxx")) and file.path.startswith(options.only)
    ]
    counts, faults = Counter(), []
    for file in random.Random(0).sample(sources, min(options.files, len(sources))):
        unit = parse(options, file.path, file.name.endswith(".c"))
        if error := next((d for d in unit.diagnostics if d.severity >= d.Error), None):
            faults.append(f"skipped {file.path}: {error.spelling}")
            continue
        counts["files"] += 1
        lines = file.record.lines
        ours = {
            (lines.line_of(link.start), lines.column_of(link.start)): link.target
            for link in repository.occurrences(file)
            if link.target and link.target.anchor and link.use in (Use.CALL, Use.READ)
        }
        data = (options.root / file.path).read_bytes()
        for where, callee in sorted(callees(unit, data).items(), key=lambda item: item[0]):
            places = {
                place(options, c) for c in (callee, callee.canonical, callee.get_definition())
            }
            is_inside = any(path in repository.catalog.by_path for path, _ in places)
            counts["inside"] += is_inside
            if (target := ours.get(where)) is None:
                if is_inside:
                    faults.append(f"missed {file.path}:{where[0]} {callee.spelling}")
                continue
            path, line = target.path, repository.symbol(target).line
            is_right = (path, line) in places or any(
                (line, key) in identities(path) for key in (callee.get_usr(), first(callee))
            )
            counts.update(linked=1, right=is_right, found=is_right and is_inside)
            if not is_right:
                faults.append(f"wrong {file.path}:{where[0]} {path}:{line}, not {sorted(places)}")
    for kind in ("skipped", "wrong", "missed"):
        chosen = [fault for fault in faults if fault.startswith(kind)]
        print(*random.Random(0).sample(chosen, min(options.show, len(chosen))), sep="\n")
    print(
        f"{options.root.name}: {counts['files']} files,"
        f" {counts['right']} of {counts['linked']} links right"
        f" ({counts['right'] / max(counts['linked'], 1):.1%}), {counts['found']} of"
        f" {counts['inside']} calls found ({counts['found'] / max(counts['inside'], 1):.1%})"
    )


if __name__ == "__main__":
    main()
