"""Find the files that a script sources or runs, and the command for a Bats test."""

import re
import shlex
from collections.abc import Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.shell.facts import Script, Start, Verb
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import Detail, Import, Symbol
from sphinx_repodoc.paths import ancestors, normalise


class ShellResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._endings = catalog.memo(self._by_ending)

    def locate(self, file: File, found: Import) -> Located:
        if not isinstance(found.detail, Script):
            return UNRESOLVED
        verb, (start, path) = found.detail
        if start is Start.OUTSIDE:
            return Located("third-party")
        if start is Start.SCRIPT:
            places = [normalise(file.path, path)]
        elif start is Start.ROOT:
            places = [normalise("", path)]
        elif start is Start.ANYWHERE:
            # Two places are already too many.
            places = [*self._endings.get(path.rpartition("/")[2]).get(path, [])[:2]]
        else:
            # The working folder is not known, so the path must fit in one place only.
            folders = (*ancestors(file.path), *self.catalog.import_roots)
            places = [normalise(folder, path) for folder in folders]
        suffixes = ("", ".bash") if verb is Verb.LOAD else ("",)
        paths = {place + suffix for place in places if place for suffix in suffixes}
        ids = [self.catalog.by_path[path].id for path in paths if path in self.catalog.by_path]
        if len(ids) != 1:
            return UNRESOLVED
        return Located("repository", (ids[0],), (Value(Is.MODULE, ids[0]),))

    def _by_ending(self, name: str) -> dict[str, list[str]]:
        """Return the paths of the files called *name*, under "/lib/a.sh", "/a.sh" and so on."""
        endings: dict[str, list[str]] = {}
        for file in self.catalog.by_name.get(name, ()):
            for folder in ancestors(file.path):
                ending = file.path.removeprefix(folder) if folder else f"/{file.path}"
                endings.setdefault(ending, []).append(file.path)
        return endings

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        is_script = owner.kind == Is.MODULE and self.resolver_of(self.files[owner.file]) is self
        return self.member(owner, name, detail) if is_script else ()

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        if file.record.runner != "bats":
            return None
        titles = [re.sub(r"[.*+?()[\]{}|^]", r"\\\g<0>", case.name) for case in cases]
        # A title with an expansion or an escape is not the one that Bats sees.
        is_exact = cases and not any(re.search(r"[$`\\]", case.name) for case in cases)
        selection = ["--filter", f"^({'|'.join(titles)})$"] if is_exact else []
        path = f"./{file.path}" if file.path.startswith("-") else file.path
        return shlex.join(["bats", *selection, path])
