"""Resolve includes: by the build files where they say how, and otherwise without them.

An include root is a folder from which the tree's own includes can be found. A name alone finds a
file only beside the includer, above it, or in a root that something else vouches for.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted, Whole
from sphinx_repodoc.languages.c.facts import Include
from sphinx_repodoc.languages.c.headers import is_standard
from sphinx_repodoc.languages.c.include_folders import IncludeFolders
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value
from sphinx_repodoc.model import Import
from sphinx_repodoc.paths import ancestors, join, nearest, normalise

MAX_PLACES = 200
"""With more files of one name that are equally near, an include gets no link."""

_ROOT_NAMES = frozenset({"include", "includes", "inc", "Include", "headers"})


class _Place(NamedTuple):
    """A file that an include could name, and the root that it would take."""

    root: str
    file: File


def family_paths(catalog: Catalog) -> list[str]:
    return [file.path for file in catalog.in_language(*LANGUAGE_NAMES)]


class Includes:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index, paths = catalog.index, partial(family_paths, catalog)
        searched = Inverted(index, "c searched includes", paths, self._searched_in)
        tops = Inverted(index, "c includers by top folder", paths, self._tops_in)
        self._roots = Whole(index, "c include roots", lambda: self._vouched_for(searched.names()))
        self._own_tops = Whole(index, "c top folders", lambda: dict.fromkeys(tops.names()))
        self._modules = Inverted(index, "c modules", paths, self._module_in)
        self._configured = IncludeFolders(catalog)
        self._by_ending = catalog.memo(self._group_by_ending)
        self._by_folder = catalog.memo(self._group_by_folder)
        self._located = catalog.memo(self._locate)

    def locate(self, file: File, found: Import) -> Located:
        text = found.text.replace("\\", "/")
        if found.detail is Include.MODULE:
            return self._module(file, text)
        is_beside = (
            found.detail is Include.QUOTED and normalise(file.folder, text) in self._catalog.by_path
        )
        target = None if is_beside else self._configured.find(file, text)
        if target and target is not file:
            return _at(target)
        # A wrapper such as compat/time.h includes the header that it is named after.
        namesake = file if text.endswith(file.name) else None
        return self._located.get(file.folder, text, found.detail is Include.QUOTED, namesake)

    def _locate(self, folder: str, text: str, is_quoted: bool, excluded: File | None) -> Located:
        if target := self._find(folder, text, is_quoted, excluded):
            return _at(target)
        return self._outside(text, is_quoted)

    def _module(self, file: File, name: str) -> Located:
        offering = self._modules[name]
        if len(paths := nearest(offering, file.path)) == 1:
            return _at(self._catalog.by_path[paths[0]])
        if name in ("std", "std.compat"):
            return Located("standard")
        return UNRESOLVED if offering or ":" in name else Located("third-party")

    def _module_in(self, path: str) -> dict[str, None]:
        name = self._catalog.by_path[path].record.package
        return {name: None} if name else {}

    def _find(self, folder: str, text: str, is_quoted: bool, excluded: File | None) -> File | None:
        if text.startswith("/"):
            return None
        for root in (*([folder] if is_quoted else []), *self._catalog.import_roots):
            target = self._catalog.by_path.get(normalise(root, text) or "")
            if target and target is not excluded:
                return target
        if is_standard(text) and (not is_quoted or "/" in text):
            return None
        above = [folder, *ancestors(folder)]
        if text.startswith("."):
            return self._through_a_root(above, text)
        # The root that shares the most of the includer's path wins, if only one does.
        for shared in above:
            near = self._by_folder.get(text).get(shared, ())
            if len(near) > MAX_PLACES:
                break
            places = [
                place
                for place in near
                if place.file is not excluded
                and ("/" in text or self._is_root(place.root, above, text, is_quoted))
            ]
            if places:
                return _likeliest(places, shared) or self._above_the_root(text)
        return self._above_the_root(text)

    def _is_root(self, folder: str, above: list[str], text: str, is_quoted: bool) -> bool:
        parent, _, name = folder.rpartition("/")
        if name in _ROOT_NAMES and (parent in above or not is_standard(text)):
            return True
        if is_standard(text):
            return False
        if folder in above:
            return is_quoted or folder != above[0] or folder in self._roots
        return folder in self._roots and len(self._ending_in(text)) == 1

    def _through_a_root(self, above: list[str], text: str) -> File | None:
        paths = {normalise(root, text) or "" for root in above if root in self._roots}
        found = [path for path in paths if path in self._catalog.by_path]
        return self._catalog.by_path[found[0]] if len(found) == 1 else None

    def _above_the_root(self, text: str) -> File | None:
        """With `lib/net` as the root, `net/socket.h` may be our `socket.h`."""
        names = self._catalog.root_names
        for start in range(len(names)):
            prefix = "/".join(names[start:]) + "/"
            if text.startswith(prefix):
                return self._catalog.by_path.get(text.removeprefix(prefix))
        return None

    def _outside(self, text: str, is_quoted: bool) -> Located:
        if is_standard(text):
            return Located("standard")
        top, slash, _ = text.partition("/")
        # A missing file in one of our own folders is most likely generated.
        is_ours = bool(self._ending_in(text)) or (slash and top in self._own_tops)
        if is_ours or text.startswith(".") or (is_quoted and not slash):
            return UNRESOLVED
        return Located("third-party")

    # The files that a text could name.

    def _ending_in(self, text: str) -> Sequence[_Place]:
        return self._by_ending.get(text.rpartition("/")[2]).get(text, ())

    def _group_by_ending(self, name: str) -> dict[str, list[_Place]]:
        groups: dict[str, list[_Place]] = {}
        for file in self._catalog.by_name.get(name, ()):
            for root in ancestors(file.path):
                groups.setdefault(file.path[len(root) :].lstrip("/"), []).append(_Place(root, file))
        return groups

    def _group_by_folder(self, text: str) -> dict[str, list[_Place]]:
        """List each place under its root, and under the folders above that."""
        groups: dict[str, list[_Place]] = {}
        for place in self._ending_in(text):
            for folder in (place.root, *ancestors(place.root)):
                groups.setdefault(folder, []).append(place)
        return groups

    # What all includes together tell.

    def _searched_in(self, path: str) -> dict[str, None]:
        """Return the includes of a file that are neither standard nor found beside it."""
        files = self._catalog.by_path
        return dict.fromkeys(
            found.text
            for found in files[path].record.imports
            if not is_standard(found.text)
            if found.detail is not Include.QUOTED
            or join(files[path].folder, found.text) not in files
        )

    def _vouched_for(self, texts: list[str]) -> dict[str, None]:
        """One include that only some folder can satisfy may be chance. Several are not."""
        votes = Counter(found[0].root for found in map(self._ending_in, texts) if len(found) == 1)
        return dict.fromkeys(root for root, count in votes.items() if count > 1)

    def _tops_in(self, path: str) -> dict[str, None]:
        """Return "net" if the file includes "net/socket.h" and the tree has such a file."""
        texts = (found.text for found in self._catalog.by_path[path].record.imports)
        return dict.fromkeys(
            text.partition("/")[0] for text in texts if "/" in text and self._ending_in(text)
        )


def _at(target: File) -> Located:
    return Located("repository", (target.id,), (Value(Is.MODULE, target.id),))


def _likeliest(places: list[_Place], shared: str) -> File | None:
    if len(places) > 1:
        places = [p for p in places if p.root == shared or p.root.rpartition("/")[2] in _ROOT_NAMES]
    return places[0].file if len(places) == 1 else None
