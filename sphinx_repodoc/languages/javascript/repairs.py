"""Respell valid code that the grammars reject, keeping every byte in its place."""

import re

_EXPORT_LIST = re.compile(rb"^export \{[^{}]*+\}", re.MULTILINE)
_RESERVED = re.compile(
    rb"\b(?:break|case|catch|class|const|continue|debugger|delete|do|else|extends|false|finally|for"
    rb"|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof"
    rb"|var|void|while|with)(?=\s*[,}]| as )"
)
_DISPENSABLE = re.compile(
    rb"[<,/\n][ \t]{0,80}(in out|in|out) (?=[\w$]+(?: extends\b| ?[,>=\n]))|export (type) (?=\*)"
)


def plain(data: bytes) -> bytes:
    """Let ``export { _null as null }`` parse."""
    return _EXPORT_LIST.sub(lambda names: _RESERVED.sub(_as_name, names[0]), data)


def typed(data: bytes) -> bytes:
    """Let ``<in out T>`` and ``export type *`` parse."""
    return _DISPENSABLE.sub(_without_word, data)


def _as_name(word: re.Match[bytes]) -> bytes:
    return b"_" * len(word[0])


def _without_word(found: re.Match[bytes]) -> bytes:
    word = found[1] or found[2]
    return found[0].replace(word, b" " * len(word))
