"""The files and symbols that differ from those of the last release."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sphinx_repodoc.discovery.release import Release
from sphinx_repodoc.extraction.definitions import Definition, definitions
from sphinx_repodoc.extraction.old_versions import OLD_DEFINITIONS, Defined, is_compared
from sphinx_repodoc.extraction.past import Past
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Given

How = Literal["removed", "signature", "added", "body"]
Status = Literal["added", "removed", "renamed", "changed"]

_NOTHING = Defined({}, "")


class SymbolChange(NamedTuple):
    how: How
    qualname: str
    kind: str
    is_public: bool
    anchor: str  # "" for one that is gone
    old_line: int
    old: tuple[str, ...]  # the signatures that are gone
    new: tuple[str, ...]  # and those that have come
    owner: str = ""  # the outermost symbol that came or went with it


class FileChange(NamedTuple):
    status: Status
    old_path: str
    symbols: tuple[SymbolChange, ...] = ()
    is_partial: bool = False  # code whose symbols could not all be compared


class Changes:
    def __init__(self, catalog: Catalog, past: Past, page: str, has_symbols: bool) -> None:
        index = catalog.index
        self._files, self._store = catalog.by_path, index.store
        release = past.release and past.release._replace(files={})
        facts = {"release": release, "page": page, "has symbols": has_symbols}
        self._facts = Given[Any](index, "release", facts)
        self._old = Given(index, "versions in the release", past.old_versions)
        self._changes = Derived(index, "changes", lambda: self._old, self._compare)

    @property
    def release(self) -> Release | None:
        release: Release | None = self._facts["release"]
        return release

    @property
    def page(self) -> str:
        """The name of the page of changes, if there is a release."""
        page: str = self._facts["page"]
        return page

    def by_path(self) -> dict[str, FileChange]:
        """By today's path, or by the old one of a file that is gone."""
        return {path: self._changes[path] for path in self._old}

    def is_new(self, path: str) -> bool:
        return path in self._old and not self._old[path].path

    def new_symbols(self, path: str) -> set[str]:
        """Return the anchors of those that are new, and are not part of a new one."""
        symbols = self._changes[path].symbols if path in self._old else ()
        return {one.anchor for one in symbols if one.how == "added" and not one.owner}

    def _compare(self, path: str) -> FileChange:
        old, file = self._old[path], self._files.get(path)
        status: Status = "changed" if old.path == path else "renamed"
        if not (file and old.path):
            status = "added" if file else "removed"
        is_code = is_compared(file.entry) if file else bool(old.key)
        if old.is_same or not is_code or not self._facts["has symbols"]:
            return FileChange(status, old.path)
        if old.path and not old.key:
            return FileChange(status, old.path, is_partial=True)
        before: Defined = self._store.load(OLD_DEFINITIONS, old.key) if old.key else _NOTHING
        after = _defined(file) if file else _NOTHING
        if any(one.problem and not one.names for one in (before, after)):
            return FileChange(status, old.path, is_partial=True)
        is_source = (file.entry.role.name if file else old.role) == "source"
        anchors = _anchors(file) if file else {}
        symbols = tuple(
            one._replace(is_public=one.is_public and is_source)
            for one in _differences(before.names, after.names, anchors)
        )
        return FileChange(status, old.path, symbols, bool(before.problem or after.problem))


def _defined(file: File) -> Defined:
    record = file.record
    return Defined(definitions(list(record.symbols), record.lines), record.problem)


def _anchors(file: File) -> dict[str, str]:
    symbols = reversed(list(enumerate(file.record.symbols)))
    return {symbol.qualname: file.record.anchor(index) for index, symbol in symbols}


def _differences(
    before: Mapping[str, Definition], after: Mapping[str, Definition], anchors: Mapping[str, str]
) -> Iterator[SymbolChange]:
    for name, old in before.items():
        if name not in after:
            facts = (name, old.kind, old.is_public, "", old.line, old.signatures, ())
            yield SymbolChange("removed", *facts, _outermost(old, before, after))
    for name, new in after.items():
        if name not in before:
            added = (name, new.kind, new.is_public, anchors[name], 0, (), new.signatures)
            yield SymbolChange("added", *added, _outermost(new, after, before))
            continue
        old = before[name]
        if (old.signatures, old.text) == (new.signatures, new.text):
            continue
        gone, come = _only(old.signatures, new.signatures), _only(new.signatures, old.signatures)
        if gone or come or old.text != new.text:
            how: How = "signature" if gone or come else "body"
            is_public = old.is_public or new.is_public
            yield SymbolChange(how, name, new.kind, is_public, anchors[name], old.line, gone, come)


def _outermost(
    member: Definition, own: Mapping[str, Definition], other: Mapping[str, Definition]
) -> str:
    """Return the outermost symbol around *member* that only its *own* version has."""
    found = ""
    while member.owner in own and member.owner not in other and member.owner != found:
        found, member = member.owner, own[member.owner]
    return found


def _only(signatures: Sequence[str], others: Sequence[str]) -> tuple[str, ...]:
    known = set(map(_without_layout, others))
    return tuple(one for one in dict.fromkeys(signatures) if _without_layout(one) not in known)


def _without_layout(signature: str) -> str:
    """Leave out what a formatter changes: spaces, a comma before a bracket, the kind of quotes."""
    return re.sub(r",(?=[)\]}>])", "", "".join(signature.split())).replace("'", '"')
