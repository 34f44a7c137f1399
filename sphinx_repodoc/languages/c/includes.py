"""Resolve includes without a build system, and work out which files each file sees.

An include root is a folder from which the tree's own includes can be found. A name alone finds a
file only beside the includer, above it, or in a root that something else vouches for.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.facts import Include
from sphinx_repodoc.languages.c.headers import is_standard
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value
from sphinx_repodoc.model import Import
from sphinx_repodoc.paths import ancestors, join, normalise

_ROOT_NAMES = frozenset({"include", "includes", "inc", "Include", "headers"})


class Includes:
    def __init__(self, catalog: Catalog, files: Sequence[File]) -> None:
        self._catalog = catalog
        self._files = files
        self._located: dict[tuple[str, str, bool], Located] = {}
        self._places: dict[str, list[tuple[str, File]]] = {}

    def locate(self, file: File, found: Import) -> Located:
        # A wrapper such as compat/time.h includes the header that it is named after.
        is_namesake = found.text.endswith(file.name)
        is_quoted = found.detail is Include.QUOTED
        key = (file.path if is_namesake else file.folder, found.text, is_quoted)
        if key not in self._located:
            text = found.text.replace("\\", "/")
            if target := self._find(file, text, is_quoted):
                located = Located("repository", (target.id,), (Value(Is.MODULE, target.id),))
            else:
                located = self._outside(text, is_quoted)
            self._located[key] = located
        return self._located[key]

    def _find(self, file: File, text: str, is_quoted: bool) -> File | None:
        if text.startswith("/"):
            return None
        folders = [file.folder] if is_quoted else []
        for folder in (*folders, *self._catalog.import_roots):
            target = self._catalog.by_path.get(normalise(folder, text) or "")
            if target and target is not file:
                return target
        if is_standard(text) and (not is_quoted or "/" in text):
            return None
        if text.startswith("."):
            return self._through_a_root(file, text)
        places = [(root, target) for root, target in self._ending_in(text) if target is not file]
        above = ancestors(file.path)
        if "/" not in text:
            places = [place for place in places if self._is_root(place[0], above, text, is_quoted)]
        return _nearest(places, above) or self._above_the_root(text)

    def _is_root(self, folder: str, above: list[str], text: str, is_quoted: bool) -> bool:
        parent, _, name = folder.rpartition("/")
        if name in _ROOT_NAMES and (parent in above or not is_standard(text)):
            return True
        if is_standard(text):
            return False
        if folder in above:
            return is_quoted or folder != above[0] or self._votes[folder] > 1
        # One name may be chance. Several that are found nowhere else are not.
        return self._votes[folder] > 1 and len(self._ending_in(text)) == 1

    def _through_a_root(self, file: File, text: str) -> File | None:
        above = ancestors(file.path)
        roots = [root for root, votes in self._votes.items() if votes > 1 and root in above]
        found = {self._catalog.by_path.get(normalise(root, text) or "") for root in roots} - {None}
        return found.pop() if len(found) == 1 else None

    def _above_the_root(self, text: str) -> File | None:
        """With `lib/net` as the root, `net/socket.h` may be our `socket.h`."""
        names = self._catalog.root_names
        for start in range(len(names)):
            prefix = "/".join(names[start:]) + "/"
            if text.startswith(prefix):
                return self._catalog.by_path.get(text.removeprefix(prefix))
        return None

    def _ending_in(self, text: str) -> list[tuple[str, File]]:
        """Return the files that *text* could name, each with the root that it would take."""
        if text not in self._places:
            self._places[text] = [
                (file.path.removesuffix(text).rstrip("/"), file)
                for file in self._catalog.by_name.get(text.rpartition("/")[2], ())
                if f"/{file.path}".endswith(f"/{text}")
            ]
        return self._places[text]

    @cached_property
    def _votes(self) -> Counter[str]:
        """For each folder, how many includes from elsewhere only it can satisfy."""
        texts = {
            found.text
            for file in self._files
            for found in file.record.imports
            if found.detail is not Include.QUOTED
            or join(file.folder, found.text) not in self._catalog.by_path
        }
        places = (self._ending_in(text) for text in sorted(texts) if not is_standard(text))
        return Counter(found[0][0] for found in places if len(found) == 1)

    def _outside(self, text: str, is_quoted: bool) -> Located:
        if is_standard(text):
            return Located("standard")
        top, slash, _ = text.partition("/")
        # A missing file in one of our own folders is most likely generated.
        is_ours = bool(self._ending_in(text)) or (slash and top in self._own_tops)
        if is_ours or text.startswith(".") or (is_quoted and not slash):
            return UNRESOLVED
        return Located("third-party")

    @cached_property
    def _own_tops(self) -> set[str]:
        return {text.partition("/")[0] for text, places in self._all_places() if places}

    def _all_places(self) -> list[tuple[str, list[tuple[str, File]]]]:
        texts = {found.text for file in self._files for found in file.record.imports}
        return [(text, self._ending_in(text)) for text in texts if "/" in text]


def _nearest(places: list[tuple[str, File]], above: list[str]) -> File | None:
    """Choose the root that shares the most of the includer's path, if only one does."""
    if len(places) < 2:
        return places[0][1] if places else None

    def distance(root: str) -> tuple[int, bool]:
        shared = next(folder for folder in (root, *ancestors(root)) if folder in above)
        return above.index(shared), not (root == shared or root.rpartition("/")[2] in _ROOT_NAMES)

    ranked = sorted(places, key=lambda place: distance(place[0]))
    return ranked[0][1] if distance(ranked[0][0]) < distance(ranked[1][0]) else None


def closures(edges: dict[int, list[int]]) -> dict[int, int]:
    """Return for each file, as bits by id, itself and all that it includes at any depth."""
    order: list[int] = []
    seen = {file: 1 << file for file in edges}
    entered: set[int] = set()
    stack = [(file, False) for file in edges]
    while stack:
        file, is_done = stack.pop()
        if is_done:
            order.append(file)
        elif file not in entered and file in edges:
            entered.add(file)
            stack += [(file, True), *((target, False) for target in edges[file])]
    # With the included first, only a cycle takes more than one round.
    has_changed = True
    while has_changed:
        has_changed = False
        for file in order:
            bits = seen[file]
            for target in edges[file]:
                bits |= seen.get(target, 0)
            has_changed |= bits != seen[file]
            seen[file] = bits
    return seen
