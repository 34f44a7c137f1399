"""Respell valid code that the grammars reject, keeping every byte in its place."""

import re

_EXPORT_LIST = re.compile(rb"^export \{[^{}]*+\}", re.MULTILINE)
_RESERVED = re.compile(
    rb"\b(?:break|case|catch|class|const|continue|debugger|delete|do|else|extends|false|finally|for"
    rb"|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof"
    rb"|var|void|while|with)(?=\s*[,}]| as )"
)
_LISTED = re.compile(rb"^(?:export|import) \{[^{}]*+\}", re.MULTILINE)
_NAMED_TYPE = re.compile(rb"([{,]\s*+)type(?=\s*+[,}]| as [\w$]++\s*+[,}])")
# The grammar ends no member of an interface at a line that starts with `<`.
_GENERIC_SIGNATURE = re.compile(
    rb"^(?![ \t]*+(?://|/?\*))[^\n]*[\w>\])}'\"](?<!=>)\r?\n(?:[ \t]*+(?://|/?\*|\r?(?=\n))[^\n]*+\n)*+"
    rb"[ \t]*[ \t](?=<\s*+(?:const )?[A-Z]\w*+(?: extends\b| =|,|>\())",
    re.MULTILINE,
)
_DISPENSABLE = re.compile(
    rb"[<,/\n][ \t]{0,80}(in out|in|out) (?=[\w$]+(?: extends\b| ?[,>=\n]))|export (type) (?=\*)"
)


def plain(data: bytes) -> bytes:
    """Let ``export { _null as null }`` parse."""
    return _EXPORT_LIST.sub(lambda names: _RESERVED.sub(_as_name, names[0]), data)


def typed(data: bytes) -> bytes:
    """Let ``<in out T>``, ``export type *``, ``export { type }`` and generic overloads parse."""
    ended, position = bytearray(data), 0
    while before := _GENERIC_SIGNATURE.search(data, position):
        ended[before.end() - 1] = ord(";")
        # The line that it starts may end without a semicolon too.
        position = data.rfind(b"\n", 0, before.end()) + 1
    data = bytes(ended)
    data = _LISTED.sub(lambda names: _NAMED_TYPE.sub(rb"\1____", names[0]), data)
    return _DISPENSABLE.sub(_without_word, data)


def _as_name(word: re.Match[bytes]) -> bytes:
    return b"_" * len(word[0])


def _without_word(found: re.Match[bytes]) -> bytes:
    word = found[1] or found[2]
    return found[0].replace(word, b" " * len(word))
