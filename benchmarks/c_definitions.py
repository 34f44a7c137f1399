"""Compare the types and functions of a sample of headers with those that libclang reports.

    python benchmarks/c_definitions.py /usr/include/fmt --flags=-I..

What a macro generates is not counted, as its name is not in the text.
"""

import random
import re

from c_reference import Kind, arguments, cursors, is_written, kind_of, load, parse

from sphinx_repodoc.model import CALLABLE_KINDS, TYPE_KINDS

TYPES = {
    *(Kind.CLASS_DECL, Kind.STRUCT_DECL, Kind.UNION_DECL, Kind.ENUM_DECL, Kind.CLASS_TEMPLATE),
    *(Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION, Kind.TYPEDEF_DECL, Kind.TYPE_ALIAS_DECL),
}
FUNCTIONS = {
    *(Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.CONSTRUCTOR, Kind.DESTRUCTOR),
    *(Kind.FUNCTION_TEMPLATE, Kind.CONVERSION_FUNCTION),
}


def short(name):
    return "operator" if re.match(r"operator\b", name) else name.partition("<")[0]


def expected(unit, data):
    found = list(cursors(unit))
    friends = {
        child.location.offset
        for cursor in found
        if kind_of(cursor) == Kind.FRIEND_DECL
        for child in cursor.get_children()
    }
    return {
        (short(cursor.spelling), cursor.location.line)
        for cursor in found
        if (kind_of(cursor) in FUNCTIONS or (kind_of(cursor) in TYPES and cursor.is_definition()))
        and cursor.location.offset not in friends
        and cursor.spelling
        and is_written(cursor, data, short(cursor.spelling))
    }


def main():
    options = arguments(__doc__)
    files = load(options).files
    macros = {s.name for file in files for s in file.record.symbols if s.kind == "macro"}
    headers = [f for f in files if f.name.endswith((".h", ".hpp")) and f.entry.status == "shown"]
    total, missed, mistaken = 0, [], []
    sample = random.Random(0).sample(headers, min(options.files, len(headers)))
    for file in sample:
        unit = parse(options, file.path, skip_bodies=True)
        wanted = expected(unit, (options.root / file.path).read_bytes())
        listed = [s for s in file.record.symbols if s.kind in TYPE_KINDS | CALLABLE_KINDS]
        ours = {(short(symbol.name), symbol.line) for symbol in listed}
        # `typedef enum a {...} a;` is one symbol, whose name is on its last line too.
        ours |= {(s.name, s.end_line) for s in listed if s.kind in TYPE_KINDS} & wanted
        total += len(wanted)
        missed += [f"missed {file.path}:{line} {name}" for name, line in sorted(wanted - ours)]
        # A macro in lower case stands in for a function, and one that adds a suffix renames it.
        declared = [(c.spelling, c.location.line) for c in cursors(unit) if kind_of(c) in FUNCTIONS]
        mistaken += [
            f"macro {file.path}:{line} {name}"
            for name, line in sorted(ours - wanted)
            if name in macros
            and not name.islower()
            and re.search(r"^[A-Z_]+$|_[A-Z]{2}", name)
            and not any(at == line and full.startswith(name) for full, at in declared)
        ]
    print(*missed[: options.show], *mistaken[: options.show], sep="\n")
    share = 1 - len(missed) / max(total, 1)
    print(
        f"{options.root.name}: {len(sample)} headers, {total - len(missed)} of {total} found"
        f" ({share:.1%}), {len(mistaken)} macros listed as types or functions"
    )


if __name__ == "__main__":
    main()
