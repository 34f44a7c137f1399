"""Every file of the repository, and the ways to find one. All reads are recorded, misses too."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter

from sphinx_repodoc.discovery.entries import Entry
from sphinx_repodoc.index.changes import changed_questions
from sphinx_repodoc.index.files import File, Loader, StoredRecord
from sphinx_repodoc.index.index import Index
from sphinx_repodoc.index.parts import Records
from sphinx_repodoc.index.reads import Answer, Arguments, Memo
from sphinx_repodoc.index.tables import Given, Inverted
from sphinx_repodoc.paths import ancestors


class _Versions(Given[str]):
    """The key of each file's record. A new version changes only the answers that differ."""

    def __init__(self, index: Index, keys: Mapping[str, str], records: Records) -> None:
        super().__init__(index, "records", keys)
        self._records = records

    def _update(self, is_affected: bool) -> None:
        earlier = self._store.load(self.name, "", {})
        for path, key in self._values.items():
            if earlier.get(path, key) != key:
                versions = map(self._records.whole, (earlier[path], key))
                self._mark(map(self.question(path).__xor__, changed_questions(*versions)))
        super()._update(is_affected)
        self._records.keep_only(set(self._values.values()))


class _Files(list[File]):
    """Files by `id`. Whoever goes through them all depends on which there are."""

    def __init__(self, by_path: Mapping[str, File], files: list[File]) -> None:
        super().__init__(files)
        self._by_path = by_path

    def __iter__(self) -> Iterator[File]:
        len(self._by_path)
        return super().__iter__()


class Catalog:
    """Lists of files are in path order."""

    def __init__(
        self,
        index: Index,
        entries: Mapping[str, Entry],
        keys: Mapping[str, str],
        import_roots: tuple[str, ...],
        root_names: tuple[str, ...],
    ) -> None:
        """*keys* gives the key of each shown file's record."""
        self.index = index
        records = Records(index.store)
        versions = _Versions(index, {path: keys.get(path, "") for path in entries}, records)
        kinds = Given(index, "kinds", entries)
        load = self._load = Loader(records)
        files = []
        for number, path in enumerate(sorted(entries)):
            record = StoredRecord(keys.get(path, ""), versions.question(path), index.trace, load)
            files.append(File(number, entries[path], kinds.question(path), record))
        by_path = {file.path: file for file in files}
        self.by_path: Mapping[str, File] = Given(index, "files", by_path, lambda _: None)
        self.files: list[File] = _Files(self.by_path, files)
        self.by_name = self._grouped("files by name", files, attrgetter("name"))
        self._by_language = self._grouped(
            "files by language", files, lambda file: file.entry.language or ""
        )
        folders = {"", *(folder for file in files for folder in ancestors(file.path))}
        inner: dict[str, list[str]] = {folder: [] for folder in folders}
        for folder in sorted(folders - {""}):
            inner[folder.rpartition("/")[0]].append(folder)
        self.subfolders = Given(index, "subfolders", inner)
        # Every folder, with the files directly in it.
        self.folders = self._grouped("folders", files, attrgetter("folder"), folders)
        self._roots = Given(index, "roots", {"imports": import_roots, "names": root_names})
        self._names = Inverted[None](index, "names", lambda: self.by_path, self._names_in)
        # Files record these reads by themselves.
        versions.refresh()
        kinds.refresh()

    def _grouped(
        self,
        name: str,
        files: list[File],
        key: Callable[[File], str],
        keys: set[str] | None = None,
    ) -> Mapping[str, list[File]]:
        groups: dict[str, list[File]] = {one: [] for one in keys or ()}
        for file in files:
            groups.setdefault(key(file), []).append(file)
        return Given(self.index, name, groups, lambda group: [file.path for file in group])

    @property
    def import_roots(self) -> tuple[str, ...]:
        """The folders that the user named, relative to the root."""
        return self._roots["imports"]

    @property
    def root_names(self) -> tuple[str, ...]:
        """The last parts of the root's own path, for imports that start above it."""
        return self._roots["names"]

    def in_language(self, *languages: str) -> list[File]:
        found = (file for language in languages for file in self._by_language.get(language, ()))
        return sorted(found, key=attrgetter("id"))

    def folders_from(self, folder: str) -> list[str]:
        """Return a folder and those in it, at any depth."""
        folders = [folder]
        for inner in folders:
            folders += self.subfolders[inner]
        return folders

    def below(self, folder: str) -> list[File]:
        """Return the files in a folder, at any depth."""
        folders = self.folders_from(folder)
        return sorted((file for one in folders for file in self.folders[one]), key=attrgetter("id"))

    def defining(self, name: str) -> Mapping[str, None]:
        """Return the paths of the files that have a symbol or a binding called *name*."""
        return self._names[name]

    def defined_names(self) -> list[str]:
        return self._names.names()

    def _names_in(self, path: str) -> dict[str, None]:
        record = self.by_path[path].record
        names = (item.name for items in (record.symbols, record.bindings) for item in items)
        return dict.fromkeys(name for name in names if isinstance(name, str))

    def text_of(self, path: str) -> str:
        """Return a file's text, or "" if it is not shown. For manifests such as go.mod."""
        file = self.by_path.get(path)
        return file.record.lines.text if file else ""

    def memo(
        self,
        compute: Callable[[*Arguments], Answer],
        fallback: Callable[[*Arguments], Answer] | None = None,
    ) -> Memo[*Arguments, Answer]:
        """Return a cache that keeps the record of reads right. No other kind may be used."""
        return Memo(self.index.trace, compute, fallback)

    def unload(self) -> None:
        """Let go of all that is loaded, when a stage that needs little of it follows."""
        self.index.release()
        self._load.unload()
