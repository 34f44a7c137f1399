"""Tables of all that the repository's native code offers to Python."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted, Whole
from sphinx_repodoc.linking.anchors import key_of, target_of
from sphinx_repodoc.linking.assembly import Assembly, Member, Space, Statement
from sphinx_repodoc.linking.extensions import Extensions
from sphinx_repodoc.linking.f2py import F2py
from sphinx_repodoc.linking.resolver import ResolverOf
from sphinx_repodoc.linking.values import Is
from sphinx_repodoc.model import NONE, Holder, Offers
from sphinx_repodoc.model import Space as NameSpace

LIBRARY = "library"
"""The space of the functions that a shared library has."""
F2PY = "/f2py"
"""Begins the holder of an f2py module, as no path does. Its file and its name follow."""


class Root(NamedTuple):
    """A module that Python can import."""

    name: str  # dotted, if its package is known
    path: str
    space: str
    has_folder: bool  # the repository has that package


class Roots(NamedTuple):
    """The modules whose names have the same last part."""

    each: tuple[Root, ...]
    together: str  # one space for them all, as where each platform has its own


class _Assembled(NamedTuple):
    assembly: Assembly
    roots: dict[str, Roots]


class Exports:
    def __init__(
        self, catalog: Catalog, resolver_of: ResolverOf, languages: tuple[str, ...]
    ) -> None:
        """Native code is written in *languages*."""
        self._catalog = catalog
        self._resolver_of = resolver_of
        self.extensions = Extensions(catalog)
        self.f2py = F2py(catalog)
        index = catalog.index
        self._statements = Inverted(
            index,
            "native exports",
            lambda: [file.path for file in catalog.in_language(*languages)],
            self._statements_of,
        )
        assembled = catalog.memo(self._assemble).get
        # Exports change far more often than what any one file asks of them.
        self.roots = Whole(index, "native modules", lambda: assembled().roots)
        self.spaces = Whole[Space](index, "native spaces", lambda: assembled().assembly.spaces)
        self.classes = Whole(index, "native classes", lambda: assembled().assembly.classes)
        self.members = Whole[tuple[Member, ...]](
            index,
            "native members",
            lambda: {key_of(*k): tuple(v) for k, v in assembled().assembly.members.items()},
        )

    # What one file says.

    def _statements_of(self, path: str) -> dict[str, list[Statement]]:
        file = self._catalog.by_path[path]
        found = []
        for offers, holder, name, thing, entry in file.record.exports:
            if key := self._place(file, holder)[0]:
                place = self._place(file, thing)
                place = place if place[0] else self._place(file, entry)
                statement = Statement(path, offers, key, name, *place)
                if offers is Offers.UNMANGLED:
                    statement = statement._replace(offers=Offers.MEMBER, holder=LIBRARY)
                found.append(statement)
        return {"": found} if found else {}

    def _place(self, file: File, holder: Holder) -> tuple[str, Target | None]:
        """Return a holder's key, and its symbol if it is one."""
        if holder.value == NONE:
            return holder.label and key_of(file.path, "", holder.label), None
        resolver = self._resolver_of(file)
        values = resolver.evaluate(file, holder.value)
        # In Rust, a function often has the name of the module that it is in.
        values = tuple(value for value in values if value.kind != Is.MODULE) or values
        found = resolver.target(file, values) if values else None
        if not found:
            return "", None
        target = target_of(self._catalog, found)
        return key_of(*target, holder.label), None if holder.label else target

    # What all of them do.

    def _assemble(self) -> _Assembled:
        statements = [one for some in self._statements[""].values() for one in some]
        statements += [*self._registered(statements), *self._of_fortran()]
        importable = list(self._importable(statements))
        assembly = Assembly([*statements, *_added_elsewhere(statements, importable)])
        packages = {
            "/".join(parts[start:])
            for parts in (f.folder.split("/") for f in self._catalog.by_name.get("__init__.py", ()))
            for start in range(len(parts))
        }
        assembly.space([LIBRARY])
        named: dict[str, list[tuple[str, Statement]]] = {}
        for name, module in importable:
            named.setdefault(name.rpartition(".")[2], []).append((name, module))
        roots = {
            last: Roots(
                tuple(
                    Root(name, one.path, assembly.space([one.holder]), _folder_of(name) in packages)
                    for name, one in some
                ),
                assembly.space(one.holder for _, one in some),
            )
            for last, some in named.items()
        }
        return _Assembled(assembly, roots)

    def _registered(self, statements: list[Statement]) -> Iterator[Statement]:
        """Add what a macro registers to the one module that sees it and has computed names."""
        registries = [one for one in statements if one.offers is Offers.REGISTRY]
        for one in statements:
            if one.offers is Offers.REGISTERED and one.target:
                seeing = [other for other in registries if self._sees(other.path, one.target)]
                if len(seeing) == 1:
                    path, _, holder = seeing[0][:3]
                    yield Statement(path, Offers.MEMBER, holder, one.name, one.holder)

    def _of_fortran(self) -> Iterator[Statement]:
        """Their members are looked up as they are wanted."""
        for path, module in self.f2py.modules():
            holder = key_of(F2PY, path, module.name)
            yield Statement((*module.sources, path)[0], Offers.MODULE, holder, module.name)

    def _sees(self, path: str, macro: Target) -> bool:
        file = self._catalog.by_path[path]
        name = self._catalog.by_path[macro.path].record.at(macro.anchor).name
        found = self._resolver_of(file).lookup(file, NONE, name, NameSpace.MACRO)
        return any(v.kind == Is.SYMBOL and target_of(self._catalog, v) == macro for v in found)

    def _importable(self, statements: list[Statement]) -> Iterator[tuple[str, Statement]]:
        """Yield each module that is not merely part of another, with its fullest name."""
        nested = {one.thing for one in statements if one.offers is Offers.MEMBER}
        modules = [
            (one, self.extensions.unit_of(one.path))
            for one in statements
            if one.offers is Offers.MODULE
        ]
        tops = Counter(unit for one, unit in modules if one.holder not in nested)
        namesakes = Counter(one.name for one, _ in modules)
        for one, unit in modules:
            declared = self.extensions.names(unit)
            if not declared and namesakes[one.name] == 1 and one.holder not in nested:
                declared = self.extensions.ending_in(one.name)
            names = [name for name in declared if name.rpartition(".")[2] == one.name]
            if not names and (one.holder not in nested or "." in one.name):
                # A name in capitals is a macro, which the build defines.
                takes_any = tops[unit] == 1 and (unit != one.path or one.name.isupper())
                names = (takes_any and declared) or [one.name]
            yield from ((name, one) for name in names)


def _added_elsewhere(
    statements: list[Statement], modules: list[tuple[str, Statement]]
) -> Iterator[Statement]:
    """Give a module what other files add to it after importing it."""
    filled = {one.holder for one in statements if one.offers is not Offers.IMPORTED}
    for one in statements:
        if one.offers is Offers.IMPORTED and one.holder in filled:
            for name, module in modules:
                if name == one.name:
                    yield Statement(one.path, Offers.ALL_OF, module.holder, "", one.holder)


def _folder_of(module: str) -> str | None:
    return module.rpartition(".")[0].replace(".", "/") or None
