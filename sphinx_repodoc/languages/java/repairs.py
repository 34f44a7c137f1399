"""Respell the patterns of Java 21 that the grammar rejects, keeping every byte in its place."""

import re

_PATTERN = re.compile(rb"\b(?:case|instanceof)\s[^;{}]{0,400}?(?:->|[:;{]|&&|\|\|)")
_FINAL = re.compile(rb"(?:(?<=case\s)|(?<=[(,])|(?<=,\s))final\b")
_RECORD = re.compile(
    rb"(?:(?<=case\s)|(?<=instanceof\s)|(?<=[(,])|(?<=,\s))(?:\w+\.)+[A-Z]\w*(?=\()"
)


def repaired(data: bytes) -> bytes:
    """Let `case final A a` and `case Outer.Inner(int x)` parse. The latter becomes one name."""
    return _PATTERN.sub(lambda found: _RECORD.sub(_as_one_name, _without_final(found[0])), data)


def _without_final(pattern: bytes) -> bytes:
    return _FINAL.sub(b"     ", pattern)


def _as_one_name(name: re.Match[bytes]) -> bytes:
    return name[0].replace(b".", b"$")
