"""Find the symbol that an entry of the user's API reference describes. In doubt there is none."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sphinx_repodoc.analysis.links import Resolvers
from sphinx_repodoc.analysis.signatures import Words, shape_of, specialised_for
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES as C_LANGUAGES
from sphinx_repodoc.languages.javascript.facts import LANGUAGE_NAMES as JAVASCRIPT_LANGUAGES
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import CALLABLE_KINDS, DATA_KINDS, NONE, TYPE_KINDS, Flag, Symbol

# By the type of an object in the C and C++ domains. C's API often shows a macro as what it acts as.
_KINDS = {
    "function": CALLABLE_KINDS | {"macro"},
    "macro": frozenset({"macro"}),
    **dict.fromkeys(("class", "struct", "union", "enum", "type", "concept"), TYPE_KINDS),
    **dict.fromkeys(("member", "var", "enumerator"), DATA_KINDS | {"macro"}),
}
_SEPARATOR = re.compile(r"::|\.")
_OPERATOR = re.compile(r"(?=\boperator\b)")
# `namespace NAME {`, or `BEGIN(NAME)` on a line of its own.
_MACRO_NAMESPACE = re.compile(r"(?:\bnamespace +|^\w+\((?=\w+\)$))([A-Z_]\w*)", re.MULTILINE)
_MACRO_VALUE = re.compile(r"define\s+\w+\s+(\w+)")
_UNREACHABLE = Flag.LOCAL | Flag.HIDDEN


class ApiObject(NamedTuple):
    """An object that a document describes."""

    name: str  # "pkg.Pool.get", "net::Socket::open"
    anchor: str
    is_alias: bool = False
    domain: str = "py"  # or "c", "cpp", "js"
    kind: str = ""  # "function"
    signature: str = ""  # of a C++ function or class
    module: str = ""  # the JavaScript module that its name starts with


class _Candidate(NamedTuple):
    file: File
    place: int  # among the file's symbols
    symbol: Symbol


class ApiObjects:
    """For the domains whose names are not those of an import."""

    def __init__(self, catalog: Catalog, resolvers: Resolvers) -> None:
        self._catalog = catalog
        self._resolvers = resolvers
        self._macro_namespaces = catalog.memo(self._find_macro_namespaces)

    def find(self, wanted: ApiObject) -> list[Target]:
        found = self._javascript(wanted) if wanted.domain == "js" else self._c(wanted)
        targets = _targets(_preferring(found, _is_defined))
        # What each platform defines anew is best shown where it is declared.
        if len(targets) > 1 and len({one.symbol.qualname for one in found}) == 1:
            return _targets([one for one in found if not _is_defined(one)]) or targets
        return targets

    def _named(self, name: str, languages: tuple[str, ...]) -> Iterator[_Candidate]:
        for file in map(self._catalog.by_path.__getitem__, self._catalog.defining(name)):
            for place in file.record.called(name) if file.entry.language in languages else ():
                if isinstance(place, int):
                    found = _Candidate(file, place, file.record.symbols[place])
                    if not any(one.flags & _UNREACHABLE for one in _outwards(found)):
                        yield found

    def _javascript(self, wanted: ApiObject) -> list[_Candidate]:
        name = _javascript_name(wanted.name)
        own = name.removeprefix(f"{wanted.module}.") if wanted.module else name
        found = [
            one
            for one in self._named(name.rpartition(".")[2], JAVASCRIPT_LANGUAGES)
            if not one.symbol.flags & Flag.TEST and not _is_in_test(one)
            if _javascript_name(one.symbol.qualname) == own or _is_in_module(one, name)
        ]
        found = _preferring(found, lambda one: _is_in_module(one, name))
        found = _preferring(found, lambda one: not one.file.name.endswith(".d.ts"))
        return _preferring(found, _is_public)

    def _specialisations(self, name: str, arguments: Words) -> Iterator[_Candidate]:
        """No name leads to one, so it is sought in the files that have its template."""
        for file in dict.fromkeys(one.file for one in self._named(name, C_LANGUAGES)):
            for place, symbol in enumerate(file.record.symbols):
                if symbol.name == name and specialised_for(symbol.signature, name) == arguments:
                    yield _Candidate(file, place, symbol)

    def _c(self, wanted: ApiObject) -> list[_Candidate]:
        parts = _c_parts(wanted.name)
        if not parts:
            return []
        kinds = _KINDS.get(wanted.kind, frozenset())
        others = self._named(parts[-1], C_LANGUAGES)
        template = parts[-1].partition("<")[0]
        if kinds == TYPE_KINDS and (arguments := specialised_for(wanted.signature, template)):
            parts[-1], others = template, self._specialisations(template, arguments)
        named = [one for one in others if one.symbol.kind in kinds]
        if wanted.domain == "c":
            found = [one for one in named if _has_name(one, parts, exactly=True)]
            found = found or self._through_typedef(parts, named)
        else:
            # Doxygen does not see the namespaces that macros open.
            found = [
                one
                for one in named
                if _has_name(one, parts, exactly=_is_in_test(one))
                or self._is_in_macro_namespace(one, parts)
            ]
        found = _preferring(found, lambda one: not _is_in_test(one))
        found = _preferring(found, lambda one: one.symbol.kind != "macro")
        found = _preferring(found, lambda one: _has_name(one, parts, exactly=True))
        is_overloadable = (wanted.domain, wanted.kind) == ("cpp", "function")
        if is_overloadable and any(one.symbol.kind != "macro" for one in found):
            found = _same_overload(found, wanted.signature)
        defined = list(dict.fromkeys(map(self._definition, found)))
        # `typedef struct a a;` adds nothing to the struct.
        defined = _preferring(defined, lambda one: not one.symbol.is_forward)
        defined = _preferring(defined, lambda one: not one.symbol.flags & Flag.ALIAS)
        return _preferring(defined, _is_public)

    def _through_typedef(self, parts: list[str], named: list[_Candidate]) -> list[_Candidate]:
        """Return those of *named* that `loop_t.count` means, after `typedef struct loop loop_t`."""
        members: set[tuple[int, int]] = set()
        for file, place, symbol in self._named(parts[0], C_LANGUAGES) if len(parts) == 2 else ():
            resolver = self._resolvers(file)
            alias = (Value(Is.SYMBOL, file.id, place),) if symbol.kind in TYPE_KINDS else ()
            for owner in resolver.contents(alias):
                members |= {(one.file, one.symbol) for one in resolver.member(owner, parts[1])}
        return [one for one in named if (one.file.id, one.place) in members]

    def _is_in_macro_namespace(self, found: _Candidate, parts: list[str]) -> bool:
        """Our own names leave out a namespace that a macro names."""
        if len(parts) < 2 or found.symbol.kind == "macro":
            return False
        is_rest = _has_name(found, parts[1:], exactly=True)
        return is_rest and parts[0] in self._macro_namespaces.get(found.file)

    def _find_macro_namespaces(self, file: File) -> frozenset[str]:
        names = set(_MACRO_NAMESPACE.findall(file.record.lines.text))
        macros = (one for name in names for one in self._named(name, C_LANGUAGES))
        rows = (one.file.record.lines.row(one.symbol.line) for one in macros)
        return frozenset(value for row in rows for value in _MACRO_VALUE.findall(row))

    def _definition(self, found: _Candidate) -> _Candidate:
        value = Value(Is.SYMBOL, found.file.id, found.place)
        handle = self._resolvers(found.file).target(found.file, (value,))
        if handle is None:
            return found
        file = self._catalog.files[handle.file]
        return _Candidate(file, handle.symbol, file.record.symbols[handle.symbol])


def _targets(found: list[_Candidate]) -> list[Target]:
    """Of a file's several spellings of one thing, as under `#if`, the first stands for all."""
    first: dict[tuple[str, str], Target] = {}
    for file, place, symbol in found:
        first.setdefault((file.path, symbol.qualname), Target(file.path, file.record.anchor(place)))
    return list(first.values())


def _preferring(found: list[_Candidate], test: Callable[[_Candidate], bool]) -> list[_Candidate]:
    return list(filter(test, found)) or found


def _outwards(found: _Candidate) -> Iterator[Symbol]:
    place = found.place
    while place != NONE:
        symbol = found.file.record.symbols[place]
        yield symbol
        place = symbol.parent


def _is_defined(found: _Candidate) -> bool:
    return not found.symbol.flags & Flag.DECLARATION


def _is_public(found: _Candidate) -> bool:
    return not any(one.flags & Flag.INTERNAL for one in _outwards(found))


def _is_in_test(found: _Candidate) -> bool:
    return found.file.entry.role.name == "test"


def _javascript_name(name: str) -> str:
    return name.replace("#", ".").replace(".prototype.", ".")


def _is_in_module(found: _Candidate, name: str) -> bool:
    """Tell whether *name* is the end of the file's path, and then the symbol's whole name."""
    module = found.file.path.rpartition(".")[0].removesuffix("/index")
    own = _javascript_name(found.symbol.qualname)
    whole = f".{module}.{own}".replace("/", ".")
    return len(name) > len(own) and whole.endswith(f".{name}".replace("/", "."))


def _c_parts(name: str) -> list[str]:
    """Return the parts of a qualified name, less those that stand for an unnamed type."""
    qualifier, *operator = _OPERATOR.split(name, maxsplit=1)
    return [part for part in _SEPARATOR.split(qualifier) if part and part[0] != "@"] + operator


def _has_name(found: _Candidate, parts: list[str], *, exactly: bool) -> bool:
    """Unless *exactly*, outer namespaces may be left out."""
    around = list(_outwards(found))
    names = [_c_parts(found.symbol.qualname)]
    # The name of an enumerator is also one of the scope around its enum.
    if len(around) > 1 and around[1].kind == "enum":
        names = [[*_c_parts(one), parts[-1]] for one in (around[1].qualname, around[1].qualifier)]
    if exactly:
        return parts in names
    namespace = next((one.qualname for one in around if one.kind == "namespace"), "")
    spare = len(_c_parts(namespace))
    return any(name[cut:] == parts for name in names for cut in range(spare + 1))


def _same_overload(found: list[_Candidate], signature: str) -> list[_Candidate]:
    """Even a lone function must fit, since a macro may define the overload that is meant."""
    wanted = shape_of(signature, found[0].symbol.name)
    shapes = {one: shape_of(one.symbol.signature, one.symbol.name) for one in found}
    known = {one: shape for one, shape in shapes.items() if shape}
    if wanted is None:
        return []
    same = {one: shape for one, shape in known.items() if shape[:2] == wanted[:2]} or {
        one: shape
        for one, shape in known.items()
        if shape.without_namespaces()[:2] == wanted.without_namespaces()[:2]
    }
    # Templates may differ in nothing but their conditions.
    rivals = Counter((one.file, one.symbol.qualname, _is_defined(one)) for one in same)
    if any(count > 1 for count in rivals.values()) and len(set(same.values())) > 1:
        return [one for one, shape in same.items() if shape == wanted]
    return list(same)
