"""What a reader must know beyond a file's text, such as the macros that other files define."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.language import Survey
from sphinx_repodoc.syntax.source import Hint

_NON_WORDS = bytes(c if bytes([c]).isalnum() or c == ord("_") else 32 for c in range(256))
_FEW_WORDS = 20


class Vocabulary:
    """The words that one language's files teach each other, learnt anew only when that changes."""

    def __init__(
        self,
        store: Store,
        name: str,
        survey: Survey,
        paths: Collection[str],
        edited: Collection[str],
        content: Callable[[str], bytes],
    ) -> None:
        """Of the language's *paths*, only the *edited* differ from the last build's."""
        self._bytes_of = content
        # Clues are unmasked text, so only their digests are kept.
        earlier_clues, earlier = store.load("vocabularies", name, ({}, {}))
        fresh = {path: survey.clues(self._content(path)) for path in paths if path in edited}
        clues = {path: earlier_clues[path] for path in paths if path in earlier_clues}
        clues = {path: one for path, one in clues.items() if path not in fresh}
        clues |= {path: digest(found) for path, found in fresh.items() if found}
        self._words: Mapping[bytes, Hint] = earlier
        if clues != earlier_clues:
            found = (fresh.get(path) or survey.clues(self._content(path)) for path in sorted(clues))
            self._words = survey.learn(clue for some in found for clue in some)
            store.put("vocabularies", name, pack((clues, self._words)))
        self._changed = {word for word, _ in self._words.items() ^ earlier.items()}

    def _content(self, path: str) -> bytes:
        return _narrow(self._bytes_of(path))

    @cached_property
    def version(self) -> str:
        return digest(sorted(self._words.items()))

    def has_changed_for(self, path: str) -> bool:
        if len(self._changed) > _FEW_WORDS:
            return True
        return any(word in self._content(path) for word in self._changed)

    def hint(self, path: str) -> Hint:
        return self.hint_for(self._bytes_of(path))

    def hint_for(self, content: bytes) -> Hint:
        """Return the words that occur in a file, each followed by what is known of it."""
        found = self._words.keys() & _narrow(content).translate(_NON_WORDS).split()
        return tuple((word.decode(), *self._words[word]) for word in sorted(found))


def _narrow(data: bytes) -> bytes:
    return decode(data).text.encode() if data[:2] in (b"\xff\xfe", b"\xfe\xff") else data
