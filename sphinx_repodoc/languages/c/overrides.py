"""Which virtual functions a C++ method overrides. Both are the members written in their classes."""

from collections import Counter

from sphinx_repodoc.languages.c.definitions import parameters_of
from sphinx_repodoc.linking.overrides import methods_in, parent_of
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import Flag, Symbol


class Virtuals:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver, self._symbol = resolver, resolver.symbol
        self._overridden = resolver.catalog.memo(self._find, lambda _: ())
        self._inherited = resolver.catalog.memo(self._find_inherited, lambda *_: {})

    def overridden(self, method: Value) -> Values:
        return self._overridden.get(method)

    def _find(self, method: Value) -> Values:
        symbol, owner = self._symbol(method), parent_of(self._resolver, method)
        inherited = self._inherited.get(owner, symbol.name)
        if same := [other for other in inherited if self._is_spelled_as(symbol, inherited[other])]:
            # Two of one class differ in a `const` or a namespace, which the types are kept without.
            rivals = Counter(parent_of(self._resolver, other) for other in same)
            return tuple(v for v in same if rivals[parent_of(self._resolver, v)] == 1)
        if not inherited or not symbol.flags & Flag.OVERRIDE:
            return ()
        # The types may be aliases, or a template's parameters.
        siblings = methods_in(self._resolver, owner, symbol.name).values()
        fitting = tuple(
            other
            for other, versions in inherited.items()
            if _outline(self._symbol(other)) == _outline(symbol)
            and not any(self._is_spelled_as(sibling, versions) for sibling in siblings)
        )
        return fitting if len(fitting) == 1 else ()

    def _is_spelled_as(self, symbol: Symbol, versions: Values) -> bool:
        return any(parameters_of(self._symbol(one)) == parameters_of(symbol) for one in versions)

    def _find_inherited(self, owner: Value, name: str) -> dict[Value, Values]:
        """Return the nearest virtual functions of a name, each with itself and all it overrides."""
        virtual: dict[Value, Values] = {}
        # From the top down, so that what a function overrides is already there.
        for ancestor in reversed(self._resolver.lineage(owner)[1:]):
            if ancestor.kind != Is.SYMBOL:
                continue
            wanted = f"~{self._symbol(ancestor).name}" if name.startswith("~") else name
            for method, symbol in methods_in(self._resolver, ancestor, wanted).items():
                above = self.overridden(method)
                if above or symbol.flags & (Flag.VIRTUAL | Flag.OVERRIDE):
                    older = (version for one in above for version in virtual.get(one, (one,)))
                    virtual[method] = (method, *dict.fromkeys(older))
        replaced = {version for versions in virtual.values() for version in versions[1:]}
        return {method: virtual[method] for method in reversed(virtual) if method not in replaced}


def _outline(symbol: Symbol) -> tuple[int, str]:
    """Return the number of a method's parameters, and what follows them."""
    parameters = parameters_of(symbol)
    return symbol.arity[1] if symbol.arity else 0, parameters.qualifier if parameters else ""
