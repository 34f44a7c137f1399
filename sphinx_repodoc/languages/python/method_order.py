"""The order in which Python searches a class's ancestors, known as C3."""

from collections import Counter

from sphinx_repodoc.linking.resolver import MAX_ANCESTORS, Resolver
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values

# Two unknown bases are not known to be the same one, so each gets a number of its own.
_Entry = tuple[Value, int]


def method_order(resolver: Resolver, owner: Value) -> Values:
    """Where Python would refuse the bases, nothing is known beyond the class itself."""
    orders: list[list[_Entry]] = []
    for number, base in enumerate(resolver.bases(owner)):
        ancestors = resolver.lineage(base) if base.kind == Is.SYMBOL else (base,)
        # Bases without members are left out: Python may move or drop one, such as `Generic[T]`.
        kept = [one for one in ancestors if one.kind == Is.SYMBOL or resolver.hides_members(one)]
        places = enumerate(kept, number * MAX_ANCESTORS)
        if order := [(one, place if one == UNKNOWN else 0) for place, one in places]:
            orders.append(order)
    merged = orders[0] if len(orders) == 1 else _merged([*orders, [one[0] for one in orders]])
    return (owner, *(value for value, _ in merged if value != owner))[:MAX_ANCESTORS]


def _merged(orders: list[list[_Entry]]) -> list[_Entry]:
    """Take, again and again, the first head that no order still has behind its own head."""
    behind = Counter(entry for order in orders for entry in order[1:])
    merged: list[_Entry] = []
    while orders := [order for order in orders if order]:
        head = next((order[0] for order in orders if not behind[order[0]]), None)
        if head is None:
            return [(UNKNOWN, 0)]
        merged.append(head)
        for order in orders:
            if order[0] == head:
                del order[0]
                behind.subtract(order[:1])
    return merged
