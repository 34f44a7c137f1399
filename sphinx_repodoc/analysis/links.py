"""Resolve a file's imports and names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Located, Target
from sphinx_repodoc.model import NONE, Use


class Link(NamedTuple):
    """A name in the text that leads somewhere in the repository."""

    start: int
    end: int
    target: Target
    scope: int  # the symbol that encloses it
    use: int


@dataclass(frozen=True, slots=True)
class FileLinks:
    imports: tuple[Located, ...]  # one for each import of the outline
    targets: dict[int, Target]  # by expression
    external: dict[int, str]  # by expression: "numpy.ndarray"
    digest: str = ""


class Resolvers:
    """One resolver for each language, made when first needed."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._resolvers: dict[Language, Resolver] = {}

    def __call__(self, file: File) -> Resolver:
        language = language_named(file.entry.language)
        if language not in self._resolvers:
            self._resolvers[language] = language.resolver(self._catalog, self)
        return self._resolvers[language]


def link_file(catalog: Catalog, file: File, resolver: Resolver) -> FileLinks:
    outline = file.outline
    imports = tuple(resolver.located(file, index) for index in range(len(outline.imports)))
    wanted = {*outline.mentions[2::5], *(b.value for s in outline.symbols for b in s.bases)}
    targets, external = {}, {}
    # In order, so that each expression finds its parts already known.
    for expression in sorted(wanted - {NONE}):
        values = resolver.evaluate(file, expression)
        if not values:
            continue
        target = resolver.target(file, values)
        if target and catalog.files[target.file].entry.has_page:
            targets[expression] = target
        elif len(values) == 1 and values[0].kind == Is.EXTERNAL and values[0].name:
            external[expression] = values[0].name
    return FileLinks(imports, targets, external)


def each_link(file: File, links: FileLinks) -> Iterator[Link]:
    """Yield a file's links in text order. They never overlap."""
    targets = links.targets
    position = 0
    for start, end, expression, scope, use in file.outline.each_mention():
        target = targets.get(expression)
        if target and start >= position and not _is_itself(file, start, target, use):
            position = end
            yield Link(start, end, target, scope, use)


def _is_itself(file: File, start: int, target: Target, use: int) -> bool:
    """A declaration with no definition elsewhere resolves to itself."""
    if use != Use.DECLARE or target.file != file.id or target.symbol == NONE:
        return False
    return file.outline.symbols[target.symbol].line == file.record.lines.line_of(start)
