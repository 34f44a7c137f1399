"""Measure the share of Universal Ctags' functions and types that we find too.

Counted: each distinct pair of file and name that ctags tags with one of the kinds in `KINDS`, in
the files whose source we show. Only the names that ctags invents for anonymous things are left
out. A pair is found if we list a symbol of that name, of any kind, in that file. Where ctags'
name is qualified, its last part is compared, and a Julia macro is compared without its `@`.
Ctags' own mistakes count as our misses.

For Elixir, Kotlin and Lua, ctags also tags examples inside strings, variables of loops and lambdas,
and any assignment on a line with the word `function`. A second figure counts only the tags that
stand in a definition by `DEFINING`, outside what Pygments takes for a string or a comment.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from language_check import argument_parser, each_tree, files_by_language, share

from sphinx_repodoc.colours import COMMENTS, STRINGS
from sphinx_repodoc.index.files import File
from sphinx_repodoc.syntax.lexing import lexed_tokens

PARSERS = {
    "bash": "Sh",
    "c": "C",
    "cpp": "C++",
    "csharp": "C#",
    "cuda": "CUDA",
    "elixir": "Elixir",
    "fortran": "Fortran",
    "fortranfixed": "Fortran",
    "go": "Go",
    "java": "Java",
    "javascript": "JavaScript",
    "jsx": "JavaScript",
    "julia": "Julia",
    "kotlin": "Kotlin",
    "lua": "Lua",
    "objective-c": "ObjectiveC",
    "php": "PHP",
    "python": "Python",
    "ruby": "Ruby",
    "rust": "Rust",
    "tsx": "TypeScript",
    "typescript": "TypeScript",
}
_C_KINDS = "function struct union enum typedef class"
KINDS = {
    "C": _C_KINDS,
    "C++": _C_KINDS,
    "C#": "method class struct interface enum",
    "CUDA": _C_KINDS,
    "Elixir": "function macro module protocol",
    "Fortran": "function subroutine entry method module submodule program type",
    "Go": "func methodSpec struct interface type talias",
    "Java": "method class interface enum annotation",
    "JavaScript": "function generator method getter setter class",
    "Julia": "function macro module struct type",
    "Kotlin": "method class object interface typealias",
    "Lua": "function",
    "ObjectiveC": "function method class interface implementation protocol struct enum typedef",
    "PHP": "function class interface trait",
    "Python": "function member class",
    "Ruby": "method singletonMethod class module",
    "Rust": "function method struct enum interface typedef",
    "Sh": "function",
    "TypeScript": "function generator method class interface enum alias",
}
DEFINING = {
    "elixir": r"\b(?:def\w*|@callback)[ (]+(?:\w+\.)*NAME",
    "kotlin": r"\b(?:fun|class|object|interface|typealias) (?:[^(=]*[ .])?NAME(?!\w)",
    "lua": r"\bfunction +NAME|NAME *= *function *\(",
}
_INVENTED = re.compile(
    r"(?:__anon|anonFunc|[aA]nonymous(?:Function|Class|Object))[0-9a-f]{6,}|<lambda>"
)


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


def last_part(name: str) -> str:
    """Return "get" for "Pool.get", "Pool::get", Lua's "Pool:get" and Julia's "get{T}"."""
    return re.split(r"\.|:+(?=\w+$)", name.partition("{")[0].replace('["', ".").strip('"]'))[-1]


def is_in_definition(file: File, name: str, line: int) -> bool:
    lines, language = file.record.lines, file.entry.language
    pattern = re.compile(DEFINING[language].replace("NAME", re.escape(name)))
    found = line <= len(lines) and pattern.search(lines.text, *lines.span(line, line))
    return bool(found) and not any(
        start <= found.end() - 1 < end for start, end in prose(lines.text, language)
    )


@lru_cache(maxsize=1)
def prose(text: str, language: str) -> list[tuple[int, int]]:
    flat = iter(lexed_tokens(text, language))
    tokens = zip(flat, flat, flat, strict=True)
    return [(start, end) for start, end, colour in tokens if colour in {*COMMENTS, *STRINGS}]


def compare(root: Path, language: str, files: list[File]) -> None:
    by_path = {file.path: file for file in files}
    ours = {
        (file.path, symbol.name.lstrip("@")) for file in files for symbol in file.record.symbols
    }
    theirs: dict[tuple[str, str], tuple[int, str]] = {}
    for path, name, line, kind in tags(root, PARSERS[language], files):
        theirs.setdefault((path, name), (line, kind))
    missed = [
        (path, name)
        for path, name in theirs
        if (path, name) not in ours and (path, last_part(name)) not in ours
    ]
    for path, name in missed:
        line, kind = theirs[path, name]
        lines = by_path[path].record.lines
        text = lines.row(line).strip()[:90] if line <= len(lines) else ""
        print(f"  missed {path}:{line} {kind} {name} | {text}")
    print(f"{root.name} {language}: {share(len(theirs) - len(missed), len(theirs))}")
    if language in DEFINING:
        real = {key for key in theirs if is_in_definition(by_path[key[0]], key[1], theirs[key][0])}
        print(f"  in a definition: {share(len(real.difference(missed)), len(real))}")


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    for root, repository in each_tree(arguments):
        for language, files in files_by_language(repository, arguments.language).items():
            if language in PARSERS:
                compare(root, language, files)


if __name__ == "__main__":
    main()
