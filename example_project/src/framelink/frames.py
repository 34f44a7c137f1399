"""Turn messages into frames and back.

A frame is a header of two big-endian words, the payload's length and its checksum, and then
the payload.
"""

import struct

from .checksum import checksum
from .errors import DamagedFrame, OversizedFrame

HEADER = struct.Struct(">HH")
MAX_PAYLOAD = 0xFFFF


def encode(payload: bytes) -> bytes:
    """Return the frame that carries *payload*."""
    if len(payload) > MAX_PAYLOAD:
        raise OversizedFrame(f"{len(payload)} bytes do not fit in one frame")
    return HEADER.pack(len(payload), checksum(payload)) + payload


class Decoder:
    """Reassembles frames from chunks of any size."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, chunk: bytes) -> list[bytes]:
        """Take in a chunk, and return the payloads that it completes."""
        self._buffer += chunk
        payloads = []
        while (payload := self._next_payload()) is not None:
            payloads.append(payload)
        return payloads

    def _next_payload(self) -> bytes | None:
        if len(self._buffer) < HEADER.size:
            return None
        length, expected = HEADER.unpack_from(self._buffer)
        end = HEADER.size + length
        if len(self._buffer) < end:
            return None
        payload = bytes(self._buffer[HEADER.size : end])
        del self._buffer[:end]
        if checksum(payload) != expected:
            raise DamagedFrame(f"checksum mismatch in a frame of {length} bytes")
        return payload
