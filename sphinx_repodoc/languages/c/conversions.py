"""Rule out the C++ overloads that an argument cannot reach, or that it reaches less directly.

Types are known by their last name alone, so one counts only if the repository has no namesake.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from sphinx_repodoc.languages.c.facts import NUMBER, STRINGS
from sphinx_repodoc.languages.c.types import spelling
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS, Flag, Symbol

_WORDS = re.compile(r"unsigned|signed|short|long|int|char|float|double|bool")
_LONG, _UNSIGNED_LONG = {"long", "longlong"}, {"unsignedlong", "unsignedlonglong"}
# The built-in types that each may be, on one platform or another.
_STANDARD_NUMBERS = {
    "int8_t": {"signedchar"},
    "uint8_t": {"unsignedchar"},
    "int16_t": {"short"},
    "uint16_t": {"unsignedshort"},
    "int32_t": {"int", "long"},
    "uint32_t": {"unsigned", "unsignedlong"},
    "int64_t": _LONG,
    "uint64_t": _UNSIGNED_LONG,
    **{name: {"unsigned", *_UNSIGNED_LONG} for name in ("size_t", "uintptr_t")},
    **{name: {"int", *_LONG} for name in ("ssize_t", "intptr_t", "ptrdiff_t")},
    NUMBER: {"int", "unsigned", *_LONG, *_UNSIGNED_LONG, "float", "double", "longdouble"},
}
_ALIASED = re.compile(r"typedef (.+?) ?\w+$|using \w+ ?= ?(.+)")


class Sort(Enum):
    NUMBER = auto()
    ENUM = auto()
    CLASS = auto()
    STRING = auto()  # of the standard library


class Type(NamedTuple):
    sort: Sort
    identity: Value | frozenset[str]  # its definition, or the built-in types that it may be
    pointers: int = 0

    @property
    def is_number(self) -> bool:
        return self.sort is Sort.NUMBER and not self.pointers

    def may_be(self, other: "Type") -> bool:
        one, two = self.identity, other.identity
        is_shared = isinstance(one, frozenset) and isinstance(two, frozenset) and bool(one & two)
        return self.pointers == other.pointers and (one == two or is_shared)


class Rank(NamedTuple):
    """How good a conversion is at best and at worst."""

    best: int
    worst: int


_EXACT, _STANDARD, _BY_USER, _NEVER = range(4)
_UNKNOWN = Rank(_EXACT, _NEVER)
_BOOL = Type(Sort.NUMBER, frozenset(["bool"]))


class Conversions:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._named = resolver.catalog.memo(self._find_named, lambda _: None)
        self._takes_one = resolver.catalog.memo(self._has_converting_constructor)
        self._gives_other = resolver.catalog.memo(self._has_conversion_operator)

    def viable(self, wanted: dict[Value, list[str]], given: Sequence[str]) -> Values:
        """Return the overloads that may be the best, given the types that each has."""
        arguments = list(map(self.type_of, given))
        if not any(arguments):
            return tuple(wanted)
        ranks = {
            overload: [
                self._rank(argument, self._parameter(overload, spelled))
                for argument, spelled in zip(arguments, types, strict=True)
            ]
            for overload, types in wanted.items()
        }
        general = [t for one, t in wanted.items() if not self._is_special(one)]

        def may_fit(one: Value) -> bool:
            """A specialisation is never converted to, where it differs from its template."""
            is_special = general and self._is_special(one)
            limits = (
                _EXACT if is_special and all(t[place] != own for t in general) else _BY_USER
                for place, own in enumerate(wanted[one])
            )
            return all(rank.best <= limit for rank, limit in zip(ranks[one], limits, strict=True))

        left = list(filter(may_fit, wanted))

        def beats(one: Value, other: Value) -> bool:
            places = zip(ranks[one], ranks[other], wanted[one], wanted[other], strict=True)
            differing = [(own, rival) for own, rival, a, b in places if a != b]
            is_sure = not self._resolver.symbol(one).signature.startswith("template")
            is_viable = is_sure and all(own.worst <= _STANDARD for own, _ in differing)
            return is_viable and any(own.worst < rival.best for own, rival in differing)

        return tuple(one for one in left if not any(beats(x, one) for x in left)) or tuple(wanted)

    def _is_special(self, overload: Value) -> bool:
        return bool(self._resolver.symbol(overload).flags & Flag.HIDDEN)

    def type_of(self, spelled: str) -> Type | None:
        bare = spelled.rstrip("&")
        name = bare.rstrip("*")
        found = self._named.get(name) if name.isidentifier() else None
        return found and found._replace(pointers=found.pointers + len(bare) - len(name))

    def _parameter(self, overload: Value, spelled: str) -> Type | None:
        symbols = self._resolver.files[overload.file].record.symbols
        is_variable = is_type_variable(symbols, overload.symbol, spelled)
        return None if is_variable or spelled.endswith("&&") else self.type_of(spelled)

    def _rank(self, argument: Type | None, parameter: Type | None) -> Rank:
        if not argument or not parameter:
            return _UNKNOWN
        if argument.may_be(parameter):
            if argument.pointers:
                return _UNKNOWN  # only the lost `const` could say whether it fits
            is_one = isinstance(argument.identity, Value) or len(argument.identity) == 1
            return Rank(_EXACT, _EXACT if is_one and argument == parameter else _STANDARD)
        if parameter.is_number and argument.pointers:
            return Rank(_STANDARD if parameter.may_be(_BOOL) else _NEVER, _NEVER)
        if parameter.is_number and argument.sort in (Sort.NUMBER, Sort.ENUM):
            return Rank(_STANDARD, _STANDARD if argument.sort is Sort.NUMBER else _NEVER)
        if parameter.pointers and argument == self.type_of(NUMBER):
            return _UNKNOWN  # it may be 0
        if argument.pointers == parameter.pointers and (rank := self._as_base(argument, parameter)):
            return rank
        is_text = argument.sort is Sort.STRING or argument.pointers
        by_user = (parameter.sort is Sort.STRING and not parameter.pointers and is_text) or any(
            isinstance(one.identity, Value) and not one.pointers and can.get(one.identity)
            for one, can in ((argument, self._gives_other), (parameter, self._takes_one))
        )
        return Rank(_BY_USER if by_user else _NEVER, _NEVER)

    def _as_base(self, derived: Type, base: Type) -> Rank | None:
        if not isinstance(derived.identity, Value) or base.sort not in (Sort.CLASS, Sort.STRING):
            return None
        lineage = self._resolver.lineage(derived.identity)
        if base.identity in lineage:
            return Rank(_STANDARD, _NEVER if base.pointers else _STANDARD)
        return Rank(_STANDARD, _NEVER) if any(map(self._has_unknown_base, lineage)) else None

    def surely_differ(self, one: str, other: str) -> bool:
        if one.isdigit() and other.isdigit():
            return one != other
        first, second = self.type_of(one), self.type_of(other)
        return bool(first and second and not first.may_be(second))

    def _has_unknown_base(self, kind: Value) -> bool:
        return len(self._resolver.bases(kind)) < len(self._resolver.symbol(kind).bases)

    def _members(self, kind: Value) -> Iterator[Symbol]:
        symbols = self._resolver.files[kind.file].record.symbols
        return (symbol for symbol in symbols if symbol.parent == kind.symbol)

    def _has_converting_constructor(self, kind: Value) -> bool:
        own = self._resolver.symbol(kind)
        copies = re.compile(rf"\(\s*(?:const )?{re.escape(own.name)}\s*(?:const\s*)?&")
        # It may inherit constructors, which is not recorded.
        return bool(own.bases) or any(
            member.arity[0] <= 1 <= member.arity[1]
            for member in self._members(kind)
            if member.name == own.name and member.arity
            if "explicit " not in member.signature and not copies.search(member.signature)
        )

    def _has_conversion_operator(self, kind: Value) -> bool:
        return any(
            self._has_unknown_base(one)
            or any(member.name.startswith("operator ") for member in self._members(one))
            for one in self._resolver.lineage(kind)
        )

    def _find_named(self, name: str) -> Type | None:
        if name in _STANDARD_NUMBERS:
            return Type(Sort.NUMBER, frozenset(_STANDARD_NUMBERS[name]))
        if "".join(words := _WORDS.findall(name)) == name:
            return Type(Sort.NUMBER, frozenset([_built_in(words)]))
        catalog = self._resolver.catalog
        paths = catalog.defining(name)
        found = set[Type | None]()
        for file in map(catalog.by_path.__getitem__, paths if len(paths) < MAX_NAMESAKES else ()):
            for index in file.record.symbols_called(name):
                symbol = file.record.symbols[index]
                if symbol.is_forward:
                    continue
                if symbol.kind == "macro":
                    return None
                if symbol.kind in TYPE_KINDS:
                    found.add(self._defined(Value(Is.SYMBOL, file.id, index), symbol))
        if not found and name in STRINGS:
            return Type(Sort.STRING, frozenset([name]))
        plain = (one.identity for one in found if one and one.is_number)
        numbers = [one for one in plain if isinstance(one, frozenset)]
        if len(found) == len(numbers) > 1:
            return Type(Sort.NUMBER, frozenset().union(*numbers))
        return found.pop() if len(found) == 1 else None

    def _defined(self, value: Value, symbol: Symbol) -> Type | None:
        if symbol.flags & Flag.ALIAS or symbol.kind == "type":
            aliased = _ALIASED.fullmatch(symbol.signature)
            return self.type_of(spelling((aliased[1] or aliased[2]).encode())) if aliased else None
        if symbol.signature.startswith("template"):
            return None
        return Type(Sort.ENUM if symbol.kind == "enum" else Sort.CLASS, value)


def _built_in(words: list[str]) -> str:
    """Return one spelling for `unsigned long int` and `long unsigned`."""
    sign = "unsigned" if "unsigned" in words else "signed" * ({"signed", "char"} <= {*words})
    size = "".join(
        sorted((w for w in words if w not in ("signed", "unsigned", "int")), reverse=True)
    )
    return sign + size or "int"


def is_type_variable(symbols: Sequence[Symbol], index: int, spelled: str) -> bool:
    """Tell whether a type is a template's parameter, inside symbol *index*."""
    declared = rf"\b(?:typename|class)\b[ .]*{re.escape(spelled.rstrip('*&'))} ?[,>=]"
    while index != NONE:
        symbol = symbols[index]
        if symbol.signature.startswith("template") and re.search(declared, symbol.signature):
            return True
        index = symbol.parent
    return False
