"""Tell which operating systems a file or a preprocessor condition is for.

A set of them is an integer's bits. Whatever is not recognised may be for any.
"""

import re
from functools import lru_cache
from typing import Final, NamedTuple

WINDOWS, LINUX, APPLE, FREEBSD, OPENBSD, NETBSD, SOLARIS, AIX, OTHER = (1 << n for n in range(9))
ALL: Final = (OTHER << 1) - 1
_BSD = FREEBSD | OPENBSD | NETBSD
_UNIX = ALL & ~WINDOWS


class _Truth(NamedTuple):
    may_hold: int = ALL
    may_fail: int = ALL


def _exactly(platforms: int, names: str) -> dict[str, _Truth]:
    return dict.fromkeys(names.split(), _Truth(platforms, ALL & ~platforms))


def _only(platforms: int, names: str) -> dict[str, _Truth]:
    return dict.fromkeys(names.split(), _Truth(platforms))


_WORDS = {
    **_exactly(WINDOWS, "windows win32 win"),
    **_only(WINDOWS, "win64 msvc mingw mingw32 mingw64"),
    **_exactly(LINUX, "linux"),
    **_only(LINUX, "android"),
    **_exactly(APPLE, "apple darwin"),
    **_only(APPLE, "osx macos macosx"),
    **_exactly(FREEBSD, "freebsd"),
    **_exactly(OPENBSD, "openbsd"),
    **_exactly(NETBSD, "netbsd"),
    **_only(_BSD | APPLE | OTHER, "bsd"),
    **_exactly(SOLARIS, "sunos solaris sun"),
    **_exactly(AIX, "aix"),
    **_only(WINDOWS | OTHER, "cygwin"),
    **_only(OTHER, "haiku emscripten wasi fuchsia qnx vxworks hpux dragonfly djgpp pase"),
    **_only(_UNIX, "posix unix"),
}
_NOT_IN_PATHS = frozenset({"apple", "sun"})
_PATH_WORD = re.compile(r"[a-z]+\d*")
_ENDS_A_WORD = re.compile(r"(?:windows|linux|sunos|posix)$|(?<=^..)(?:osx|bsd|aix)$")
# In HAVE_X_WINDOWS or NO_POSIX the last word is not the system that the code is built for.
_NO_SYSTEM = re.compile(r"(?:^|_)(?:have|has|use|with|enable|disable|not?|non|max|num|multi\w*|x)_")
_ATOM = re.compile(r"(?:defined\b\s*)?(?:(\w+)|\(\s*(\w+)\s*\))")
_MARK = re.compile(r"[()]|&&|\|\|")


@lru_cache(maxsize=4096)
def of_path(path: str) -> int:
    """Go by the last part that names any system, as in `arch/windows/net.c` or `net_linux.c`."""
    for part in reversed(path.lower().split("/")):
        found = 0
        for word in _PATH_WORD.findall(part):
            if word not in _WORDS and (ending := _ENDS_A_WORD.search(word)):
                word = ending[0]
            if word in _WORDS and word not in _NOT_IN_PATHS:
                found |= _WORDS[word].may_hold
        if found:
            return found
    return ALL


@lru_cache(maxsize=4096)
def of_condition(condition: str, undefined: frozenset[str] = frozenset()) -> int:
    """Return the systems on which an `#if` may hold, if the macros *undefined* are so."""
    return ALL if condition.endswith("…") else _truth(condition, undefined).may_hold


def _truth(text: str, undefined: frozenset[str]) -> _Truth:
    text = text.strip()
    if len(parts := split_condition(text, "||")) > 1:
        return _negated(_all_of([_negated(_truth(part, undefined)) for part in parts]))
    if len(parts := split_condition(text, "&&")) > 1:
        return _all_of([_truth(part, undefined) for part in parts])
    if match := _ATOM.fullmatch(text):
        name = match[1] or match[2]
        return _of_macro(name.lower().strip("_")) or _Truth(0 if name in undefined else ALL)
    if text.startswith("!"):
        return _negated(_truth(text[1:], undefined))
    is_group = text.startswith("(") and text.endswith(")")
    return _truth(text[1:-1], undefined) if is_group else _Truth()


def _of_macro(name: str) -> _Truth | None:
    if name == "msc_ver":
        return _Truth(WINDOWS)
    return None if _NO_SYSTEM.search(name) else _WORDS.get(name.rpartition("_")[2])


def _negated(truth: _Truth) -> _Truth:
    return _Truth(truth.may_fail, truth.may_hold)


def _all_of(truths: list[_Truth]) -> _Truth:
    may_hold, may_fail = ALL, 0
    for truth in truths:
        may_hold, may_fail = may_hold & truth.may_hold, may_fail | truth.may_fail
    return _Truth(may_hold, may_fail)


def split_condition(text: str, operator: str) -> list[str]:
    """Split at `&&` or at `||`, outside parentheses."""
    parts, start, depth = [], 0, 0
    for match in _MARK.finditer(text):
        depth += (match[0] == "(") - (match[0] == ")")
        if match[0] == operator and not depth:
            parts.append(text[start : match.start()])
            start = match.end()
    return [*parts, text[start:]]
