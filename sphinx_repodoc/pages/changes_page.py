"""The page of what has changed since a release, and the ways to it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sphinx_repodoc import wording
from sphinx_repodoc.analysis.changes import FileChange, How, Status, SymbolChange
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.notebooks import is_notebook
from sphinx_repodoc.discovery.release import Release
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Code,
    DocRef,
    Href,
    Inline,
    Item,
    Page,
    Paragraph,
    Phrase,
    Section,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed

MAX_NAMES = 10

# What breaks a caller comes first.
_SYMBOL_TITLES: dict[How, str] = {
    "removed": "Removed",
    "signature": "Signature changed",
    "added": "Added",
    "body": "Otherwise changed",
}
_FILE_TITLES: dict[Status, str] = {
    "removed": "Removed",
    "renamed": "Renamed",
    "added": "Added",
    "changed": "Changed",
}


def new_since(repository: Repository) -> tuple[str, Phrase]:
    """Return the fact that marks a new file or symbol."""
    changes = repository.changes
    assert changes.release
    return "New since", [DocRef(changes.release.name, changes.page)]


def changes_facts(repository: Repository) -> list[tuple[str, Phrase]]:
    """For the root's page. It has no counts, or each commit would change that page."""
    release, page = repository.changes.release, repository.changes.page
    return [("Changes", [DocRef(f"since {release.name}", page)])] if release else []


def changes_page(repository: Repository) -> Page:
    release = repository.changes.release
    assert release
    lists = _Lists(Context(repository), release, repository.changes.by_path())
    sections = [
        Section("public", "Public symbols", lists.symbols(is_public=True)),
        Section("internal", "Internal and test symbols", lists.symbols(is_public=False)),
        Section("files", "Files", lists.files()),
    ]
    filled = [section for section in sections if section.blocks]
    return Page(f"Changes since {release.name}", [Section("changes", "", lists.lead()), *filled])


class _Lists:
    def __init__(
        self, context: Context, release: Release, changes: Mapping[str, FileChange]
    ) -> None:
        self._context, self._release, self._changes = context, release, changes
        self._forge = context.repository.history.forge

    def lead(self) -> list[Block]:
        release, forge = self._release, self._forge
        name: Inline = Code(release.name)
        if forge and forge.commits:
            name = Href(release.name, forge.commits + release.commit)
        totals = Counter(change.status for change in self._changes.values())
        parts = [f"{totals[status]:,} {status}" for status in _FILE_TITLES if totals[status]]
        files = wording.count(len(self._changes), "file differs", "files differ")
        start, end = f"{files} from ", f": {wording.listing(parts, len(parts))}."
        if not parts:
            start, end = "No documented file differs from ", "."
        return [
            Paragraph([self._context.folder_ref(""), " / Changes"], "path"),
            Paragraph([start, name, f" ({release.date}){end}"], "lead"),
        ]

    def files(self) -> list[Block]:
        items = defaultdict(list)
        for path, change in self._changes.items():
            phrase = [self._file(path)]
            if change.status == "renamed":
                phrase += [Aside(" from "), Code(change.old_path)]
            if change.is_partial:
                phrase.append(Aside(" not all of its symbols could be compared"))
            items[change.status].append(Item(phrase))
        return [block for one, title in _FILE_TITLES.items() for block in listed(title, items[one])]

    def symbols(self, is_public: bool) -> list[Block]:
        return [
            block
            for how, title in _SYMBOL_TITLES.items()
            for block in listed(title, list(self._items(how, is_public)))
        ]

    def _items(self, how: How, is_public: bool) -> Iterator[Item]:
        for path, change in self._changes.items():
            members = defaultdict(list)
            for one in change.symbols:
                if one.how == how:
                    members[one.owner].append(one)
            for one in members[""]:
                if one.is_public == is_public:
                    yield self._item(path, one, members.get(one.qualname, ()))

    def _item(self, path: str, one: SymbolChange, members: Sequence[SymbolChange]) -> Item:
        phrase = [self._symbol(path, one), Aside(f" {one.kind} in "), self._file(path)]
        if members:
            links = (self._symbol(path, member, one.qualname) for member in members)
            phrase += [Aside(", with "), *cut(links, MAX_NAMES)]
        rows = [*(f"- {text}" for text in one.old), *(f"+ {text}" for text in one.new)]
        return Item(phrase, "\n".join(rows))

    def _symbol(self, path: str, one: SymbolChange, owner: str = "") -> Inline:
        name = one.qualname.removeprefix(owner).lstrip(":.") if owner else one.qualname
        if one.anchor:
            return self._context.symbol_ref(Target(path, one.anchor), name)
        return self._as_released(name, self._changes[path].old_path, one.old_line)

    def _file(self, path: str) -> Inline:
        file = self._context.repository.files.get(path)
        return self._context.file_ref(file) if file else self._as_released(path, path)

    def _as_released(self, text: str, path: str, line: int = 0) -> Inline:
        """Link to the forge, unless its addresses name a branch, where the thing is gone too."""
        forge, commit = self._forge, self._release.commit
        url = forge and forge.url("file", path, commit, 0 if is_notebook(path) else line)
        return Href(text, url) if url and commit in url else Code(text)
