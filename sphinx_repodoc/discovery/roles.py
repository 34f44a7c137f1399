"""Say what part a file plays, from its owner's labels, its first lines and common conventions."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

BORROWED = frozenset({"generated", "vendored"})
"""Roles of files that the project's authors did not write."""

_GROUPS = {"test": "tests", "benchmark": "tests", "docs": "docs", "example": "docs"}


def group_of(role: str) -> str:
    """Return "code", "tests" or "docs": where lists of uses and of results put such a file."""
    return _GROUPS.get(role, "code")


class Role(NamedTuple):
    name: str  # "vendored"
    evidence: str = ""  # "inside third_party/"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MARKED = "marked so in .gitattributes"
_VENDOR_FOLDERS = _words(
    "vendor vendored _vendor third_party third-party thirdparty 3rdparty node_modules"
    " bower_components site-packages"
)
_FOLDER_ROLES = {
    **dict.fromkeys(_words("test tests __tests__ testdata unittests spec e2e"), "test"),
    **dict.fromkeys(_words("example examples demo demos samples"), "example"),
    **dict.fromkeys(_words("bench benches benchmark benchmarks"), "benchmark"),
    **dict.fromkeys(_words("doc docs documentation man"), "docs"),
    **dict.fromkeys(_words(".github .circleci .ci .gitlab .jenkins .buildkite"), "build"),
}
_TEST_NAME = re.compile(
    r"(test_.+|tests|conftest)\.\w+|.+[_.-](test|tests|unittest|spec)\.\w+"
    r"|\w+Tests?\.(java|kt|cs|swift|php|scala|m)|runtests\.jl"
)
# .NET's test projects, Gradle's source sets and Xcode's test targets.
_TEST_FOLDER = re.compile(r".+\.\w*Tests?|(android|common|jvm|js|native|ios)\w*Test|\w+Tests")
_BUILD_NAME = re.compile(
    r"setup\.py|noxfile\.py|pyproject\.toml|setup\.cfg|MANIFEST\.in|Cargo\.toml|build\.rs|go\.mod"
    r"|package\.json|pom\.xml|build\.xml|meson\.build|configure(\.ac)?|BUILD|WORKSPACE|BUCK|Rakefile"
    r"|Jenkinsfile|requirements.*\.txt|\.(travis|gitlab-ci)\.yml|.+\.(gradle|gradle\.kts|bzl|bazel)"
)
_DOCS_NAME = re.compile(
    r"(README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CREDITS|CHANGES|CHANGELOG|HISTORY|NEWS|INSTALL"
    r"|CONTRIBUTING)([-_][\w-]+)?(\.txt)?"
)
_LOCK_FILE = re.compile(r".+\.lock|.+-lock\.(json|yaml)|npm-shrinkwrap\.json|go\.sum")
_GENERATED_NAME = re.compile(
    r".+(_pb2(_grpc)?\.pyi?|\.pb\.(cc|h|go)|[._]generated\.\w+|\.(js|css|ts)\.map|\.designer\.cs)"
)
_MINIFIED_NAME = re.compile(r".+[.-]min\.(js|mjs|css)")
_GENERATED_HEADER = re.compile(
    rb"^[ \t]*(?:#|//|/?\*|--|;|<!--|\.\.|\"\"\")[^\w\n]{0,80}(?:(?:warning|note)\W{1,5})?(?:"
    rb"@generated\b|code generated .{0,200}do not edit"
    rb"|(?:do not (?:edit|modify)\W.{0,40})?(?:this (?:\w+ )?(?:file|code|module|header) "
    rb"(?:is|was|has been) (?:an? )?)?(?:auto-?|automatically |machine[- ])generated\b"
    rb"|(?:this (?:file|code) (?:is|was) )generated\b|generated (?:automatically|by .{0,200}do not)"
    rb")",
    re.IGNORECASE | re.MULTILINE,
)
_LANGUAGE_ROLES = {
    **dict.fromkeys(("markdown", "restructuredtext", "tex", "groff", "org"), "docs"),
    **dict.fromkeys(("make", "cmake", "docker", "meson"), "build"),
    **dict.fromkeys(("json", "yaml", "toml", "ini", "properties", "xml"), "config"),
}


def is_readme(name: str) -> bool:
    return bool(re.fullmatch(r"readme(\.(md|markdown|mdown|rst|rest|txt))?", name, re.IGNORECASE))


def is_vendored(path: str) -> bool:
    return bool(_vendored(path.split("/")[:-1]))


def classify(path: str, language: str, content: bytes, labels: Mapping[str, str]) -> Role:
    """Return the role of a file with the given Linguist *labels*."""
    *folders, name = path.split("/")
    for role, evidence in (
        ("vendored", _vendored(folders)),
        ("generated", _generated(name, language, content)),
    ):
        label = _flag(labels.get(role))
        if label:
            return Role(role, _MARKED)
        if evidence and label is None:
            return Role(role, evidence)
    is_docs = _flag(labels.get("documentation"))
    if is_docs:
        return Role("docs", _MARKED)
    guesses = _ordinary_roles(folders, name, language)
    return Role(next(role for role in guesses if role != "docs" or is_docs is None))


def _flag(label: str | None) -> bool | None:
    """Linguist takes every value for true, even "0", but for `-name` and `name=false`."""
    return None if label is None else label not in ("unset", "false")


def _vendored(folders: list[str]) -> str:
    return next((f"inside {name}/" for name in folders if name.lower() in _VENDOR_FOLDERS), "")


def _generated(name: str, language: str, content: bytes) -> str:
    if _LOCK_FILE.fullmatch(name):
        return "a lock file"
    if _MINIFIED_NAME.fullmatch(name):
        return "minified"
    if language in ("javascript", "css") and len(content) > 500 * (content.count(b"\n") + 2):
        return "minified"
    if _GENERATED_NAME.fullmatch(name):
        return "named like a generator's output"
    if _LANGUAGE_ROLES.get(language) != "docs" and _GENERATED_HEADER.search(content[:1200]):
        return "its header says so"
    if language == "javascript" and b"\n//# sourceMappingURL=" in content[-500:]:
        return "it ends with a source map's address"
    return ""


def _ordinary_roles(folders: list[str], name: str, language: str) -> Iterator[str]:
    """Yield the roles that conventions suggest, the likeliest first."""
    by_language = _LANGUAGE_ROLES.get(language)
    if by_language == "build" or _BUILD_NAME.fullmatch(name):
        yield "build"
    if by_language == "docs" or _DOCS_NAME.fullmatch(name):
        yield "docs"
    if by_language is None and _TEST_NAME.fullmatch(name):
        yield "test"
    for folder in reversed(folders):
        if role := _FOLDER_ROLES.get(folder.lower()):
            yield role
        elif _TEST_FOLDER.fullmatch(folder):
            yield "test"
    if by_language:
        yield by_language
    yield "config" if name.startswith(".") else "source"
