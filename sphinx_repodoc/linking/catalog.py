"""Every file of the repository with its record: what resolvers look things up in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from sphinx_repodoc.discovery.discover import Entry
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import Outline, Record

_NO_CONTENT = Record(Lines(""), Outline())


@dataclass(frozen=True, eq=False, slots=True)
class File:
    """A selected file. One whose content is not shown has an empty record."""

    id: int  # its place in `Catalog.files`
    path: str
    folder: str  # "" for the root
    name: str
    entry: Entry
    record: Record
    outline: Outline


class Catalog:
    """Files in path order."""

    def __init__(
        self,
        entries: Iterable[Entry],
        records: Mapping[str, Record],
        import_roots: tuple[str, ...] = (),
        root_names: tuple[str, ...] = (),
    ) -> None:
        self.files: list[File] = []
        for entry in entries:
            record = records.get(entry.path, _NO_CONTENT)
            folder, _, name = entry.path.rpartition("/")
            file = File(len(self.files), entry.path, folder, name, entry, record, record.outline)
            self.files.append(file)
        self.by_path = {file.path: file for file in self.files}
        self.import_roots = import_roots  # folders that the user named, relative to the root
        # The last parts of the root's own path, for imports that start above it.
        self.root_names = root_names

    @cached_property
    def folders(self) -> dict[str, list[File]]:
        """Every folder, with the files directly in it."""
        folders: dict[str, list[File]] = {"": []}
        for file in self.files:
            for folder in ancestors(file.path):
                if folder in folders:
                    break
                folders[folder] = []
            folders[file.folder].append(file)
        return folders

    @cached_property
    def by_name(self) -> dict[str, list[File]]:
        named: dict[str, list[File]] = {}
        for file in self.files:
            named.setdefault(file.name, []).append(file)
        return named

    def text_of(self, path: str) -> str:
        """Return a file's text, or "" if it is not shown. For manifests such as go.mod."""
        file = self.by_path.get(path)
        return file.record.lines.text if file else ""


def ancestors(path: str) -> list[str]:
    """Return the folders above *path*, nearest first, ending with the root's ""."""
    folders = []
    while path:
        path = path.rpartition("/")[0]
        folders.append(path)
    return folders


def normalise(folder: str, relative: str) -> str | None:
    """Return *relative* as a path from the root, or None if it leaves the root."""
    parts = folder.split("/") if folder else []
    for part in relative.split("/"):
        if part == "..":
            if not parts:
                return None
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)
