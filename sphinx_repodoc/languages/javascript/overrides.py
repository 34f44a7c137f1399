"""Which methods a method of a class or an interface overrides or implements."""

from sphinx_repodoc.languages.javascript.facts import VALUE, Heritage
from sphinx_repodoc.linking.overrides import nearest, parent_of
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import Space


def overridden(resolver: Resolver, method: Value) -> Values:
    name, owner = resolver.symbol(method).name, parent_of(resolver, method)
    # Each class has a `#name` of its own, and an intersection of types overrides nothing.
    if name.startswith("#") or resolver.symbol(owner).kind == "type":
        return ()
    members = {space: resolver.own_member(owner, name, space) for space in (Space.INSTANCE, VALUE)}
    # A setter or an overload's signature is not bound, and goes with the member that is.
    spaces = [s for s in members if method in members[s]] or [s for s in members if members[s]]
    if len(spaces) != 1:
        return ()
    found: list[Value] = []
    seen, pending = {owner}, list(reversed(_bases(resolver, owner, spaces[0])))
    while pending:
        base = pending.pop()
        if base.kind == Is.SYMBOL and base not in seen:
            seen.add(base)
            if inherited := resolver.own_member(base, name, spaces[0]):
                found += _one_member(resolver, inherited)
            else:
                pending += reversed(_bases(resolver, base, spaces[0]))
    return tuple(v for v in nearest(resolver, found) if resolver.symbol(v).kind == "method")


def _bases(resolver: Resolver, owner: Value, space: Space | None) -> Values:
    """Static members come only from the class that is extended."""
    if space is Space.INSTANCE:
        return resolver.bases(owner)
    return resolver.bases(owner)[:1] if resolver.symbol(owner).detail is Heritage.EXTENDS else ()


def _one_member(resolver: Resolver, values: Values) -> Values:
    values = resolver.narrow(values)
    return values if len(values) == 1 and values[0].kind == Is.SYMBOL else ()
