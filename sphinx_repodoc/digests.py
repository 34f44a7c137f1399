"""Digests of plain values, by which a build knows what has changed."""

import copyreg
import hashlib
import io
import pickle
from collections.abc import Callable
from typing import Any


class _Reducers(dict[type, Callable[[Any], Any]]):
    """Spell a named tuple as a plain one after its type's name, which pickles much faster."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        if not issubclass(kind, tuple):
            return copyreg.dispatch_table[kind]
        name = kind.__name__
        self[kind] = lambda value: (tuple, (name, *value))
        return self[kind]


_REDUCERS = _Reducers()


def digest(value: object) -> str:
    """Return the same text in every process for equal values. They must hold no set or cycle."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, 5)
    pickler.dispatch_table = _REDUCERS
    # With a memo that never grows, it does not matter which equal objects are the same object.
    pickler.memo = {id(tuple): (0, tuple)}
    pickler.fast = True
    pickler.dump(value)
    return hashlib.blake2b(buffer.getbuffer(), digest_size=12).hexdigest()
