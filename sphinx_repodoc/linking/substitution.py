"""Put types in the place of type parameters, and find out which ones a call means."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from sphinx_repodoc.linking.values import UNKNOWN, Is, Slot, Value, Values

MAX_CONTAINERS = 6
BOUND = "bound"

_MAX_NESTING = 4
"""Deeper type arguments are dropped: a type that holds itself twice doubles at each step."""

Given = Mapping[Slot, Value]


def slot_of(variable: Value) -> Slot:
    return variable.file, variable.symbol, variable.name


def is_typed(value: Value) -> bool:
    """Tell a value of some type from a definition, a module or something unknown."""
    return value.kind in (Is.INSTANCE, Is.VARIABLE, Is.SHAPE)


def only(values: Values) -> Value:
    """Return the one type that *values* have, or UNKNOWN."""
    return values[0] if len(values) == 1 and is_typed(values[0]) else UNKNOWN


def with_given(value: Value, given: Iterable[tuple[Slot, Value]]) -> Value:
    return _pruned(value._replace(given=tuple(given)), _MAX_NESTING)


def _pruned(value: Value, depth: int) -> Value:
    if not value.given:
        return value
    inner = ((slot, _pruned(part, depth - 1) if depth else UNKNOWN) for slot, part in value.given)
    return value._replace(given=tuple(inner))


def substituted(value: Value, given: Given) -> Value:
    if value.kind == Is.VARIABLE and (actual := given.get(slot_of(value))):
        containers = value.containers + actual.containers
        is_known = actual != UNKNOWN and len(containers) <= MAX_CONTAINERS
        return actual._replace(containers=containers) if is_known else UNKNOWN
    if not value.given:
        return value
    return with_given(value, ((slot, substituted(part, given)) for slot, part in value.given))


def matched(
    declared: Value, actual: Value, given_to: Callable[[Value], Given]
) -> Iterable[tuple[Slot, Value]]:
    """Yield what each variable in a *declared* type is, if an *actual* value is to have it."""
    depth = len(declared.containers)
    if not is_typed(actual) or actual.containers[:depth] != declared.containers:
        return
    inner = actual._replace(containers=actual.containers[depth:])
    if declared.kind == Is.VARIABLE:
        yield slot_of(declared), inner
    elif declared.given and not inner.containers:
        given = given_to(inner)
        for slot, part in declared.given:
            yield from matched(part, given.get(slot, UNKNOWN), given_to)


def common(values: Sequence[Value]) -> Value:
    """Return what is sure of a value that may have any of several types."""
    first = values[0] if values else UNKNOWN
    bare = first._replace(given=())
    if not is_typed(first) or any(value._replace(given=()) != bare for value in values):
        return UNKNOWN
    if all(value == first for value in values):
        return first
    every = [dict(value.given) for value in values]
    parts = ((slot, common([given.get(slot, UNKNOWN) for given in every])) for slot in every[0])
    return first._replace(given=tuple(parts))
