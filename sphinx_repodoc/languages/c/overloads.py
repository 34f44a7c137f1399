"""Choose among C++ overloads: by an exact match, and else by the conversions that each needs."""

import re

from sphinx_repodoc.languages.c.conversions import Conversions
from sphinx_repodoc.languages.c.definitions import parameters_of
from sphinx_repodoc.languages.c.facts import STRINGS, TEMPORARY
from sphinx_repodoc.languages.c.types import spelling
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import Flag

_MARK = re.compile(r"[<>(),]")


def best_matching(
    resolver: Resolver, conversions: Conversions, overloads: Values, given: tuple[str, ...]
) -> Values:
    """Return those that match, or all if none surely does."""
    wanted: dict[Value, list[str]] = {}
    for value in overloads:
        parameters = parameters_of(resolver.symbol(value)) if value.kind == Is.SYMBOL else None
        if parameters is None:
            return overloads
        wanted[value] = (_split(parameters.types) + [""] * len(given))[: len(given)]
    has_template = any(resolver.symbol(v).signature.startswith("template") for v in overloads)
    left = list(overloads)
    for place, argument in enumerate(given):
        types = {wanted[value][place] for value in overloads}
        if len(types) > 1:
            best = _best(argument, types, has_template)
            left = [value for value in left if wanted[value][place] in best]
    if len(left) == 1:
        return tuple(left)
    return conversions.viable({value: wanted[value] for value in left or overloads}, given)


def _best(argument: str, types: set[str], has_template: bool) -> set[str]:
    """Return those of a parameter's *types* that fit an argument better than all others."""
    name, moved = argument.removesuffix(TEMPORARY), {one for one in types if one.endswith("&&")}
    # In a template, `T&&` takes any argument as it is.
    if moved and has_template:
        return set()
    if len({one.rstrip("&") for one in types}) > 1:
        bare = {one.rstrip("&") for one in types}
        converts = has_template or any(one == "bool" or one.endswith("*") for one in bare)
        names = STRINGS if name == "char*" and not converts else (name,)
        types = {one for one in types if name and one.rstrip("&") in names}
    if not types & moved:
        return types
    if argument.endswith(TEMPORARY):
        return types & moved
    return {one for one in types - moved if one.rstrip("&") == name}


def for_explicit(
    resolver: Resolver, conversions: Conversions, overloads: Values, given: str
) -> Values:
    """`f<T>(…)` means a template, and of its specialisations only that for `T`."""
    if any(value.kind != Is.SYMBOL for value in overloads):
        return overloads
    left, same = [], []
    for value, symbol in zip(overloads, map(resolver.symbol, overloads), strict=True):
        found = re.search(rf"\b{re.escape(symbol.name)} ?<([^()]*)> ?\(", symbol.signature)
        own = spelling(found[1].encode()) if found and symbol.flags & Flag.HIDDEN else ""
        # A method that is defined outside its class need not start with the word.
        if symbol.signature.startswith("template") or symbol.flags & Flag.ATTACHED:
            same += [value] * (own == given)
            left += [value] * (not own or not conversions.surely_differ(own, given))
    primaries = [value for value in left if not resolver.symbol(value).flags & Flag.HIDDEN]
    return tuple(same if same and len(primaries) == 1 else left) or overloads


def for_object(resolver: Resolver, overloads: Values, is_const: bool) -> Values:
    """Choose between `get()` and `get() const`."""
    symbols = (resolver.symbol(value) for value in overloads if value.kind == Is.SYMBOL)
    found = [parameters for symbol in symbols if (parameters := parameters_of(symbol))]
    qualifiers = [parameters.qualifier for parameters in found]
    if len(overloads) != 2 or sorted(qualifiers) != ["", "const"]:
        return overloads
    is_pair = len({parameters.types for parameters in found}) == 1
    return (overloads[qualifiers.index("const" if is_const else "")],) if is_pair else overloads


def _split(types: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for match in _MARK.finditer(types):
        depth += (match[0] in "<(") - (match[0] in ">)")
        if match[0] == "," and not depth:
            parts.append(types[start : match.start()])
            start = match.end()
    return [*parts, types[start:]]
