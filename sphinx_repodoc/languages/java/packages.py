"""Find the top-level type that a Java package and name mean."""

from collections.abc import Iterable

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted, Whole
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS
from sphinx_repodoc.paths import ancestors

MAX_COPIES = 50
"""Of a type's copies that are equally near. Two are enough for it to get no link."""

_STANDARD = ("java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.dom.", "org.xml.sax.")
_SHIPPED_APART = (
    *("javax.activation.", "javax.ejb.", "javax.enterprise.", "javax.inject.", "javax.jms."),
    *("javax.mail.", "javax.persistence.", "javax.servlet.", "javax.validation.", "javax.ws."),
    *("javax.xml.bind.", "com.sun.jna.", "com.sun.jersey."),
)


def is_standard(name: str) -> bool:
    if name.startswith("javax.annotation."):
        return name.startswith("javax.annotation.processing.")
    return name.startswith(_STANDARD) and not name.startswith(_SHIPPED_APART)


class Packages:
    """Types by the package that their file declares, wherever the file lies."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index = catalog.index
        self._contents = Inverted(index, "java packages", self._paths, self._content_of)
        self._types = Inverted(index, "java types", self._paths, self._types_in)
        # For each package and each start of one, whether it has types.
        self._known = Whole(index, "java package names", self._list_packages)
        self._copies = catalog.memo(self._group_copies)

    def has_types(self, package: str) -> bool:
        return bool(self._known.get(package))

    def is_prefix(self, name: str) -> bool:
        """Tell whether *name* is a package, or the start of one."""
        return name in self._known

    def type_names(self, package: str) -> list[str]:
        return sorted({name for names in self._contents[package].values() for name in names})

    def copies(self, package: str, name: str) -> Values:
        """Return a type from all the modules that have it."""
        return self._values(self._copies.get(package, name).get("", [])[:MAX_COPIES], name)

    def find(self, file: File, package: str, name: str) -> Values:
        """Return a type as *file* sees it: of copies in several modules, the nearest."""
        groups = self._copies.get(package, name)
        if not groups:
            return ()
        if not package:
            # Files without a package are separate programs, unless they lie together.
            project, is_in_sources, _ = file.path.partition("src/")
            main = groups.get(f"{project}src/main", []) if is_in_sources else []
            beside = groups.get(f"{file.folder}/", [])
            groups = _by_place(sorted({*beside[:MAX_COPIES], *main[:MAX_COPIES]}))
        near = (groups[place] for place in (file.path, *ancestors(file.path)) if place in groups)
        return self._values(next(near, [])[:MAX_COPIES], name)

    def _values(self, paths: list[str], name: str) -> Values:
        files = (self._catalog.by_path[path] for path in paths)
        return tuple(
            Value(Is.SYMBOL, file.id, index)
            for file in files
            for index in file.record.named(NONE, name)[:MAX_COPIES]
            if isinstance(index, int) and file.record.symbols[index].kind in TYPE_KINDS
        )

    def _group_copies(self, package: str, name: str) -> dict[str, list[str]]:
        return _by_place(self._types[f"{package}.{name}"])

    # The tables.

    def _paths(self) -> list[str]:
        return [file.path for file in self._catalog.in_language("java")]

    def _content_of(self, path: str) -> dict[str, list[str]]:
        record = self._catalog.by_path[path].record
        types = (s for s in record.symbols if s.parent == NONE and s.kind in TYPE_KINDS)
        return {record.package: [symbol.name for symbol in types]}

    def _types_in(self, path: str) -> dict[str, None]:
        [(package, names)] = self._content_of(path).items()
        return dict.fromkeys(f"{package}.{name}" for name in names)

    def _list_packages(self) -> dict[str, bool]:
        known: dict[str, bool] = {}
        for package in self._contents.names():
            known[package] = any(self._contents[package].values())
            start = package
            while start := start.rpartition(".")[0]:
                known.setdefault(start, False)
        return known


def _by_place(paths: Iterable[str]) -> dict[str, list[str]]:
    """List each path under itself, under each folder above it, and under its own folder and "/"."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        above = ancestors(path)
        for place in (path, *above, f"{above[0]}/"):
            groups.setdefault(place, []).append(path)
    return groups
