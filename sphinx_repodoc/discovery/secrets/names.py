"""Find the names that say that a value is a secret: `DB_PASSWORD`, `apiKey`, `--token`."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Kind(Enum):
    """What a name suggests: the least length of its value, and the bits of evidence needed."""

    PASSWORD = (8, 3)
    SECRET = (12, 4)
    VAGUE = (16, 12)  # "key", "login": often a secret, and more often not


class Name(NamedTuple):
    start: int
    end: int
    kind: Kind


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# `MAILGUN_API = …`. With no such sign after it, it would be a macro of C.
_API_SETTING = re.compile(rb"""_api(?=["']? ?(?:=|: ))""")
# Each starts with a literal, which `re` finds fast.
_STEMS = tuple(
    re.compile(stem)
    for stem in (
        rb"p(?:ass|w|sk|epper|at(?![a-z]))",
        rb"s(?:ecret|ecurestring|alt|ess(?:ion)?[_-]?id|ig(?![a-z]))",
        rb"c(?:red|ookie|onnect)",
        *(rb"token", rb"key", rb"auth", rb"bearer", rb"login", rb"identified", rb"jwt", rb"hmac"),
        _API_SETTING.pattern,
    )
)
_NAME_BYTES = b"abcdefghijklmnopqrstuvwxyz0123456789_-."
_REST = re.compile(rb"[a-z0-9_.-]{0,61}")
_QUALIFIERS = (b"api ", b"access ", b"secret ", b"private ", b"license ", b"public ", b"gpg ")
_CONNECTING = (b"connect(", b"connection(")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

_PASSWORD = re.compile(
    r"(?:pass(?:w(?:or)?d|phrase|code)|pwd|^(?:root|bind|admin|db|user)pw)s?$"
    r"|^[a-z]{2,8}(?<!by)pass$"
)
_SECRET = re.compile(
    r"(?:secret|token|credential|^cred)s?$|^(?:bearer|authorization|jwt|identified)$"
)
_SECRET_KEY = re.compile(
    r"(?:api|access|secret|priv(?:ate)?|auth|sign(?:ing)?|(?:en|de)crypt(?:ion)?|master|app"
    r"|application|licen[sc]e|account|subscription|client|admin|service|shared|hmac|aes|jwt"
    r"|consumer|server|deploy|write|role|session|webhook)keys?$"
)
_VAGUE = word_set(
    "key keys salt pepper sig pat cookie sessionid sessid phpsessid jsessionid hmac login oauth"
    " authenticate"
)
# Before "key" or "token".
_HARMLESS_BEFORE = word_set(
    "public pub publishable site cache primary foreign sort partition idempotency restore recv"
    " gpg pgp host row object routing dispatch hash translation page next continuation cancellation"
    " ssh authorized verify verifying lock change forward backward"
)
# After a secret's word, these name something else: `token_url`, `password_hash`, `secret.py`.
HARMLESS = word_set(
    "id ids name names url uri endpoint path file filename dir arn hash sha md digest checksum"
    " fingerprint thumbprint integrity commit rev revision ref version etag uuid guid regex regexp"
    " re pattern chars charset characters alphabet format template type length len size prefix"
    " address addr contract mint program image algorithm method field header label sid tenant"
    " py js ts go rs rb java cpp h c txt md json yml yaml html css png svg"
)
# These may follow a secret's word and change nothing: `STRIPE_KEY_PROD`.
_NEUTRAL = word_set("prod production dev staging test live old new value hex b base data str")


def find_names(text: str) -> Iterator[Name]:
    """Yield the names in order."""
    lowered = text.encode("ascii", "replace").lower()  # a byte for each character
    end = 0
    for hit in sorted(match.start() for stem in _STEMS for match in stem.finditer(lowered)):
        if hit < end or lowered.startswith(b"</", hit - 2):
            continue
        before = lowered[max(0, hit - 60) : hit]
        start = hit - len(before) + len(before.rstrip(_NAME_BYTES))
        rest = _REST.match(lowered, hit)
        end = rest.end() if rest else hit
        if before.endswith(_QUALIFIERS) and lowered.startswith(b"key", hit):  # "API key"
            start -= len(before) - len(before[:-1].rstrip(_NAME_BYTES))
        if kind := kind_of(text[start:end]):
            yield Name(start, end, kind)
        elif _API_SETTING.match(lowered, end - 4) or lowered.endswith(_CONNECTING, 0, end + 1):
            yield Name(start, end, Kind.VAGUE)


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


@lru_cache(maxsize=20_000)
def kind_of(name: str) -> Kind | None:
    """Judge by the last word that means anything: `token_url` is no secret, `url_token` is."""
    words = words_of(name)
    if len(name) > 12 and len(words) * 5 > len(name) * 2:  # the name is itself random
        return None
    for place in reversed(range(len(words))):
        word, before = words[place], words[place - 1] if place else ""
        is_last = _NEUTRAL.issuperset(words[place + 1 :])
        if before + word in ("secretid", "sessionid", "securestring"):
            return Kind.SECRET
        if word in HARMLESS and not (word == "header" and before.startswith("auth")):
            return None
        if word in ("key", "keys", "token") and (
            before in _HARMLESS_BEFORE or words[place - 2 : place] == ["public", "key"]
        ):
            return None
        if word == "pass" and len(words) == 1 and name.islower():  # a keyword too
            return Kind.SECRET
        if _PASSWORD.search(word) or (word in ("pass", "pw") and is_last):
            return Kind.PASSWORD
        if _SECRET.search(word) or (word.endswith(("auth", "psk")) and is_last):
            return Kind.SECRET
        if "key" in word and _SECRET_KEY.search(before + word):
            return Kind.SECRET
        if name == "pat":  # short for "pattern"
            return None
        if is_last and (word in _VAGUE or (word.endswith("key") and "pub" not in word)):
            return Kind.VAGUE
    return None
