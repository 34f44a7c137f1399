"""Turn a file's bytes into text with ``\\n`` line ends."""

import codecs
import re
import unicodedata
from typing import NamedTuple

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CODING_LINE = re.compile(
    rb"(?:[^\n]*\n)??[ \t]*(?:#|/[/*]|--|;|%|<\?xml|\.\.)[^\n]*?coding[:=][ \t]*[\"']?([-\w.]+)"
)
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\v\f\r\b\x1a\x1b"))
_BINARY_MARKS = (b"%PDF-", b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"PK\x03\x04")


class Decoded(NamedTuple):
    text: str
    encoding: str  # "cp1252"
    guessed: bool


def is_binary(content: bytes) -> bool:
    if _wide_encoding(content):
        return False
    if content.startswith(_BINARY_MARKS) or (b"\0" in content and not _has_stray_nul(content)):
        return True
    head = content[:8192]
    return len(head) - len(head.translate(None, _CONTROL_BYTES)) > max(4, len(head) // 20)


def _has_stray_nul(content: bytes) -> bool:
    """Source sometimes holds one or two, in a string. All the rest is then sound UTF-8."""
    is_rare = content.count(b"\0") <= min(8, len(content) // 40)
    return is_rare and "\ufffd" not in content.decode("utf-8", "replace")[:-1]


def decode(content: bytes) -> Decoded:
    """Decode by byte order mark, coding line or UTF-8, and guess only when those fail."""
    text, encoding, guessed = _decode(content)
    text = text.replace("\r\n", "\n")
    if "\n" not in text.rstrip("\n"):
        text = text.replace("\r", "\n")
    return Decoded(text.replace("\0", "\ufffd"), encoding, guessed)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS[:4]:
        if content.startswith(mark):
            return None if "\0" in content[:4096].decode(encoding, "ignore") else encoding
    return None


def _decode(content: bytes) -> Decoded:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return Decoded(content.decode(encoding, "replace"), encoding, False)
    for encoding in (*_declared_encoding(content), "utf-8"):
        try:
            text = content.decode(encoding)
            text.encode()  # some codecs yield lone surrogates, which no page can hold
        except (LookupError, ValueError):
            continue
        return Decoded(text, "utf-8" if content.isascii() else encoding, False)
    encoding = _guess(content)
    return Decoded(content.decode(encoding, "replace"), encoding, True)


def _declared_encoding(content: bytes) -> list[str]:
    match = _CODING_LINE.match(content[:400])
    if not match or content.isascii():
        return []
    try:
        name = codecs.lookup(match[1].decode()).name
        # The line was read as ASCII, so an encoding that reads it otherwise is not the file's.
        return [name] if match[0].decode(name) == match[0].decode("latin-1") else []
    except (LookupError, ValueError):
        return []


def _guess(content: bytes) -> str:
    lenient = content.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    if sum(not character.isascii() for character in lenient) > 3 * damaged:
        return "utf-8"
    if _reads_as_western(content):
        return "cp1252"
    # Slow to import, and seldom needed.
    from charset_normalizer import from_bytes

    # ASCII lines tell the candidates apart no better, and drown those that do.
    sample = b"\n".join(row for row in content.split(b"\n") if not row.isascii())
    if _reads_as_japanese(sample):
        return "cp932"
    best = from_bytes(sample).best()
    if best is None or best.encoding.startswith(("utf_16", "utf_32")):
        return "cp1252"
    return codecs.lookup(best.encoding).name


def _reads_as_western(content: bytes) -> bool:
    """Western text has its accents singly among ASCII letters; other scripts come in runs."""
    try:
        text = content.decode("cp1252")
    except UnicodeDecodeError:
        return False
    runs = re.findall(r"[^\x00-\x7f]+", text)
    in_long_runs = sum(len(run) for run in runs if len(run) > 2)
    # Shift-JIS katakana are byte 0x83 followed by ASCII.
    return in_long_runs * 4 < sum(map(len, runs)) and text.count("ƒ") < 2


def _reads_as_japanese(content: bytes) -> bool:
    """Full-width kana do not come about by chance, even in a sample too short for statistics."""
    try:
        wide = [character for character in content.decode("cp932") if not character.isascii()]
    except UnicodeDecodeError:
        return False
    kana = sum(unicodedata.name(c, "").startswith(("HIRAGANA", "KATAKANA")) for c in wide)
    return kana * 5 >= len(wide)
