"""Tell a generated value from one that a person wrote.

Entropy cannot: a long identifier has as much as a token. So a value's cost in bits is reckoned
twice, as words and as a draw from its alphabet, and the cheaper account is believed.
"""

import re
import string
from functools import lru_cache
from itertools import pairwise
from math import log2

SAMPLE = 96  # characters that are enough to judge any value

# The letters that follow each letter often (3.5% or more) and sometimes (0.6% or more), counted
# over the words in Python's standard library.
_FOLLOWERS = {
    "a": ("bcdilmnprst", "fgkuvwxy"),
    "b": ("aeilorsuy", "bcdjmpt"),
    "c": ("aehiklortu", "cmsy"),
    "d": ("adeilosu", "bcfgnrty"),
    "e": ("acdlnrstx", "efgimpqvwy"),
    "f": ("aefilortu", "cdnpsy"),
    "g": ("aehilnorsu", "cgmptv"),
    "h": ("aeiort", "dlmnsuy"),
    "i": ("cdlmnost", "abefgprvxz"),
    "j": ("aeou", "ciklprsy"),
    "k": ("aeilnsw", "bcdfgoprtuy"),
    "l": ("aeilosty", "cdfpu"),
    "m": ("aeimops", "bdlntu"),
    "n": ("acdegiost", "fklnpuvy"),
    "o": ("cdlmnprstuw", "abfgikov"),
    "p": ("aeiloprt", "dfhsuy"),
    "q": ("su", "acdlnpqrw"),
    "r": ("aeiorst", "cdfgklmnpuvy"),
    "s": ("cehiopstu", "adfklmnwy"),
    "t": ("aehiorst", "cdflmpuwy"),
    "u": ("bceilmnprst", "adfgo"),
    "v": ("aeio", "crs"),
    "w": ("aehinors", "bcdltw"),
    "x": ("aceipt", "bdfhlmorsuvxy"),
    "y": ("eilmnopst", "abcdfgrvwz"),
    "z": ("aeio", "cdflmtyz"),
}
# In written text, the bits for a kind of character after another: lower case, upper case, digit,
# a mark that joins words, any other mark.
_KINDS = (string.ascii_lowercase, string.ascii_uppercase, string.digits, "_-./ ")
_KIND_BITS = (
    (0.3, 4.0, 5.5, 3.2, 4.5),
    (1.0, 1.0, 5.5, 3.5, 4.5),
    (4.0, 4.0, 1.0, 2.0, 3.5),
    (0.7, 2.0, 3.0, 4.5, 4.5),
    (1.2, 2.5, 4.0, 4.0, 2.0),
)
_FIRST_BITS = (4.5, 4.5, 3.3, 1.5, 4.2)  # for a character of each kind, where a word starts

_HEX = re.compile(r"(?:0x)?(?:[0-9a-f]+(?:[-:][0-9a-f]+)*|[0-9A-F]+(?:[-:][0-9A-F]+)*)")
_SNAKE_CASE = re.compile(r"[a-z0-9]*[_.-][a-z0-9_.-]*|[A-Z0-9]*[_.-][A-Z0-9_.-]*")
_LONG_PIECE = re.compile(r"[A-Za-z0-9]{16,}")
_NEVER_SECRET = re.compile(
    r"""
      ^(?:sha\d{1,3}|md5|h1|blake\w{1,3})[-:=]                   # a checksum that says so
    # Public keys, then references to a store, addresses, paths, names, lists, numbers and dates.
    | ^(?:pk_(?:live|test)_|AAAA[BCE]\w{1,2}(?:Nza|VjZ)|age1|MI[IG]\w{1,3}(?:AN|MA0)Bgkq|MIGfMA0G)
    | ^(?:arn|urn|data|vault|github|ENC)[:\[(]
    | ^[\w+.-]{0,40}://
    | ^(?:\.{0,2}|~)/[a-z_.-]{2,}/ | ^(?:\.\.?|~|\$[A-Z_]+|\$[{(]\w+[)}])/\w\w
    | ^[A-Za-z]:[\\/]\\?[A-Za-z]{3}
    | ^[\w@./\\-]+\.(?:json|ya?ml|txt|pem|key|crt|p8|p12|pub|py|js|ts|html|png|svg|gz|zip|com|net)$
    | ^(?:[a-z]+\.){2}[a-z]                                      # a dotted name
    | ^(?:\w+,){3,}\w*$ | ^(?:\w+\|){3,}\w*$                    # a list
    | ^[\w.+-]+@[\w-]+(?:\.[a-z-]{2,})+$
    | ^[\d.,eE+-]*[.,][\d.,eE+-]*[fL]?$ | ^\d{1,15}[uUlL]*$ | ^0[xX][\dA-Fa-f_]{1,30}[uUlL]*$
    | ^\d{4}-\d\d-\d\d | ^v?\d+\.\d+\.\d
    | a-z | A-Z | a-f\d | \[0-9 | \(\?(?::|P<|<[=!])              # a regular expression
    | yyyy | YYYY | ^0x[0-9A-Fa-f]{40}$                           # a date's format, an account
    | ^[\#$]\{[A-Za-z_]{3}.*\}$ | ^[@%]+[A-Z0-9_]+[@%]+$          # a reference
    | ^(?:[a-z]{2,}-){2,}(?=[a-z]*\d)[a-z0-9]{1,10}$              # a resource's name
    | [xX]{6} | \*{4} | \.{3}$ | [^!-~]
    """,
    re.VERBOSE,
)
# The parts of regular expressions, format strings and references. A few come about by chance.
_NOTATION = re.compile(
    r"&#?\w{2,4};|\\(?:x\w\w-\\x\w\w|u\w{4}|[dwsbDWSnrt.\\/()\[\]{}*+?|$^-])[*+?]?"
    r"|\[\^|[.)\]][*+?]|\{\d*,?\d*\}"
    r"|%[-+#0-9.]{0,4}[sdfxYmHMS]|%\([a-z_]+\)s|[$#]?\{+(?:[a-z_.]+|[A-Z_]+)(?::[\w.<>]{1,5})?\}+"
    r"|\$\([a-z]+\)|\$[A-Z_]{3,}|<(?:[a-z_-]{3,}|[A-Z_-]{3,})>"
)
# Words that placeholders and the names of formats are made of, and that pairs of letters misjudge.
_FAMILIAR = re.compile(
    r"p[a@]ssw(?:[o0]r)?d|secret|token|example|change|dummy|admin|your|test|base(?:32|64)"
    r"|utf-?(?:8|16)|sha(?:1|256|384|512)|x509|argon2|secp256|25519|oauth2?|pbkdf2"
    r"|u?int(?:8|16|32|64)|float(?:16|32|64)|12345?6?\W?$",
    re.IGNORECASE,
)
_NEW_WORD = re.compile(r"[a-z](?=[A-Z])|[A-Z]{2}(?=[a-z])|\d(?=[A-Za-z])")
_LEADING_WORDS = re.compile(r"(?:[a-z]{2,12}[-_])+")
_KEYBOARD = "qwertyuiopasdfghjklzxcvbnm"


@lru_cache(maxsize=1024)
def _kind(character: str) -> int:
    return next((kind for kind, members in enumerate(_KINDS) if character in members), 4)


@lru_cache(maxsize=10_000)
def _written_bits(before: str, character: str) -> float:
    previous, kind = _kind(before), _kind(character)
    bits = _KIND_BITS[previous][kind]
    if kind > 1 or previous > 1 or (previous, kind) == (0, 1):
        return bits + _FIRST_BITS[kind]
    often, sometimes = _FOLLOWERS[before.lower()]
    letter = character.lower()
    return bits + (3.2 if letter in often else 6.0 if letter in sometimes else 9.5)


def _alphabet_size(value: str) -> int:
    if is_hex(value):
        return 10 if value.isdigit() else 17
    kinds = set(map(_kind, value))
    return max(2, sum((26, 26, 10, 2, 16)[kind] for kind in kinds))


def evidence(value: str) -> float:
    """Return the bits by which chance explains *value* better than writing does."""
    value = value[:SAMPLE].rstrip("=")
    rest, words = _FAMILIAR.subn("", value)
    written = sum(map(_written_bits, f" {rest}", rest)) + 10 * words
    # People seldom start a new word every few letters.
    written += 2 * max(0, len(_NEW_WORD.findall(rest)) - len(rest) / 7)
    # A word in capitals pays for its case once, not at each letter.
    written -= 0.5 * len(value) * value.isupper()
    return written - len(value) * log2(_alphabet_size(value))


def is_hex(value: str) -> bool:
    """Tell whether *value* could as well be a checksum, a commit id or a UUID."""
    return bool(_HEX.fullmatch(value[:SAMPLE].rstrip("-:")))


def looks_random(value: str, bits: float) -> bool:
    """Tell whether *value* was generated, by at least *bits* of evidence."""
    return _looks_random(value[:SAMPLE], bits)


@lru_cache(maxsize=4096)
def _looks_random(value: str, bits: float) -> bool:
    if len(set(value)) < 6:
        return False
    # Abbreviations joined into a name, such as "rnn_fp16_nhwc", read poorly as words.
    is_joined = bool(_SNAKE_CASE.fullmatch(value)) and not is_hex(value)
    needed = bits + is_joined * (14 if "_" in value or "." in value else 7)
    # Words may stand around the random part, as in "prod-admin-…".
    pieces = _LONG_PIECE.findall(value)
    if not is_joined and (words := _LEADING_WORDS.match(value)):
        pieces.append(value[words.end() :])
    found = evidence(value) >= needed or any(
        evidence(piece) >= bits + 14 for piece in pieces if piece != value
    )
    return found and not _is_harmless(value)


def _is_harmless(value: str) -> bool:
    known = _NEVER_SECRET.search(value)
    # In base64 for URLs, a range such as "a-z" is chance.
    if known and not (known[0][:2] in ("a-", "A-") and "[" not in value):
        return True
    notation = sum(map(len, _NOTATION.findall(value)))
    letters = sum(map(str.isalnum, value))
    return notation * 5 >= len(value) * 2 or letters * 3 < len(value) or _is_alphabet(value)


def _is_alphabet(value: str) -> bool:
    steps = sum(
        0 < ord(second) - ord(first) <= 2 or (first + second).lower() in _KEYBOARD
        for first, second in pairwise(value)
    )
    return steps >= 0.72 * (len(value) - 1)
