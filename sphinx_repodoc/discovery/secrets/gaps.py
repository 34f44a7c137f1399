"""Judge, from the text between a secret's name and a value, whether the name is the value's."""

import re
from enum import Enum
from itertools import pairwise

from sphinx_repodoc.discovery.secrets.names import HARMLESS, Kind, Name, word_set, words_of


class Tie(Enum):
    DIRECT = 1  # token: str = "…"
    ARGUMENT = 2  # token = decode("…")
    NEAR = 3  # the token for staging, …


# Words that neither name a value nor part it from its name.
_FILLERS = word_set(
    "value values val default content data text string str char byte bytes const static final as"
    " is to by with or r b u f l n e d new get set init cdata quot basic bearer bot digest"
    " td th code eof eot end optional none null nil true body"
)
_DIGESTS = word_set("sha md commit checksum digest hash fingerprint integrity rev revision")
# The value has a label of its own, which says nothing: name="token" value="…".
_VALUE_LABEL = re.compile(
    r"(?:(?:value|\bdefault|\bcontent)\\?[\"']?\s*[:=][\s|>-]*"
    r"|<(?:string|value|td)>\s*)\\?[\"']?\Z",
    re.IGNORECASE,
)
# Between a name and its `value`, these start another entry.
_NEXT_ENTRY = re.compile(
    r"\b(?:name|key|value|default)[\"']?\s*[:=]|/>|\}|\n\s*(?:- |\n)|</(?:string|value|tr)>|<key>"
    r"|\)\s*\n|\A[\"']? *[:=] *\S.*\n|\n[\w-]+:",
    re.IGNORECASE,
)
# These end a line whose statement goes on.
_OPEN_LINE = re.compile(
    r"(?:[=:(\[{\\>|+]|[|>][-+]|\"\"\"|'''|[=(] ?[\"'`]|```\w*|<<[-~<]?[\"']?\w+[\"']?|\bor"
    r"|\A[\"'],|\?\?|\A\s*)\s*\Z"
)
_LABEL = re.compile(r"[A-Za-z_][\w.-]*+\\?[\"'\]?]*\s*(?::=|=>|[=:])[\s\\\"'`]*\Z")
_FLAG = re.compile(r"\s--?(?!body|value)[A-Za-z]")
_COMMENT = re.compile(r" (?:#|//) .*(?=\n)")
_ATTRIBUTES = re.compile(r"(?: [\w:]+=\"[^\"]*\")+>")
_EARLIER_ARGUMENT = re.compile(r"(?<=[( ])([\"'])[^\s\"']*\1(?=,)")
_TYPE = re.compile(r"(?:\[\w*\])?\??(?:\s*:|\s)(?:[\w\s.&'*?|]|\[[^=\n]*\]|<[^=\n]*>|\(\d*\))*+=")
_ASSIGNS = re.compile(r"[\"'\])]*\s*[=:(]")
_SAYS = re.compile(r"(?:\bis|\bto|:)[\s\"'`*]+\Z")
_SETTING = re.compile(
    r"[\"']?(?:[ \t]*(?:=|:=?|:-|>|\|)[ \t]*|[ \t]+)(?:(?:[|>]-?|\"{3}|'{3})?\n\s*|<!\[CDATA\[)?"
    r"|[\"']?\s+value: +|</\w+>\s*<(?:string|value)>"
)
_OPEN_BEFORE_COMMENT = re.compile(r"[\"']? ?[:=][ (]{1,4}(?:#|//) ")
# A quick test at a line's last character, which `_continues` makes exact.
_MAY_GO_ON = re.compile(
    r"[=:(\[{\\>|+,\"'`?A-Z \t-]|(?<=o)r|.\n[ \t]{0,80}(?:[=|?]|or |(?i:value|default))"
)


def statement_end(text: str, start: int, limit: int) -> int:
    """Return the end of the line if no value after it can be tied to *start*, or else *limit*."""
    end = text.find("\n", start, limit)
    is_open = end < 0 or _MAY_GO_ON.match(text, end - 1) or _OPEN_BEFORE_COMMENT.match(text, start)
    return limit if is_open else end


def is_setting(text: str, name: Name, gap: str) -> bool:
    """Tell `password: a{b;c` from the same characters in minified code, or in prose."""
    spelling = text[name.start : name.end]
    if (name.kind is Kind.VAGUE and not spelling.isupper()) or not _SETTING.fullmatch(gap):
        return False
    if gap.isspace():
        return spelling.startswith("-") or spelling.isupper()
    return not text.endswith((",", "{", "(", "$"), 0, name.start) and gap != '"='


def tie_across(gap: str) -> Tie | None:
    """Return how *gap* ties a value to the name before it, or None if it parts them."""
    if _ATTRIBUTES.fullmatch(gap):
        return Tie.DIRECT
    gap = _EARLIER_ARGUMENT.sub("argument", _COMMENT.sub("", gap))
    if own_label := _VALUE_LABEL.search(gap):
        between = gap[: own_label.start()]
        return None if _NEXT_ENTRY.search(between) or between.count("\n") > 4 else Tie.DIRECT
    if "/>" in gap or ")," in gap or ("\n" in gap and not _continues(gap)):
        return None
    words = [word for word in words_of(gap) if word not in _FILLERS]
    if not words:
        return Tie.DIRECT
    if "://" in gap or not _DIGESTS.isdisjoint(words):
        return None
    if typed := _TYPE.match(gap):
        if _FILLERS.issuperset(words_of(gap[typed.end() :])) and words[-1] not in HARMLESS:
            return Tie.DIRECT
        gap = gap[typed.end() - 1 :]
    if ";" in gap or _FLAG.search(gap) or (words[-1] in HARMLESS and "," not in gap):
        return None
    if (label := _LABEL.search(gap)) and re.search(r"[,&=:(\n{>\"']", gap[: label.start()]):
        return None  # the value has another name
    if _ASSIGNS.match(gap) and gap[-1] in "\"'`":
        return Tie.ARGUMENT if len(words) <= 12 else None
    if len(words) > 5:
        return None
    return Tie.ARGUMENT if _SAYS.search(gap) else Tie.NEAR


def _continues(gap: str) -> bool:
    """Tell whether each line of *gap* leaves its statement open for the next."""
    lines = gap.split("\n")
    if len(lines) > 4:
        return False
    for line, following in pairwise(lines):
        is_led = following.lstrip().startswith(("= ", "|| ", "?? ", "? ", "or "))
        is_argument = line.endswith(",") and gap.count("(") > gap.count(")")
        if not (is_led or is_argument or (_OPEN_LINE.search(line) and lines[0].strip())):
            return False
    return True
