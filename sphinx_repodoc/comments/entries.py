"""The names of sections and tags, and the many ways to start a parameter's entry."""

import re
from enum import Enum, auto
from typing import NamedTuple

from sphinx_repodoc.comments.inline import NAME


class Holds(Enum):
    """What a section or a tag is made of."""

    PROSE = auto()
    PARAMETERS = auto()
    RESULTS = auto()
    REFERENCES = auto()
    EXAMPLE = auto()


class Head(NamedTuple):
    name: str
    type: str
    rest: str  # where its description starts


def _table(groups: dict[Holds, str]) -> dict[str, Holds]:
    return {name: holds for holds, names in groups.items() for name in names.split(", ")}


SECTIONS = _table(
    {
        Holds.PARAMETERS: "args, arguments, parameters, params, keyword args, keyword arguments, "
        "kwargs, other parameters, attributes, inputs, outputs, fields, methods, receives",
        Holds.RESULTS: "returns, return, yields, yield",
        Holds.REFERENCES: "raises, throws, warns, see also, seealso",
        Holds.EXAMPLE: "example, examples, usage, example usage",
        Holds.PROSE: "note, notes, warning, warnings, references, deprecated, important, "
        "precondition, postcondition, complexity",
    }
)

# A tag or a field that is not here is its own title.
_TITLES = {
    ("Parameters", Holds.PARAMETERS): "param parameter arg argument key keyword kwarg",
    ("Type parameters", Holds.PARAMETERS): "tparam template typeparam",
    ("Attributes", Holds.PARAMETERS): "ivar cvar property prop",
    ("Return values", Holds.PARAMETERS): "retval",
    ("Returns", Holds.RESULTS): "return returns result",
    ("Yields", Holds.RESULTS): "yield yields",
    ("Return type", Holds.PROSE): "rtype",
    ("Raises", Holds.REFERENCES): "raise raises except",
    ("Throws", Holds.REFERENCES): "throw throws exception",
    ("See also", Holds.REFERENCES): "see sa seealso",
    ("Example", Holds.EXAMPLE): "example examples",
    ("Precondition", Holds.PROSE): "pre",
    ("Postcondition", Holds.PROSE): "post",
    ("Note", Holds.PROSE): "note",
    ("Warning", Holds.PROSE): "warning",
    ("Deprecated", Holds.PROSE): "deprecated",
    ("", Holds.PROSE): "brief short details summary desc description remark remarks classdesc par",
}
TAGS = {tag: meaning for meaning, tags in _TITLES.items() for tag in tags.split()}

_ONE = r"[`*\\]{0,6}+[\w.$\[\]-]++[`*]{0,4}+"
_NAMES = rf"{_ONE}(?:, ?{_ONE})*+"
_PARENTHESES = r"\(((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+)\)"
_GOOGLE = re.compile(
    rf"(?:[-*] )?({_NAMES}) *+(?:{_PARENTHESES} *+)?(?::(?![:\w]*`)(?!:)|--? |$)(.*)"
)
_NUMPY = re.compile(rf"({_NAMES})(?: *+:(?: (.*))?)?")
_ROLE = r"(?::[\w:]++)?`[^`]++`"
_SEEN = re.compile(rf"((?:{_ROLE}|{NAME})(?:, ?(?:{_ROLE}|{NAME}))*+),?(?: *+:(?: (.*))?)?")
_BRACED = re.compile(r"\{(?!@)((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\} *+")
_BRACKETED = re.compile(r"\[([^\[\]]++)\] *+")
_FIRST_WORD = re.compile(
    r"(\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|(?:[^\s(]|\([^()]*+\))*+) *+(?:[-–:] +)?"
)


def section_head(row: str, holds: Holds, is_underlined: bool) -> Head | None:
    """Read the first row of an entry in a NumPy section, which is underlined, or a Google one."""
    if holds is Holds.REFERENCES and (found := _SEEN.fullmatch(row)):
        return Head(found[1], "", found[2] or "")
    if is_underlined and holds in (Holds.PARAMETERS, Holds.RESULTS):
        if found := _NUMPY.fullmatch(row):
            return (
                None
                if row[-1] == "." and not found[2]
                else Head(_bare(found[1]), found[2] or "", "")
            )
        if holds is Holds.RESULTS and ":" not in row:
            # Only a type: "ndarray, shape (n, 3)".
            return Head("", row, "") if len(row) < 50 and row[-1] != "." else None
    elif holds is not Holds.PARAMETERS:
        return None
    found = _GOOGLE.fullmatch(row)
    if not found or (row[-1] == "." and row == found[1]):
        return None
    return Head(_bare(found[1]), found[2] or "", found[3].lstrip())


def field_head(argument: str, rest: str) -> Head:
    """Read the `int size` of `:param int size:`."""
    kind, _, name = argument.rpartition(" ")
    return Head(_bare(name), kind, rest)


def tag_head(text: str, holds: Holds, language: str) -> Head:
    """Read what follows a tag: `{number} [size=1] - Its length.`"""
    kind = ""
    if found := _BRACED.match(text) or (language == "ruby" and _BRACKETED.match(text)):
        kind, text = found[1], text[found.end() :]
    elif language == "php" and holds is Holds.PARAMETERS and (dollar := text.find("$")) > 0:
        start = text.rfind(" ", 0, dollar) + 1
        kind, text = text[:start].strip(), text[start:]
    if holds is Holds.REFERENCES and kind:
        return Head(kind, "", text.removeprefix("- "))
    if holds not in (Holds.PARAMETERS, Holds.REFERENCES):
        return Head("", kind, text.removeprefix("- ").removeprefix(": "))
    found = _FIRST_WORD.match(text)
    assert found
    name, rest = found[1].rstrip(":"), text[found.end() :]
    if holds is Holds.REFERENCES and not _is_reference(name, rest):
        return Head("", "", text)
    if language == "ruby" and (found := _BRACKETED.match(rest)):
        kind, rest = found[1], rest[found.end() :]
    return Head(name.strip("`"), kind, rest)


def _is_reference(word: str, rest: str) -> bool:
    """Tell `@see Pool#get` from `@see the manual`."""
    is_name = re.fullmatch(rf"(?:#|::)?{NAME}(?:\(.*\))?", word)
    is_code = re.search(r"[_.:#(]|.[A-Z]|^Error$|^Exception$", word)
    is_thrown = word[:1].isupper() and re.match(r"(?i:if|when|unless) ", rest)
    return bool(is_name and (not rest or is_code or is_thrown))


def _bare(names: str) -> str:
    """`**size**` is bold, and `**options` is a name."""
    return re.sub(r"[`\\]", "", re.sub(r"(?<!\*)(\*\*?)(\w++)\1", r"\2", names))
