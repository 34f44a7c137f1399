"""Measure the share of Universal Ctags' functions and types that we find too.

Counted: each distinct pair of file and name that ctags tags with one of the kinds in `KINDS`, in
the files whose source we show. Only the names that ctags invents for anonymous things are left
out. A pair is found if we list a symbol of that name, of any kind, in that file. Where ctags'
name is qualified, its last part is compared. Ctags' own mistakes count as our misses.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from language_check import argument_parser, each_tree, files_by_language, share

from sphinx_repodoc.index.files import File

PARSERS = {
    "bash": "Sh",
    "c": "C",
    "cpp": "C++",
    "cuda": "CUDA",
    "go": "Go",
    "java": "Java",
    "javascript": "JavaScript",
    "jsx": "JavaScript",
    "python": "Python",
    "rust": "Rust",
    "tsx": "TypeScript",
    "typescript": "TypeScript",
}
_C_KINDS = "function struct union enum typedef class"
KINDS = {
    "C": _C_KINDS,
    "C++": _C_KINDS,
    "CUDA": _C_KINDS,
    "Go": "func methodSpec struct interface type talias",
    "Java": "method class interface enum annotation",
    "JavaScript": "function generator method getter setter class",
    "Python": "function member class",
    "Rust": "function method struct enum interface typedef",
    "Sh": "function",
    "TypeScript": "function generator method class interface enum alias",
}
_INVENTED = re.compile(r"(?:__anon|anonFunc|[aA]nonymous(?:Function|Class|Object))[0-9a-f]{6,}")


def tags(root: Path, parser: str, files: list[File]) -> Iterator[tuple[str, str, int, str]]:
    """Yield the path, name, line and kind of each tag that counts."""
    command = ["ctags", "--options=NONE", "--output-format=json", "--fields=+nK", "--sort=no"]
    output = subprocess.run(
        [*command, f"--language-force={parser}", "-L", "-", "-f", "-"],
        input="".join(f"./{file.path}\n" for file in files).encode(),
        cwd=root,
        capture_output=True,
        check=True,
    ).stdout
    kinds = KINDS[parser].split()
    for tag in map(json.loads, output.splitlines()):
        if tag.get("kind") in kinds and not _INVENTED.fullmatch(tag["name"]):
            yield tag["path"].removeprefix("./"), tag["name"], tag["line"], tag["kind"]


def compare(root: Path, language: str, files: list[File]) -> None:
    by_path = {file.path: file for file in files}
    ours = {(file.path, symbol.name) for file in files for symbol in file.record.symbols}
    theirs: dict[tuple[str, str], tuple[int, str]] = {}
    for path, name, line, kind in tags(root, PARSERS[language], files):
        theirs.setdefault((path, name), (line, kind))
    missed = [
        (path, name)
        for path, name in theirs
        if (path, name) not in ours and (path, re.split(r"\.|::", name)[-1]) not in ours
    ]
    for path, name in missed:
        line, kind = theirs[path, name]
        lines = by_path[path].record.lines
        text = lines.row(line).strip()[:90] if line <= len(lines) else ""
        print(f"  missed {path}:{line} {kind} {name} | {text}")
    print(f"{root.name} {language}: {share(len(theirs) - len(missed), len(theirs))}")


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    for root, repository in each_tree(arguments):
        for language, files in files_by_language(repository, arguments.language).items():
            if language in PARSERS:
                compare(root, language, files)


if __name__ == "__main__":
    main()
