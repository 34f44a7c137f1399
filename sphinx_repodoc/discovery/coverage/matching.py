"""Find the files that a report means, although it was made in another place.

The files of a report have moved together. So we look for a *move* from a recorded folder to one of
ours that many of them agree on, and never match a path by its ending alone. A path that the move
leads to no file stays unmatched, whatever else has its name.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from sphinx_repodoc.discovery.coverage.reports import is_absolute

ENOUGH_NAMES = 3
"""So many names in common, of files and folders, are no coincidence."""

_MAX_NAMESAKES = 50
_INSTALLED = re.compile(r"(?:.*/)?(?:site-packages|dist-packages)/")
_DEPENDENCY = re.compile(r"(?:^|/)node_modules/")


class Places(NamedTuple):
    """Folders here end with a slash, and are relative to the top of the repository, which is ""."""

    top: str  # its own absolute path
    root: str  # what is documented
    bases: Sequence[str]  # where the tool may have run: the report's folder and those above it


class _Move(NamedTuple):
    """Each is empty or ends with a slash."""

    old: str  # "/home/runner/work/pool/pool/"
    new: str

    def apply(self, path: str) -> str | None:
        is_inside = path.startswith(self.old) and is_absolute(path) == is_absolute(self.old)
        return posixpath.normpath(self.new + path[len(self.old) :]) if is_inside else None


class Matcher:
    def __init__(self, files: Collection[str]) -> None:
        """*files* are all that the repository has. An excluded one must not pass for another."""
        self._files = files
        self._by_ending: defaultdict[str, list[str]] = defaultdict(list)
        for path in files:
            for ending in _endings(path):
                self._by_ending[ending].append(path)

    def match(self, recorded: Iterable[str], places: Places) -> dict[str, list[str]]:
        """Return for each recorded path its file, or several that are equally likely, or none."""
        paths = {path: posixpath.normpath(path.replace("\\", "/")) for path in recorded}
        top = places.top.replace("\\", "/")
        found: dict[str, list[str]] = {}
        installed: dict[str, str] = {}
        elsewhere: list[str] = []
        for path in paths.values():
            here = path.removeprefix(top)
            if path != here and here in self._files:
                found[path] = [here]
            elif prefix := _INSTALLED.match(path):
                installed[path] = path[prefix.end() :]
            elif path == here and not _DEPENDENCY.search(path):
                elsewhere.append(path)
        found |= self._moved(elsewhere, places, has_others=bool(found))
        found |= {path: self._installed(name, places) for path, name in installed.items()}
        return {original: found.get(path, []) for original, path in paths.items()}

    def _installed(self, name: str, places: Places) -> list[str]:
        """Find the source of a Python module, given its path below `site-packages`."""
        homes = (path.removesuffix(name) for path in self._by_ending.get(name, ()))
        # Inside another package it would be installed under a longer name.
        homes = (home for home in homes if f"{home}__init__.py" not in self._files)
        # A lone module has only its name to show, so it must lie where modules are packaged from.
        usual = (places.root, f"{places.root}src/")
        return [home + name for home in homes if "/" in name or home in usual]

    def _moved(self, paths: list[str], places: Places, has_others: bool) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        while moves := self._best_moves(paths, places, is_first=not (found or has_others)):
            for path in paths:
                moved = {move: new for move in moves if (new := move.apply(path)) is not None}
                files = [new for new in moved.values() if new in self._files]
                # Paths from a source folder, as Java has them, may come from several such folders.
                if files or any(move.old or move.new in places.bases for move in moved):
                    found[path] = files
            paths = [path for path in paths if path not in found]
        return found

    def _best_moves(self, paths: list[str], places: Places, is_first: bool) -> list[_Move]:
        """Return the move that explains most, and any that explains the same paths as well."""
        endings: defaultdict[_Move, list[str]] = defaultdict(list)
        for path in paths:
            for move, ending in self._moves_of(path, places):
                endings[move].append(ending)

        def rank(move: _Move) -> tuple[int, bool, int, int]:
            is_local = not move.old and move.new in places.bases
            nearness = len(move.new) if is_local else 0
            return len(endings[move]), is_local, nearness, _names(endings[move])

        ranked = sorted(sorted(endings), key=rank, reverse=True)
        for best in ranked:
            if self._is_credible(best, endings[best], paths, places, is_first):
                return [one for one in ranked if one.old == best.old and rank(one) == rank(best)]
        return []

    def _moves_of(self, path: str, places: Places) -> Iterator[tuple[_Move, str]]:
        """Yield the moves to the files that share the longest ending with a path."""
        ending = next(filter(self._by_ending.__contains__, _endings(path)), "")
        files = self._by_ending.get(ending, [])
        if len(files) > _MAX_NAMESAKES:
            files = [base + ending for base in places.bases if base + ending in self._files]
        for file in files:
            yield _Move(path.removesuffix(ending), file.removesuffix(ending)), ending

    def _is_credible(
        self, move: _Move, endings: list[str], paths: list[str], places: Places, is_first: bool
    ) -> bool:
        """Another project, or a library that the tests ran too, may have a few of our names."""
        names, is_local = _names(endings), not move.old and move.new in places.bases

        def share() -> float:
            return len(endings) / sum(move.apply(path) is not None for path in paths)

        # Either path holds all of the other, so that no folder's name speaks against the move.
        if is_local or (is_first and (not move.old or move.new in ("", places.root))):
            if names == 1 and not is_local:
                # A lone `/ci/src/a.py` is not our `a.py` if we have a `src/` too.
                folder = move.new + posixpath.basename(move.old.rstrip("/")) + "/"
                return len(paths) == 1 and not any(f.startswith(folder) for f in self._files)
            if len(endings) >= ENOUGH_NAMES or share() >= 0.5:
                return True
        return names >= ENOUGH_NAMES and (not move.old or (len(endings) > 1 and share() > 0.5))


def _endings(path: str) -> Iterator[str]:
    """Yield "a/b/c", "b/c" and "c"."""
    while path:
        yield path
        path = path.partition("/")[2]


def _names(endings: Iterable[str]) -> int:
    return len({name for ending in endings for name in ending.split("/")})
