"""How a symbol relates to others: bases, subclasses, overrides, declarations and documents."""

from collections.abc import Iterator, Mapping, Sequence

from sphinx_repodoc.analysis.overrides import Deriving
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import NONE, Symbol
from sphinx_repodoc.pages.blocks import Code, DocRef, Href, Inline, Phrase, Ref, joined
from sphinx_repodoc.pages.changes_page import new_since
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.coverage import symbol_facts
from sphinx_repodoc.pages.lists import cut, split, with_rest

MAX_RELATIVES = 12
MAX_DECLARATIONS = 3

Fact = tuple[str, Phrase]


class Relations:
    """Of one file's symbols."""

    def __init__(self, context: Context, file: File) -> None:
        self._context, self._file = context, file
        repository = self._repository = context.repository
        self._subclasses = repository.uses.subclasses(file.path)
        self._definitions = repository.uses.definitions[file.path]
        self._api_entries = repository.host.api_entries(file.path)
        self._derived = {file.path: repository.overrides.derived_from(file.path)}
        self._new = repository.changes.new_symbols(file.path)

    def of(self, symbol: Symbol, anchor: str) -> list[Fact]:
        return [
            *([new_since(self._repository)] if anchor in self._new else []),
            *self._condition(symbol),
            *self._upwards(symbol, anchor),
            *self._downwards(symbol, anchor),
            *self._places(anchor),
            *symbol_facts(self._context, self._file, symbol),
        ]

    def _condition(self, symbol: Symbol) -> Iterator[Fact]:
        """A member does not repeat that of its type."""
        symbols = self._file.record.symbols
        if symbol.condition and (
            symbol.parent == NONE or symbols[symbol.parent].condition != symbol.condition
        ):
            yield "Condition", [Code(symbol.condition)]

    def _upwards(self, symbol: Symbol, anchor: str) -> Iterator[Fact]:
        if symbol.bases:
            yield "Bases", joined(self._base(base.text, base.value) for base in symbol.bases)
        labelled: dict[str, list[Inline]] = {}
        for base in self._context.nearest_bases(Target(self._file.path, anchor)):
            label = "Implements" if self._is_of_interface(base) else "Overrides"
            labelled.setdefault(label, []).append(self._context.symbol_ref(base))
        yield from ((label, cut(links, MAX_RELATIVES)) for label, links in labelled.items())

    def _downwards(self, symbol: Symbol, anchor: str) -> Iterator[Fact]:
        here, path = Target(self._file.path, anchor), self._file.path
        if anchor not in self._subclasses and anchor not in self._derived[path]:
            return
        if symbol.kind == "method":
            below, label = self._overriders(here), "Overridden by"
        else:
            below = dict([*self._subclasses.get(anchor, ()), *self._derived[path].get(anchor, ())])
            label = "Subclasses"
        links = (Ref(name, *target) for target, name in below.items())
        yield "Implemented by" if self._is_of_interface(here) else label, cut(links, MAX_RELATIVES)

    def _overriders(self, method: Target) -> Mapping[Target, str]:
        """Return the direct ones, and then those that override them."""
        found: dict[Target, str] = {}
        pending = [method]
        for path, anchor in pending:
            if path not in self._derived:
                self._derived[path] = self._repository.overrides.derived_from(path)
            rows: Sequence[Deriving] = self._derived[path].get(anchor, ())
            new = {target: name for target, name in rows if target not in found}
            found |= new
            pending += new
        return found

    def _is_of_interface(self, target: Target) -> bool:
        symbol = self._repository.symbol(target)
        if symbol.kind == "method" and symbol.parent != NONE:
            symbol = self._repository.files[target.path].record.symbols[symbol.parent]
        return symbol.kind == "interface"

    def _places(self, anchor: str) -> Iterator[Fact]:
        path = self._file.path
        if definition := self._definitions.get(anchor):
            yield "Defined in", [self._place(definition)]
        if declarations := self._repository.uses.declarations(Target(path, anchor)):
            first, rest = split(declarations, MAX_DECLARATIONS)
            yield (
                "Declared in",
                with_rest(map(self._place, first), [Ref(at.path, *at) for at in rest]),
            )
        if entry := self._api_entries.get(anchor):
            yield "API reference", [DocRef(*entry)]
        if pages := self._context.mentions(path, anchor):
            yield "In the docs", cut(pages, MAX_RELATIVES)

    def _base(self, text: str, expression: int) -> Inline:
        links = self._repository.links[self._file.path]
        target = links.targets.get(expression)
        if target and target.anchor:
            return self._context.symbol_ref(target, text)
        url = self._context.external_url(self._file, links.external.get(expression, ""))
        return Href(text, url) if url else Code(text)

    def _place(self, target: Target) -> Inline:
        file, line = self._repository.files[target.path], self._repository.symbol(target).line
        return self._context.file_ref(file, line, f"{file.name}:{line}")
