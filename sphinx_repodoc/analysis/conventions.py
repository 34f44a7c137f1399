"""What a name alone says about a file or a folder, by the conventions of its language or tool."""

import re

from sphinx_repodoc.discovery.roles import is_readme
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File

_MIN_DEFINITIONS = 3
"""With fewer, a package's own file only passes names on."""

_FRONT_FILES = {
    r"__init__\.pyx?": "the package's own module",
    r"lib\.rs": "the root of the crate",
    r"mod\.rs|index\.[cm]?[jt]sx?|init\.lua": "the module's own file",
    r"conftest\.py": "pytest loads it for every test here",
    r"index\.(rst|md|txt)": "the first page",
}
_KNOWN = {
    r"\.gitignore": "Patterns of the files that git ignores.",
    r"\.gitattributes": "How git treats the files that match each pattern.",
    r"\.gitmodules": "The other repositories that git includes as submodules.",
    r"\.git-blame-ignore-revs": "The commits that git blame passes over.",
    r".+\.po": "One language's translations of messages, for gettext.",
    r".+\.pot": "The messages to translate, for gettext.",
    r"\.mailmap": "The names and addresses that git shows for authors.",
    r"\.(docker|npm|eslint|prettier)ignore": "Patterns of the files that the tool ignores.",
    r"\.editorconfig": "Indentation and line ends, for editors.",
    r"\.clang-format": "The layout that clang-format gives the code.",
    r"\.pre-commit-config\.ya?ml": "The checks that pre-commit runs before each commit.",
    r"\.readthedocs\.ya?ml": "How Read the Docs builds the documentation.",
    r"\.gitlab-ci\.yml|\.travis\.yml|\.?appveyor\.yml": "The jobs of continuous integration.",
    r"dependabot\.ya?ml": "The dependencies that Dependabot keeps up to date.",
    r"CODEOWNERS": "Who reviews changes to each path.",
    r"MANIFEST\.in": "The files that go into the Python source package.",
    r"__main__\.py": "What runs when Python is told to run this package.",
    r"py\.typed": "Tells type checkers that the package has annotations.",
    r"pyproject\.toml|setup\.cfg": "Settings for the Python project and its tools.",
    r"tox\.ini": "The environments in which tox runs the tests.",
    r"(.+[-_])?requirements([-_].+)?\.(txt|in)": "Python packages for pip to install.",
    r"package\.json": "The manifest of an npm package.",
    r"tsconfig(\..+)?\.json": "Options for the TypeScript compiler.",
    r"Cargo\.toml": "The manifest of a Rust crate or workspace.",
    r"go\.mod": "The Go module's name and dependencies.",
    r"pom\.xml": "How Maven builds the project.",
    r".+\.lock|.+-lock\.(json|yaml)|go\.sum": "The exact versions of the dependencies.",
    r"(?i:(un)?licen[cs]e|copying)([-.]\w+)*": "The terms of a licence.",
}
_KNOWN_FOLDERS = {
    r"\.github": "What GitHub reads: workflows, templates and settings.",
    r"\.github/workflows": "The workflows that GitHub Actions runs.",
    r"\.github/ISSUE_TEMPLATE": "The forms for new issues on GitHub.",
    r"(.+/)?\.devcontainer": "Settings for working on the project in a container.",
    r"(.+/)?LC_MESSAGES": "One language's translations, for gettext.",
}
_STUBS = {".pyi": ".py", ".d.ts": ".js", ".d.cts": ".cjs", ".d.mts": ".mjs"}
_STUB_SUFFIXES = tuple(_STUBS)
_MANIFESTS = ("pyproject.toml", "setup.cfg", "Cargo.toml", "package.json", "composer.json")


def _meaning(table: dict[str, str]) -> tuple[re.Pattern[str], list[str]]:
    pattern = "|".join(f"(?P<_{number}>{name})" for number, name in enumerate(table))
    return re.compile(pattern), list(table.values())


_FRONT, _KNOWN_NAMES, _KNOWN_PATHS = map(_meaning, (_FRONT_FILES, _KNOWN, _KNOWN_FOLDERS))


def _look_up(name: str, table: tuple[re.Pattern[str], list[str]]) -> str:
    match = table[0].fullmatch(name)
    return table[1][int(match.lastgroup[1:])] if match and match.lastgroup else ""


def known_purpose(file: File) -> str:
    """Return what every file of this name is for, or ""."""
    return _look_up(file.name, _KNOWN_NAMES)


def known_folder(path: str) -> str:
    return _look_up(path, _KNOWN_PATHS)


def front_role(file: File) -> str:
    """Return why a file of this name stands for its whole folder, or ""."""
    return _look_up(file.name, _FRONT)


def is_front_file(file: File, definitions: int) -> bool:
    is_page = file.entry.role.name == "docs" and not definitions
    return bool(front_role(file)) and (is_page or definitions >= _MIN_DEFINITIONS)


def is_change_log(file: File) -> bool:
    """It is long and names much, but explains nothing."""
    return bool(re.fullmatch(r"(?i:change_?log|changes|history|news|release[-_]?notes)", file.stem))


def is_stub(file: File) -> bool:
    """Tell whether it only declares the types of code that is elsewhere."""
    return file.name.endswith(_STUB_SUFFIXES)


def described_by(file: File) -> str:
    """Return the path of the code whose types a stub would declare, or ""."""
    found = (file.path.removesuffix(a) + b for a, b in _STUBS.items() if file.path.endswith(a))
    return next(found, "")


def is_main_program(file: File) -> bool:
    """Many modules can be run; these say by their name that they are the way in."""
    name = file.stem.strip("_").lower()
    return name in ("main", "cli", "app", "server") and (
        bool(file.record.entry_line) or file.name == "__main__.py"
    )


def manifests_in(files: list[File]) -> list[File]:
    """Return those of a folder's manifests that describe their package."""
    found = (file for name in _MANIFESTS for file in files if file.name == name)
    # A comment at the top is about the file.
    return [
        file
        for file in found
        if file.record.summary
        and re.match(r"\W*(description|summary)\W*[:=]", file.record.row(file.record.summary_line))
    ]


def folder_readme(catalog: Catalog, folder: str) -> File | None:
    """Return a folder's README. For the root, GitHub prefers one in `.github`."""
    places = {"": (".github", ""), ".github": ()}.get(folder, (folder,))
    return next(filter(None, (_readme_among(catalog.folders.get(at, [])) for at in places)), None)


def _readme_among(files: list[File]) -> File | None:
    readmes = [file for file in files if is_readme(file.name) and file.entry.status == "shown"]
    order = {"markdown": 0, "restructuredtext": 1}
    return min(readmes, key=lambda file: order.get(file.entry.language or "", 2), default=None)
