"""Work out which namespaces a file knows, and which `using namespace` brings into each.

This is done apart from the lookup of other names, which needs its results: a directive is
resolved with those that come before it. Sets of files are bits by id, and nothing here reads the
index.
"""

from collections.abc import Iterator
from typing import NamedTuple

MAX_DIRECTIVES = 1000
"""Where more than these apply to one namespace, it is not known what they bring in."""


class Using(NamedTuple):
    """`using namespace a::b` or `namespace alias = a::b`, outside functions."""

    namespace: str  # the one that it stands in
    parts: tuple[str, ...]  # ("a", "b"); the first is "" after a leading `::`
    alias: str = ""


def qualified(namespace: str, name: str) -> str:
    return f"{namespace}::{name}" if namespace else name


def outwards(namespace: str) -> Iterator[str]:
    """Yield a namespace and those around it, short of the global one."""
    while namespace:
        yield namespace
        namespace = namespace.rpartition("::")[0]


def ids_in(files: int) -> Iterator[int]:
    while files:
        lowest = files & -files
        yield lowest.bit_length() - 1
        files ^= lowest


class _Meanings:
    """The namespaces that some files give for a key."""

    def __init__(self) -> None:
        self._files: dict[str, int] = {}
        self._namespaces: dict[tuple[str, int], list[str]] = {}

    def add(self, key: str, file: int, namespace: str) -> None:
        self._files[key] = self._files.get(key, 0) | 1 << file
        self._namespaces.setdefault((key, file), []).append(namespace)

    def among(self, files: int, key: str) -> Iterator[str]:
        for file in ids_in(self._files.get(key, 0) & files):
            yield from self._namespaces[key, file]


class Namespaces:
    """Each question is about the files that are *seen* from one place."""

    def __init__(self) -> None:
        self.last_names: set[str] = set()  # in any file, so only a miss tells something
        self._openers: dict[str, int] = {}
        self._directives = _Meanings()
        self._aliases = _Meanings()

    def open(self, file: int, namespace: str) -> None:
        for name in outwards(namespace):
            self.last_names.add(name.rpartition("::")[2])
            self._openers[name] = self._openers.get(name, 0) | 1 << file

    def use(self, file: int, seen: int, using: Using) -> None:
        first, *rest = using.parts
        around = (*outwards(using.namespace), "")
        meanings = (self._find(seen, holder, first) for holder in around)
        found = next(filter(None, meanings), []) if first else [""]
        for name in rest:
            found = [inner for holder in found for inner in self._find(seen, holder, name)]
        for namespace in dict.fromkeys(found):
            if using.alias:
                self._aliases.add(qualified(using.namespace, using.alias), file, namespace)
            else:
                self._directives.add(using.namespace, file, namespace)

    def exists(self, seen: int, namespace: str) -> bool:
        return bool(self._openers.get(namespace, 0) & seen)

    def used_by(self, seen: int, namespace: str) -> tuple[str, ...] | None:
        """Return the namespaces that are brought into one, at any depth; None for too many."""
        found, known, count = [namespace], {namespace}, 0
        for holder in found:
            for used in self._directives.among(seen, holder):
                count += 1
                if count > MAX_DIRECTIVES:
                    return None
                if used not in known:
                    known.add(used)
                    found.append(used)
        return tuple(found[1:])

    def _find(self, seen: int, holder: str, name: str) -> list[str]:
        return self._directly_in(seen, holder, name) or [
            found
            for used in self.used_by(seen, holder) or ()
            for found in self._directly_in(seen, used, name)
        ]

    def _directly_in(self, seen: int, holder: str, name: str) -> list[str]:
        inner = qualified(holder, name)
        aliased = list(dict.fromkeys(self._aliases.among(seen, inner)))
        return aliased or ([inner] if self.exists(seen, inner) else [])
