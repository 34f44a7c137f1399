"""Read package.json and tsconfig.json. Whatever is malformed in them counts as absent."""

import json
import re
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.paths import ancestors, join, normalise

Json = dict[str, Any]

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")
_PNPM_PACKAGES = re.compile(r"^packages:(.*(?:\n(?:[ \t#-].*)?)*)", re.MULTILINE)
_DEPENDENCY_KEYS = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
_MAX_EXTENDS = 10


def read_json(text: str) -> Json:
    """Parse an object that may have comments and trailing commas."""
    for noise in (_COMMENT, _TRAILING_COMMA):
        text = noise.sub(lambda match: match[1] or "", text)
    try:
        return table(json.loads(text))
    except (ValueError, RecursionError):
        return {}


def table(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Return the strings of a list; a lone string counts as a list of one."""
    return [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)
    ]


def split_specifier(specifier: str) -> tuple[str, str]:
    """Return the package and the path inside it: ("@scope/name", "./part")."""
    pieces = specifier.split("/")
    count = 2 if specifier.startswith("@") else 1
    return "/".join(pieces[:count]), "/".join([".", *pieces[count:]])


class Packages:
    """The package.json files of a repository, by folder."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.manifests = {
            file.folder: read_json(file.record.lines.text)
            for file in catalog.by_name.get("package.json", ())
        }
        self._workspaces: dict[str, dict[str, str]] = {}

    def above(self, path: str) -> list[str]:
        """Return the packages that hold *path*, nearest first."""
        return [folder for folder in ancestors(path) if folder in self.manifests]

    def dependencies(self, folder: str) -> Json:
        manifest = self.manifests[folder]
        return {k: v for key in _DEPENDENCY_KEYS for k, v in table(manifest.get(key)).items()}

    def named(self, name: str, importer: str) -> str | None:
        """Return the folder of the package that the file *importer* knows as *name*."""
        is_installed = False
        for folder in ancestors(importer):
            if (copy := join(folder, f"node_modules/{name}")) in self._catalog.folders:
                return copy
            if folder in self.manifests:
                if self.manifests[folder].get("name") == name and not is_installed:
                    return folder
                version = "".join(strings(self.dependencies(folder).get(name)))
                if local := re.fullmatch(
                    r"(?:file:|link:|portal:|workspace:(?=\.)|(?=\.))(.*)", version
                ):
                    return normalise(folder, local[1])
                is_installed |= bool(version) and not version.startswith(("workspace:", "*"))
            if name in self._members(folder):
                return self._members(folder)[name]
        return None

    def _members(self, root: str) -> dict[str, str]:
        """Return the folders of a workspace's packages, by name."""
        if root not in self._workspaces:
            members = self._workspaces[root] = {}
            patterns = self._patterns(root)
            for folder, manifest in self.manifests.items() if patterns else ():
                inside = root in ancestors(folder)
                path = f"{folder.removeprefix(root).lstrip('/')}/package.json"
                if inside and patterns and patterns.match_file(path):
                    members.setdefault("".join(strings(manifest.get("name"))), folder)
        return self._workspaces[root]

    def _patterns(self, root: str) -> GitIgnoreSpec | None:
        listed = self.manifests.get(root, {}).get("workspaces")
        globs = strings(table(listed).get("packages", listed))
        globs += strings(read_json(self._catalog.text_of(join(root, "lerna.json"))).get("packages"))
        if pnpm := _PNPM_PACKAGES.search(self._catalog.text_of(join(root, "pnpm-workspace.yaml"))):
            globs += re.findall(
                r"""(?:^\s*- |[\[,])\s*["']?([^\s"',\]#]+)""", pnpm[1], re.MULTILINE
            )
        lines = [
            f"{'!' * glob.startswith('!')}/{normalise('', glob.lstrip('!'))}/package.json"
            for glob in globs
        ]
        try:
            return GitIgnoreSpec.from_lines(lines) if lines else None
        except (ValueError, re.error):
            return None


class Option(NamedTuple):
    """A compiler option, with the folder of the file that sets it, which its paths start from."""

    value: Any
    folder: str


Options = dict[str, Option]


class Projects:
    """The compiler options of tsconfig.json and jsconfig.json."""

    def __init__(self, catalog: Catalog, packages: Packages) -> None:
        self._catalog = catalog
        self._packages = packages
        self._by_folder: dict[str, Options] = {}
        self._by_path: dict[str, Options] = {}

    def options(self, folder: str) -> Options:
        """Return the options of the nearest project at or above *folder*."""
        if folder not in self._by_folder:
            paths = (
                join(outer, name)
                for outer in ancestors(join(folder, "file"))
                for name in ("tsconfig.json", "jsconfig.json")
            )
            path = next((path for path in paths if path in self._catalog.by_path), None)
            self._by_folder[folder] = self._with_references(path) if path else {}
        return self._by_folder[folder]

    def _with_references(self, path: str) -> Options:
        """A project may leave its options to the files beside it that it refers to."""
        folder = path.rpartition("/")[0]
        references = read_json(self._catalog.text_of(path)).get("references")
        options: Options = {}
        for reference in reversed(references) if isinstance(references, list) else ():
            other = normalise(folder, "".join(strings(table(reference).get("path"))))
            if other in self._catalog.by_path and other.rpartition("/")[0] == folder:
                options |= self._read(other, 0)
        return options | self._read(path, 0)

    def _read(self, path: str, depth: int) -> Options:
        if path not in self._by_path:
            options = self._by_path[path] = {}
            config = read_json(self._catalog.text_of(path))
            for name in strings(config.get("extends")) if depth < _MAX_EXTENDS else ():
                if base := self._extended(path, name):
                    options |= self._read(base, depth + 1)
            folder = path.rpartition("/")[0]
            options |= {
                k: Option(v, folder) for k, v in table(config.get("compilerOptions")).items()
            }
        return self._by_path[path]

    def _extended(self, path: str, name: str) -> str | None:
        folder: str | None = path.rpartition("/")[0]
        if not name.startswith("."):
            package, name = split_specifier(name)
            folder = self._packages.named(package, path)
        base = normalise(folder, name) if folder is not None else None
        candidates = () if base is None else (base, f"{base}.json", join(base, "tsconfig.json"))
        return next((found for found in candidates if found in self._catalog.by_path), None)


def folder_option(options: Options, name: str) -> str | None:
    """Return an option that names a folder, as a path from the root."""
    option = options.get(name)
    return (
        normalise(option.folder, option.value) if option and isinstance(option.value, str) else None
    )
