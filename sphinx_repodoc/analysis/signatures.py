"""Tell C++ overloads and specialisations apart by the text of their signatures."""

import re
from typing import NamedTuple

_WORD = re.compile(r"\w+|::|\.\.\.|->|\S")
_NOT_CODE = re.compile(r"/\*.*?\*/|\[\[.*?\]\]|\"(?:[^\"\\]|\\.)*\"|'(?:[^'\\]|\\.)*'")
_DEPTH = {"(": 1, "[": 1, "{": 1, "<": 1, ")": -1, "]": -1, "}": -1, ">": -1}
_TAGS = frozenset({"struct", "class", "enum", "union", "typename"})
_QUALIFIERS = frozenset({"const", "volatile"})
_NUMBERS = frozenset({"int", "long", "short", "char", "double", "signed", "unsigned"})
_SPECIFIERS = frozenset(
    {"inline", "static", "virtual", "explicit", "constexpr", "friend", "extern"}
)

Words = tuple[str, ...]


class Shape(NamedTuple):
    """What a signature says, without its layout, default values and parameters' names."""

    types: tuple[Words, ...]  # of its parameters
    qualifiers: Words  # ("const", "&"), after those
    head: Words  # its template parameters and its result

    def without_namespaces(self) -> "Shape":
        return self._replace(types=tuple(map(_unqualified, self.types)))


def shape_of(signature: str, name: str) -> Shape | None:
    """Return None unless the signature has the function *name* with all of its parameters."""
    words, wanted = _WORD.findall(_NOT_CODE.sub(" ", signature)), [*_WORD.findall(name), "("]
    start = next((i for i in range(len(words)) if words[i : i + len(wanted)] == wanted), None)
    if start is None:
        return None
    parameters: list[list[str]] = [[]]
    depth, brackets = 0, 0
    for place in range(start + len(wanted), len(words)):
        word = words[place]
        if word == ")" and not brackets:
            types = tuple(_type_of(one) for one in parameters if one not in ([], ["void"]))
            head = (one for one in words[:start] if one not in _SPECIFIERS | _TAGS)
            return Shape(types, _qualifiers(words[place + 1 :]), tuple(head))
        brackets += (word == "(") - (word == ")")
        depth += _DEPTH.get(word, 0)
        if word == "," and depth <= 0:
            parameters.append([])
            depth = 0
        else:
            parameters[-1].append(word)
    return None


def specialised_for(signature: str, name: str) -> Words:
    """Return the words of `<T, 2>` in the signature of a type's specialisation, or else none."""
    words = _WORD.findall(_NOT_CODE.sub(" ", signature))
    rest = words[words.index(name) + 1 :] if name in words else []
    end = next((i for i, word in enumerate(rest) if word in (":", "final")), len(rest))
    return tuple(rest[:end]) if rest[:1] == ["<"] else ()


def _qualifiers(rest: list[str]) -> Words:
    others = (i for i, word in enumerate(rest) if word not in _QUALIFIERS and word != "&")
    return tuple(rest[: next(others, len(rest))])


def _type_of(parameter: list[str]) -> Words:
    words = parameter[: parameter.index("=")] if "=" in parameter else parameter
    kept: list[str] = []
    for word in words:
        # A name that follows a whole type is the parameter's own.
        is_name = word.isidentifier() and word not in _QUALIFIERS | _NUMBERS
        last = next((one for one in reversed(kept) if one not in _QUALIFIERS), "")
        follows_type = last.isidentifier() or last in ("*", "&", ">", "...")
        if word not in _TAGS and not (is_name and follows_type):
            kept.append(word)
    # `T const` is `const T`.
    plain = next((i for i, word in enumerate(kept) if word in ("*", "&", "<")), len(kept))
    return (*sorted(kept[:plain], key=lambda word: word not in _QUALIFIERS), *kept[plain:])


def _unqualified(words: Words) -> Words:
    following = (*words[1:], "")
    return tuple(
        one for one, after in zip(words, following, strict=False) if "::" not in (one, after)
    )
