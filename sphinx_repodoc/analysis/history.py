"""Each file's commits and blame, and its addresses on the forge."""

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.blame import Blame
from sphinx_repodoc.discovery.forge import Forge, View
from sphinx_repodoc.discovery.history import Change, Recent, State
from sphinx_repodoc.extraction.blames import BLAMES
from sphinx_repodoc.extraction.past import Past
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.index import Index
from sphinx_repodoc.index.tables import Given


class FileHistory:
    def __init__(self, index: Index, past: Past, forge: Forge | None) -> None:
        self._store = index.store
        self._forge = Given(index, "forge", {"": forge}, digest)
        self._recent = Given(index, "recent commits", past.history.recent)
        pinned = {path: found.pinned for path, found in past.history.committed.items()}
        self._pinned = Given(index, "pinned commits", pinned)
        self._states = Given(index, "uncommitted", past.states)
        self._blames = Given(index, "keys of blames", past.blames)

    @property
    def forge(self) -> Forge | None:
        return self._forge[""]

    def recent(self, path: str) -> Recent:
        recent: Recent = self._recent.get(path, Recent())
        return recent

    def last_change(self, path: str) -> Change | None:
        return next(iter(self.recent(path).changes), None)

    def state(self, path: str) -> State | None:
        state: State | None = self._states.get(path)
        return state

    def blame(self, file: File) -> Blame | None:
        key = self._blames.get(file.path)
        blame: Blame | None = self._store.load(BLAMES, key) if key else None
        # git counts other lines than we do where they end in CR, or in a wide encoding.
        fits = blame and sum(lines for lines, _ in blame.runs) == file.record.length
        return blame if blame and blame.changes and fits else None

    def has_forge_lines(self, file: File) -> bool:
        """We number the lines of a notebook's cells, and the forge those of its JSON."""
        return not file.entry.kernel and not self.state(file.path)

    def url(self, view: View, file: File, line: int = 0, last: int = 0) -> str | None:
        """Return a permalink to a file or to some of its lines, where one can be known."""
        if self.forge is None:
            return None
        if not self.has_forge_lines(file):
            line = last = 0
        return self.forge.url(view, file.path, self._pinned.get(file.path), line, last)
