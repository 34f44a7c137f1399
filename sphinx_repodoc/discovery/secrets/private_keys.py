"""Find the rows of a private key inside code, settings or prose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sphinx_repodoc.discovery.secrets.randomness import evidence
from sphinx_repodoc.discovery.secrets.values import Span

_LABEL = r"(?:[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?|PGP SECRET KEY BLOCK|OpenVPN Static key V1)"
KEY_HEADER = re.compile(rf"----[- ]?BEGIN {_LABEL} ?-{{4,5}}")
_FOOTER = re.compile(r"----[- ]?END ")
# Escapes and armour headers are matched so that they are passed over.
_PIECE = re.compile(
    r"\\{1,8}[nrt]|&#\w{1,4};|(?:Comment|Version|Hash|Charset|Proc-Type|DEK-Info): [^\n\\]{0,200}"
    r"|(?P<row>(?:[A-Za-z0-9+/=]|\\/|\\u00(?:2[bBfF]|3[dD]))++)"
)
_IS_CODE = re.compile(r"\w+[(.]|[bru][\"']|\w+ \+=")
_MAX_GAP = 120  # for quotes, indentation and calls between two rows
# A whole key, encoded once more, as in a kubeconfig. This is "-----BEGIN ", then "PRIVATE KEY" at
# each of the three offsets that base64 has.
_ENCODED = re.compile(r"LS0tLS1CRUdJTi[A-Za-z0-9+/]{60,}={0,2}")
_ENCODED_LABEL = re.compile(r"UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW")


def key_spans(text: str) -> Iterator[Span]:
    starts = [header.end() for header in KEY_HEADER.finditer(text)]
    for start, limit in pairwise([*starts, len(text)]):
        footer = _FOOTER.search(text, start, limit)
        yield from _rows(text, start, footer.start() if footer else limit, bool(footer))
    yield from (m.span() for m in _ENCODED.finditer(text) if _ENCODED_LABEL.search(m[0][:70]))


def _rows(text: str, start: int, end: int, has_footer: bool) -> list[Span]:
    rows: list[Span] = []
    short: list[Span] = []  # since the last full row
    position = start
    for piece in _PIECE.finditer(text, start, end):
        # Code that only names the header has no key right after it.
        if piece.start() - position > _MAX_GAP:
            return rows
        row = piece["row"]
        if not row:
            position = piece.end() if len(piece[0]) > 8 else position
        elif len(row) >= 16 and (evidence(row) > 0 or (len(row) >= 60 and not row.isalpha())):
            rows.append(piece.span())
            position, short = piece.end(), []
        elif rows and row.strip("+/") and not _IS_CODE.match(text, piece.start()):
            short.append(piece.span())
    # The last row is short, and so is the checksum of a PGP key.
    return rows + short if has_footer else rows
