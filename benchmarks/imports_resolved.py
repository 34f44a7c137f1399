"""Measure the share of the imports that point into a tree that we resolve to its files.

Whether an import points into the tree is judged here from its text and the tree's manifests,
without our resolvers. The imports themselves are those that our parsers found. Those that we
resolve although the judge does not expect it, such as aliases, are counted apart.
"""

import re
from collections.abc import Callable
from pathlib import Path

from language_check import argument_parser, each_tree, files_by_language, share

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File

Judge = Callable[[File, str], bool]


def _declared(catalog: Catalog, name_ending: str, pattern: str) -> set[str]:
    """Return the first match of *pattern* in each file whose name ends so."""
    texts = (file.record.lines.text for file in catalog.files if file.name.endswith(name_ending))
    return {found[1] for text in texts if (found := re.search(pattern, text, re.MULTILINE))}


def _starts_with(text: str, names: set[str], separator: str) -> bool:
    parts = text.split(separator)
    return any(separator.join(parts[: count + 1]) in names for count in range(len(parts)))


def javascript(catalog: Catalog) -> Judge:
    """A relative path, a `#` or `@/` or `~/` alias, or the name in one of the package.json."""
    names = _declared(catalog, "package.json", r'"name"\s*:\s*"([^"]+)"')
    return lambda _, text: text.startswith((".", "#", "@/", "~/")) or _starts_with(text, names, "/")


def shell(catalog: Catalog) -> Judge:
    """A path that is not absolute or in the home folder, and ends in the name of a file."""
    return lambda _, text: (
        not text.strip("\"'").startswith(("/", "~", "$HOME"))
        and text.rpartition("/")[2].strip("\"'") in catalog.by_name
    )


def go(catalog: Catalog) -> Judge:
    """A path below a module that a go.mod declares."""
    modules = _declared(catalog, "go.mod", r'^module\s+"?([^\s"]+)')
    return lambda _, text: _starts_with(text, modules, "/")


def java(catalog: Catalog) -> Judge:
    """A name whose package, the part before the first capital, some file declares."""
    packages = _declared(catalog, ".java", r"^\s*package\s+([\w.]+)\s*;")
    return lambda _, text: text in packages or re.split(r"\.[A-Z*]", text)[0] in packages


def rust(catalog: Catalog) -> Judge:
    """A path from `crate`, `self`, `super`, a package of the tree or a module of the file."""
    packages = _declared(catalog, "Cargo.toml", r'^\[package\][^\[]*?^name\s*=\s*"([^"]+)"')
    roots = {"crate", "self", "super", *(name.replace("-", "_") for name in packages)}

    def judge(file: File, text: str) -> bool:
        first = text.removeprefix("mod ").removeprefix("::").partition("::")[0]
        module = rf"\bmod\s+{re.escape(first)}\s*;"
        return first in roots or bool(re.search(module, file.record.lines.text))

    return judge


def python(catalog: Catalog) -> Judge:
    """A relative import, or one below an outermost package."""
    folders = {file.folder for file in catalog.by_name.get("__init__.py", ())}
    tops = {name for outer, _, name in (f.rpartition("/") for f in folders) if outer not in folders}
    return lambda _, text: text.startswith(".") or _starts_with(text, tops, ".")


def c(catalog: Catalog) -> Judge:
    """A path that some file's path ends with."""

    def judge(_: File, text: str) -> bool:
        tail = "/" + re.sub(r"^(\.\.?/)+", "", text)
        namesakes = catalog.by_name.get(text.rpartition("/")[2], ())
        return any(f"/{file.path}".endswith(tail) for file in namesakes)

    return judge


JUDGES: dict[str, Callable[[Catalog], Judge]] = {
    **dict.fromkeys(("javascript", "jsx", "typescript", "tsx"), javascript),
    **dict.fromkeys(("c", "cpp", "cuda"), c),
    "bash": shell,
    "go": go,
    "java": java,
    "python": python,
    "rust": rust,
}


def measure(root: Path, repository: Repository, language: str, files: list[File]) -> None:
    points_inside = JUDGES[language](repository.catalog)
    expected = resolved = others = 0
    for file in files:
        places = repository.links[file.path].imports
        for found, place in zip(file.record.imports, places, strict=True):
            is_resolved = place.origin == "repository"
            if not points_inside(file, found.text):
                others += is_resolved
                continue
            expected += 1
            resolved += is_resolved
            if not is_resolved:
                print(f"  missed {file.path}:{found.line} {found.text} ({place.origin})")
    print(f"{root.name} {language}: {share(resolved, expected)}; {others} more resolved")


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    for root, repository in each_tree(arguments):
        for language, files in files_by_language(repository, arguments.language).items():
            if language in JUDGES:
                measure(root, repository, language, files)


if __name__ == "__main__":
    main()
