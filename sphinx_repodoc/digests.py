"""Digests of plain values, by which a build knows what has changed."""

import hashlib
import io
import pickle


def digest(value: object) -> str:
    """Return the same text in every process for equal values. They must hold no set or cycle."""
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, 5)
    # Without the memo, the bytes do not depend on which equal objects are the same object.
    pickler.fast = True
    pickler.dump(value)
    return hashlib.blake2b(buffer.getbuffer(), digest_size=12).hexdigest()
