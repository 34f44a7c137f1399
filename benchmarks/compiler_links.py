"""Compare the link of every call with what the language's compiler says.

    python benchmarks/compiler_links.py PATH --against tsc|javac|go [--include PATTERN]

A link is right if it leads to a line where the compiler finds the callee declared. A call is found
if it has such a link, and counts if its callee is defined in the tree and is no parameter or local
variable. Calls that the compiler cannot resolve are not judged. tsc needs typescript on NODE_PATH.
"""

import argparse
import os
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from language_check import share

from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings

HERE = Path(__file__).resolve().parent / "compilers"
COMPILERS = {
    "tsc": (("typescript", "tsx"), ["node", HERE / "calls.cjs"]),
    "javac": (("java",), ["java", HERE / "Calls.java"]),
    "go": (("go",), ["go", "run", HERE / "calls.go"]),
}
OFFLINE = {"GO111MODULE": "off", "GOPROXY": "off", "GOTOOLCHAIN": "local"}


def by_compiler(root, command, paths):
    """Return the lines that declare each call's callee, by the call's path, line and column."""
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as listed:
        print(*paths, sep="\n", file=listed, flush=True)
        output = subprocess.check_output(
            [*command, listed.name], cwd=root, env={**os.environ, **OFFLINE}, encoding="utf-8"
        )
    rows = ([place.rsplit(":", 2) for place in row.split("\t")] for row in output.splitlines())
    return {
        (path, int(line), int(column)): {(other, int(at)) for other, at, _ in declared}
        for (path, line, column), *declared in rows
    }


def by_us(repository, files):
    return {
        (file.path, lines.line_of(link.start), lines.column_of(link.start)): (
            link.target.path,
            repository.symbol(link.target).line,
        )
        for file in files
        for lines in [file.record.lines]
        for link in repository.occurrences(file)
        if link.target and link.target.anchor
    }


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("--against", choices=COMPILERS, required=True)
    parser.add_argument("--include", action="append", default=[], help="as repodoc_include")
    parser.add_argument("--show", type=int, default=10, help="how many faults to print")
    options = parser.parse_args()
    root, (languages, command) = options.root.resolve(), COMPILERS[options.against]
    repository = load_repository(root, parse_settings({"repodoc_include": options.include}))
    files = [f for f in repository.catalog.in_language(*languages) if f.name != "module-info.java"]
    ours = by_us(repository, files)
    counts, faults = Counter(), {"wrong": [], "missed": []}
    for call, declared in sorted(by_compiler(root, command, [f.path for f in files]).items()):
        is_inside, link = any(path in repository.files for path, _ in declared), ours.get(call)
        counts.update(inside=is_inside, linked=bool(link), right=link in declared)
        if link not in declared and (link or is_inside):
            path, line, column = call
            text = repository.files[path].record.row(line)
            quoted = f"{text[: column - 1].lstrip()[-50:]}«{text[column - 1 :][:60]}"
            fault = f"{path}:{line} {quoted}  {link or ''} {sorted(declared)[:1]}"
            faults["wrong" if link else "missed"].append(fault)
    for kind, found in faults.items():
        for fault in sorted(random.Random(0).sample(found, min(options.show, len(found)))):
            print(kind, fault)
    right, found = (share(counts["right"], counts[whole]) for whole in ("linked", "inside"))
    print(f"{root.name}: {len(files)} files, {right} links right, {found} calls found")


if __name__ == "__main__":
    main()
