"""Find the file or package that a dotted name means, as Python's import system would."""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.python.layout import Layout
from sphinx_repodoc.languages.python.projects import Projects
from sphinx_repodoc.languages.python.standard import ALWAYS, BUILT_IN
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.paths import ancestors, join

_MAX_PLACED_PARTS = 3


class Modules:
    """A module is a MODULE value whose name is its path without a suffix."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._layout = Layout(catalog)
        self.projects = Projects(catalog)
        self._found = catalog.memo(self._search)

    def at(self, path: str) -> Value | None:
        """Return the module or package at *path*; a folder of modules is a namespace package."""
        source = self._layout.modules.get(path)
        if source:
            return Value(Is.MODULE, self._catalog.by_path[source].id, name=path)
        return None if source is None else Value(Is.MODULE, name=path)

    def below(self, module: Value, parts: Sequence[str]) -> Value | None:
        return self.at(join(module.name, "/".join(parts))) if parts else module

    def relative(self, file: File, dots: int) -> Value | None:
        """Return the package that *dots* leading dots name."""
        folders = ancestors(file.path)
        return self.at(folders[dots - 1]) if dots <= len(folders) else None

    def absolute(self, file: File, parts: Sequence[str]) -> tuple[Value, int] | None:
        """Return the top package of an absolute name, and how many of its parts that took."""
        if self._layout.is_package(""):
            # The root is itself a package, perhaps some levels below the top one.
            names = self._catalog.root_names
            for count in range(min(len(parts), len(names)), 0, -1):
                if tuple(parts[:count]) == names[-count:] and (root := self.at("")):
                    return root, count
        if parts[0] in ALWAYS:
            top = self._shadowing(file, parts[0])
        elif placed := self._placed(file, parts):
            return placed
        else:
            top = self._found.get(file.folder, file.entry.role.name == "test", tuple(parts[:2]))
        return (top, 1) if top and (top.file != file.id or top.name == file.folder) else None

    def _placed(self, file: File, parts: Sequence[str]) -> tuple[Value, int] | None:
        """Find a package that its project keeps in a folder of another name."""
        for count in range(min(len(parts), _MAX_PLACED_PARTS), 0, -1):
            homes = self.projects.homes(".".join(parts[:count]))
            near = [home for home in homes if home[0] in ancestors(file.path)]
            folders = {folder for _, folder in near or homes}
            if len(folders) == 1 and (package := self.at(folders.pop())):
                return package, count
        return None

    def _shadowing(self, file: File, name: str) -> Value | None:
        """Only a script's own folder and the user's roots come before the standard library."""
        if name in BUILT_IN:
            return None
        beside = self.at(join(file.folder, name))
        # The entry line is read last, since most edits move it.
        is_loose = beside and beside.file >= 0 and not self._layout.is_package(file.folder)
        if is_loose and file.record.entry_line:
            return beside
        found = (self.at(join(root, name)) for root in self._catalog.import_roots)
        return next((module for module in found if module and module.file >= 0), None)

    def _search(self, folder: str, is_test: bool, parts: tuple[str, ...]) -> Value | None:
        namespace = None
        for roots in self._root_tiers(folder, is_test, parts):
            found = [module for root in roots if (module := self.at(join(root, parts[0])))]
            regular = list(dict.fromkeys(module for module in found if module.file >= 0))
            if regular:
                return regular[0] if len(regular) == 1 else None
            # Any folder is a namespace package, so it must also hold the name's next part.
            holding = [module for module in found if self.below(module, parts[1:])]
            namespace = namespace or (holding[0] if len(holding) == 1 else None)
        return namespace

    def _root_tiers(
        self, start: str, is_test: bool, parts: tuple[str, ...]
    ) -> Iterator[Sequence[str]]:
        """Yield the folders to search, nearest first. Two hits in one tier are ambiguous."""
        for root in self._catalog.import_roots:
            yield [root]
        folders = [start, *ancestors(start)]
        packages = [self._layout.is_package(folder) for folder in folders]
        stated = self.projects.homes("")
        for place, folder in enumerate(folders):
            # Inside a package a sibling needs a dot, and only scripts see their own folder.
            if not any(packages[place:]):
                yield [folder, join(folder, "src")]
            elif place == 0 and not packages[0]:
                yield [folder]
            yield [root for project, root in stated if project == folder]
        if is_test and (pytest := self.projects.pytest(start)):
            yield from ([root] for root in pytest.roots)
        yield [root for _, root in stated]
        yield self._layout.source_folders(parts)
        yield self._layout.above_top_packages(parts[0])
        # Test runners put a test's folder on the path even when it is a package.
        if is_test:
            yield from ([folder] for folder in folders if folder.rpartition("/")[2][:4] == "test")
