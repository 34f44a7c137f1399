"""Read package.json and the lists of workspaces. Whatever is malformed counts as absent."""

import json
import re
from typing import Any

from sphinx_repodoc.discovery.ignore import IgnoreFile
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.linking.anchors import key_of
from sphinx_repodoc.paths import ancestors, join, normalise

Json = dict[str, Any]

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])")
_PNPM_PACKAGES = re.compile(r"^packages:(.*(?:\n(?:[ \t#-].*)?)*)", re.MULTILINE)
_DEPENDENCY_KEYS = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
_MANIFEST = "package.json"
_FIELDS = (
    *("name", "main", "module", "source", "types", "typings", "exports", "imports"),
    *("workspaces", "scripts", "packageManager", "mocha"),
)
_MAX_NESTING = 16


def read_json(text: str) -> Json:
    """Parse an object that may have comments and trailing commas."""
    for noise in (_COMMENT, _TRAILING_COMMA):
        text = noise.sub(lambda match: match[1] or "", text)
    try:
        return table(_shallow(json.loads(text), _MAX_NESTING))
    except (ValueError, RecursionError):
        return {}


def _shallow(value: object, levels: int) -> object:
    """Drop what is nested more deeply than we read, since storing it could overflow the stack."""
    if isinstance(value, dict):
        return {key: _shallow(item, levels - 1) for key, item in value.items() if levels}
    if isinstance(value, list):
        return [_shallow(item, levels - 1) for item in value if levels]
    return value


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
    """The package.json files of a repository, by folder.

    Each field and each dependency is a key of its own, so a new version number relinks nothing.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index, paths = catalog.index, self._paths
        self._parsed = catalog.memo(lambda path: read_json(catalog.text_of(path)))
        self._fields = Inverted(index, "npm fields", paths, self._fields_of)
        self._versions = Inverted(index, "npm dependencies", paths, self._versions_of)
        self._members = Inverted(index, "npm workspaces", paths, self._memberships)
        self._patterns = catalog.memo(self._read_patterns)
        self._named = catalog.memo(self._find)

    def above(self, path: str) -> list[str]:
        """Return the packages that hold *path*, nearest first."""
        return [folder for folder in ancestors(path) if self._is_package(folder)]

    def field(self, folder: str, name: str) -> Any:
        """Return one of `_FIELDS`, or None."""
        path = join(folder, _MANIFEST)
        return self._fields[key_of(path, name)].get(path)

    def version(self, folder: str, name: str) -> str | None:
        """Return the version of a dependency, as it is written."""
        path = join(folder, _MANIFEST)
        return self._versions[key_of(path, name)].get(path)

    def named(self, name: str, importer: str) -> str | None:
        """Return the folder of the package that the file *importer* knows as *name*."""
        return self._named.get(name, importer.rpartition("/")[0])

    def _is_package(self, folder: str) -> bool:
        return join(folder, _MANIFEST) in self._catalog.by_path

    def _find(self, name: str, start: str) -> str | None:
        is_installed = False
        for folder in (start, *ancestors(start)):
            if (copy := join(folder, f"node_modules/{name}")) in self._catalog.folders:
                return copy
            if self._is_package(folder):
                if self.field(folder, "name") == name and not is_installed:
                    return folder
                version = self.version(folder, name) or ""
                if local := re.fullmatch(
                    r"(?:file:|link:|portal:|workspace:(?=\.)|(?=\.))(.*)", version
                ):
                    return normalise(folder, local[1])
                is_installed |= bool(version) and not version.startswith(("workspace:", "*"))
            for member in self._members[key_of(folder, name)].values():
                return member
        return None

    # What each manifest adds to the tables.

    def _paths(self) -> list[str]:
        return [file.path for file in self._catalog.by_name.get(_MANIFEST, ())]

    def _fields_of(self, path: str) -> Json:
        manifest = self._parsed.get(path)
        return {key_of(path, name): manifest[name] for name in _FIELDS if name in manifest}

    def _versions_of(self, path: str) -> dict[str, str]:
        manifest = self._parsed.get(path)
        return {
            key_of(path, name): "".join(strings(version))
            for section in _DEPENDENCY_KEYS
            for name, version in table(manifest.get(section)).items()
        }

    def _memberships(self, path: str) -> dict[str, str]:
        """Return a package's folder, by its name and the root of each workspace that lists it."""
        folder = path.rpartition("/")[0]
        name = "".join(strings(self.field(folder, "name")))
        return {key_of(root, name): folder for root in ancestors(folder) if self._lists(root, path)}

    def _lists(self, root: str, manifest: str) -> bool:
        inside = _encoded(manifest.removeprefix(root).lstrip("/"))
        return bool(self._patterns.get(root).ignores(inside, is_folder=False))

    def _read_patterns(self, root: str) -> IgnoreFile:
        """Return patterns that match the manifests of a workspace's packages."""
        listed = self.field(root, "workspaces")
        globs = strings(table(listed).get("packages", listed))
        globs += strings(read_json(self._catalog.text_of(join(root, "lerna.json"))).get("packages"))
        if pnpm := _PNPM_PACKAGES.search(self._catalog.text_of(join(root, "pnpm-workspace.yaml"))):
            globs += re.findall(
                r"""(?:^[ \t]*- |[\[,])\s*["']?([^\s"',\]#]+)""", pnpm[1], re.MULTILINE
            )
        lines = [
            f"{'!' * glob.startswith('!')}/{folder}/{_MANIFEST}"
            for glob in globs
            if "\n" not in glob and (folder := normalise("", glob.lstrip("!")))
        ]
        return IgnoreFile(_encoded("\n".join(lines)))


def _encoded(text: str) -> bytes:
    # JSON may hold half of a UTF-16 pair.
    return text.encode("utf-8", "surrogatepass")
