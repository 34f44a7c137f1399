"""What the languages share in finding which methods a method overrides."""

from collections.abc import Iterable, Iterator

from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Symbol


def methods_of_derived_types(file: File) -> Iterator[Value]:
    """Yield the methods that are written inside a type with bases. No other can override."""
    symbols = list(file.record.symbols)
    for index, symbol in enumerate(symbols):
        if symbol.kind == "method" and symbol.parent != NONE and symbols[symbol.parent].bases:
            yield Value(Is.SYMBOL, file.id, index)


def parent_of(resolver: Resolver, member: Value) -> Value:
    return Value(Is.SYMBOL, member.file, resolver.symbol(member).parent)


def methods_in(resolver: Resolver, owner: Value, name: str) -> dict[Value, Symbol]:
    """Return the methods called *name* that are written in a type's body."""
    record = resolver.files[owner.file].record
    named = record.named(owner.symbol, name)
    if len(named) > MAX_NAMESAKES:
        return {}
    symbols = {index: record.symbols[index] for index in named if isinstance(index, int)}
    return {Value(Is.SYMBOL, owner.file, i): s for i, s in symbols.items() if s.kind == "method"}


def nearest(resolver: Resolver, methods: Iterable[Value]) -> Values:
    """Of methods with one signature, drop each whose type is an ancestor of another's."""
    found = unique(methods)
    if len(found) < 2:
        return found
    owners = [parent_of(resolver, method) for method in found]
    types = (owner for owner in owners if owner.symbol != NONE)
    above = {ancestor for owner in types for ancestor in resolver.lineage(owner)[1:]}
    return tuple(method for method, owner in zip(found, owners, strict=True) if owner not in above)
