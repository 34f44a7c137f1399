"""What is compared of two versions of a file: the names that each defines, and how."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import CALLABLE_KINDS, DATA_KINDS, DOCUMENT_KINDS, NONE, Flag, Symbol

_NOT_PUBLIC = Flag.INTERNAL | Flag.LOCAL | Flag.TYPE_VARIABLE


class Definition(NamedTuple):
    """All symbols of one qualified name, such as a function's overloads."""

    kind: str
    line: int
    owner: str  # the qualified name of the class or function that it is in
    is_public: bool
    signatures: tuple[str, ...]
    text: int  # a checksum of its lines, less blank ones and those of a class's members


def definitions(symbols: Sequence[Symbol], lines: Lines) -> dict[str, Definition]:
    rows = list(map(bytes.rstrip, lines.text.encode().split(b"\n")))
    members: list[list[Symbol]] = [[] for _ in symbols]
    for symbol in symbols:
        if symbol.parent != NONE and symbols[symbol.parent].kind not in CALLABLE_KINDS:
            members[symbol.parent].append(symbol)
    found: dict[str, Definition] = {}
    public: list[bool] = []
    for symbol, inner in zip(symbols, members, strict=True):
        public.append(_is_public(symbol) and (symbol.parent == NONE or public[symbol.parent]))
        if symbol.kind == "namespace" or symbol.kind in DOCUMENT_KINDS:
            continue
        signature, text = symbol.signature or symbol.name, _own_text(symbol, inner, rows)
        if first := found.get(symbol.qualname):
            found[symbol.qualname] = first._replace(
                # One branch may assign what another defines.
                kind=symbol.kind if first.kind in DATA_KINDS else first.kind,
                is_public=first.is_public or public[-1],
                signatures=(*first.signatures, signature),
                text=zlib.crc32(text.to_bytes(4), first.text),
            )
        else:
            found[symbol.qualname] = Definition(
                symbol.kind, symbol.line, symbol.qualifier, public[-1], (signature,), text
            )
    return found


def _is_public(symbol: Symbol) -> bool:
    # A method such as `test_client` only has the name of a test. A real one is in a test's file.
    is_test = symbol.flags & Flag.TEST and symbol.kind != "method"
    return not (symbol.flags & _NOT_PUBLIC or is_test)


def _own_text(symbol: Symbol, members: Sequence[Symbol], rows: Sequence[bytes]) -> int:
    own, line = [symbol.doc.encode()], symbol.first_line
    for member in sorted(members, key=lambda member: member.first_line):
        own += rows[line - 1 : min(member.first_line - 1, symbol.end_line)]
        line = max(line, member.end_line + 1)
    own += rows[line - 1 : symbol.end_line]
    return zlib.crc32(b"\n".join(filter(None, own)))
