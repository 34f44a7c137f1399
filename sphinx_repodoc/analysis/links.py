"""Resolve each file's imports and names."""

from sphinx_repodoc.analysis.left_out import LeftOut
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Imported, Target
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.language import Language
from sphinx_repodoc.languages import all_languages, language_named
from sphinx_repodoc.linking.anchors import target_of
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Handle, Is, Values
from sphinx_repodoc.model import MENTION_WIDTH, NONE

MAX_CANDIDATES = 12


class Resolvers:
    """One resolver for each language. All are made at once, since each may declare tables."""

    def __init__(self, catalog: Catalog) -> None:
        self._resolvers: dict[Language, Resolver] = {
            language: language.resolver(catalog, self) for language in all_languages()
        }

    def __call__(self, subject: File | str) -> Resolver:
        """Return the resolver of a file, or of a language by its name."""
        name = subject if isinstance(subject, str) else subject.entry.language
        return self._resolvers[language_named(name)]


def link_table(catalog: Catalog, resolvers: Resolvers, left_out: LeftOut) -> Derived[FileLinks]:
    def link(path: str) -> FileLinks:
        file = catalog.by_path[path]
        with resolvers(file).linking(file):
            return _link(catalog, file, resolvers(file), left_out)

    return Derived(catalog.index, "links", lambda: catalog.by_path, link, "linking names")


def _link(catalog: Catalog, file: File, resolver: Resolver, left_out: LeftOut) -> FileLinks:
    record, files = file.record, catalog.files
    imports = []
    for index, found_import in enumerate(record.imports):
        origin, others, _ = resolver.located(file, index)
        if origin == "third-party" and left_out.has(file, found_import.text):
            origin = "unresolved"
        imports.append(Imported(origin, tuple(files[other].path for other in others)))
    links = FileLinks(tuple(imports), {}, {}, {})
    wanted = {
        *record.mentions[2::MENTION_WIDTH],
        *(b.value for s in record.symbols for b in s.bases),
    }
    # One object for each target, so that it is stored once.
    targets: dict[Handle, Target] = {}
    # In order, so that each expression finds its parts already known.
    for expression in sorted(wanted - {NONE}):
        values = resolver.meant(file, expression)
        if not values:
            continue
        found = resolver.target(file, values)
        if found and files[found.file].entry.has_page:
            if found not in targets:
                targets[found] = target_of(catalog, found)
            links.targets[expression] = targets[found]
        elif len(values) == 1 and values[0].kind == Is.EXTERNAL and values[0].name:
            links.external[expression] = values[0].name
        elif candidates := _candidates(catalog, values):
            links.candidates[expression] = candidates
    return links


def _candidates(catalog: Catalog, values: Values) -> tuple[Target, ...]:
    first = (value for value in values[:MAX_CANDIDATES] if value.kind in (Is.SYMBOL, Is.NATIVE))
    symbols = (value for value in first if value.symbol != NONE)
    return tuple(target_of(catalog, value) for value in symbols)
