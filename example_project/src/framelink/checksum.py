"""CRC-16, in C where the extension is built and in Python where it is not."""

import functools

try:
    from . import _speedups
except ImportError:
    _speedups = None

POLYNOMIAL = 0x1021


@functools.cache
def _remainder(byte: int) -> int:
    value = byte << 8
    for _ in range(8):
        value = (value << 1) ^ POLYNOMIAL if value & 0x8000 else value << 1
    return value & 0xFFFF


def checksum(payload: bytes) -> int:
    """Return the CRC-16/CCITT-FALSE of *payload*."""
    if _speedups:
        return _speedups.crc16(payload)
    crc = 0xFFFF
    for byte in payload:
        crc = (crc << 8) & 0xFFFF ^ _remainder(crc >> 8 ^ byte)
    return crc
