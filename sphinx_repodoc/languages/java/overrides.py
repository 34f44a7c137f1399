"""Which methods a Java method overrides or implements. Types are compared by simple name."""

from collections.abc import Iterator

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.java.facts import Erased, Heritage, Overridable, Parameters
from sphinx_repodoc.linking.overrides import methods_in, nearest, parent_of
from sphinx_repodoc.linking.resolver import MAX_ANCESTORS, Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE

Arguments = tuple[str | None, ...] | None
"""What a type's variables stand for. None, for one or for all, where the compiler infers it."""


class Overriding:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._symbol = resolver, resolver.symbol
        self._ancestors = resolver.catalog.memo(self._find_ancestors)

    def in_file(self, file: File) -> Iterator[tuple[Value, Values]]:
        symbols = list(file.record.symbols)
        for index, symbol in enumerate(symbols):
            own = symbol.detail
            if isinstance(own, Parameters) and own.overridable and symbol.parent != NONE:
                owner = symbols[symbol.parent]
                if owner.bases or owner.kind == "constant":
                    method = Value(Is.SYMBOL, file.id, index)
                    yield method, nearest(self._resolver, self._overridden(method, own))

    def _overridden(self, method: Value, own: Parameters) -> Iterator[Value]:
        resolver, name = self._resolver, self._symbol(method).name
        owner, ours = parent_of(resolver, method), [kind.name for kind in own.erased]
        for ancestor, arguments in self._ancestors.get(owner).items():
            namesakes = methods_in(resolver, ancestor, name)
            for other, symbol in namesakes.items():
                base = symbol.detail
                if not isinstance(base, Parameters) or not self._may_override(method, other, base):
                    continue
                theirs = [_filled(kind, arguments) for kind in base.erased]
                # An inferred type may be any, which decides only where there are no overloads.
                if len(theirs) == len(ours) and len(namesakes) == 1 and self._is_alone(method):
                    theirs = [kind or ours[place] for place, kind in enumerate(theirs)]
                if theirs == ours:
                    yield other

    def _is_alone(self, method: Value) -> bool:
        owner = parent_of(self._resolver, method)
        return len(methods_in(self._resolver, owner, self._symbol(method).name)) == 1

    def _may_override(self, method: Value, other: Value, base: Parameters) -> bool:
        if base.overridable is Overridable.IN_PACKAGE:
            files = self._resolver.files
            return files[method.file].record.package == files[other.file].record.package
        return base.overridable is Overridable.ANYWHERE

    def _find_ancestors(self, owner: Value) -> dict[Value, Arguments]:
        found: dict[Value, Arguments] = {}
        pending: list[tuple[Value, Arguments]] = [(owner, ())]
        while pending and len(found) < MAX_ANCESTORS:
            kind, arguments = pending.pop()
            if kind.kind == Is.SYMBOL and kind not in found:
                found[kind] = arguments
                pending += reversed(self._bases(kind, arguments))
        del found[owner]
        return found

    def _bases(self, kind: Value, arguments: Arguments) -> list[tuple[Value, Arguments]]:
        symbol = self._symbol(kind)
        if symbol.kind == "constant" and symbol.parent != NONE:
            # The body of an enum's constant is a class that extends the enum.
            return [(parent_of(self._resolver, kind), ())]
        written = symbol.detail.arguments if isinstance(symbol.detail, Heritage) else ()
        return [
            (base, None if given is None else tuple(_filled(one, arguments) for one in given))
            for base, given in zip(self._resolver.bases(kind), written, strict=False)
        ]


def _filled(kind: Erased, arguments: Arguments) -> str | None:
    """Return a type's name, with the argument in place of a variable."""
    if kind.variable == NONE:
        return kind.name
    if arguments is None:
        return None
    if kind.variable >= len(arguments):
        return kind.name
    argument = arguments[kind.variable]
    return argument and argument + "[]" * kind.name.count("[")
