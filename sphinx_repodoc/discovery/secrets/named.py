"""Find random-looking values that have a secret's name near them.

Names are the cheaper to search for, so only the text around one is searched for values.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from sphinx_repodoc.discovery.secrets.gaps import Tie, is_setting, statement_end, tie_across
from sphinx_repodoc.discovery.secrets.groups import group_spans
from sphinx_repodoc.discovery.secrets.names import Kind, Name, find_names
from sphinx_repodoc.discovery.secrets.randomness import SAMPLE, is_hex, looks_random
from sphinx_repodoc.discovery.secrets.values import QUOTES, Span, Value, later_pieces, read_value

_REACH = 240  # characters from a name to its value
_MAX_TRIES = 12
# A value starts after one of these, and is either long or the first of some joined strings.
# After a bracket or a comma, an unquoted word is an argument.
_START = re.compile(
    r"(?:[\"'`=:>|“‘：]|\s(?<![,(]\s)|-(?<=:-)|D(?<=%3D)|;(?<=&quot;)|\[(?<=CDATA\[))"
    r"(?=\S{8}|(?<=[\"'])[\w-]{2,7}[\"'] ?[+.]?\s+[\"'])"
)
_LONG_RUN = re.compile(r"[A-Za-z0-9]{64}")
_COMMIT_OR_UUID = re.compile(r"\b[0-9a-f]{40}\b|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
# The ways in which a name follows its value.
_NAME_FOLLOWS = re.compile(
    r"""(?: ["']\ ?(?:[!=]==?|\.equals\()\ ?            # "…" == token
          | ["']\)?[,;]?\ +(?:\#|//)\ ?(?:\w+\ )?       # "…"  # the token
          | ["']\ (?:name|key)=["']                     # value="…" name="token"
          | ["']?,?\n\ *["']?name["']?:\ ["']?          # the same in YAML and JSON
          | ["']?\ ?\|\ ?[\w\ .:/$-]{0,80}              # echo … | login --password-stdin
        )\Z""",
    re.VERBOSE,
)
_NAME_MAY_FOLLOW = re.compile(r"(?:==|!=|equals\(|name\W|key=|#|//)[\w \"':]{0,12}\Z")


def named_spans(text: str) -> list[Span]:
    names = list(find_names(text))
    spans = list(group_spans(text, names))
    done = 0
    for name, following in pairwise([*names, Name(len(text), len(text), Kind.VAGUE)]):
        if name.end <= done:
            continue
        # Past the next name, a value is that name's.
        limit = statement_end(text, name.end, min(following.start + 1, name.end + _REACH))
        found = _value_after(text, name, limit)
        if found:
            done = found[-1][1]
        elif name.kind is not Kind.VAGUE:
            found = list(_value_before(text, name))
        spans += found
    return spans


def _value_after(text: str, name: Name, limit: int) -> list[Span]:
    before = text[name.start - 1 : name.start]
    separator = "&" if text.endswith("&amp;", 0, name.start) else before
    for opening in islice(_START.finditer(text, name.end, limit + 16), _MAX_TRIES):
        start = opening.end()
        if start >= limit:
            break
        # Reading stops early until the value is accepted, or a long line would be read often.
        value = read_value(text, start, min(len(text), start + 2 * SAMPLE), separator)
        if value and _is_secret(text, name, value):
            value = read_value(text, start, len(text), separator) or value
            return [(start, value.end), *later_pieces(text, value)]
    return []


def _is_secret(text: str, name: Name, value: Value) -> bool:
    length, bits = name.kind.value
    content, gap = text[value.start : value.end], text[name.end : value.start]
    if value.quoted and len(content) < 32:
        pieces = islice(later_pieces(text, value, lists=False), 8)
        content += "".join(text[start:end] for start, end in pieces)
    if len(content) < length or (len(gap) == 1 and gap in QUOTES):  # that quote closes the name
        return False
    if gap == ": " and text.startswith(" = ", value.end):  # a type
        return False
    if gap == ":" and is_hex(content) and text.endswith("/", 0, name.start):  # an image's tag
        return False
    if not (value.quoted or value.plain):
        # Unquoted code is full of marks too, so this must be a setting and nothing else.
        is_minified = len(content) >= 2 * SAMPLE and not _LONG_RUN.search(content)
        if is_minified or not is_setting(text, name, gap):
            return False
        bits += 3
    elif not value.quoted and gap.endswith(" ") and text.startswith((";", ",", ")"), value.end):
        bits += 6  # it stands where a variable would
    if gap.isspace() or "(" in gap or "," in gap:
        bits += 4
    if not looks_random(content, bits):
        return False
    tie = tie_across(gap)
    if tie is None or (not value.quoted and ("(" in gap or "," in gap) and tie is not Tie.NEAR):
        return False
    return _is_enough(text[name.start : name.end], name.kind, tie, gap, content)


def _is_enough(name: str, kind: Kind, tie: Tie, gap: str, content: str) -> bool:
    """The looser the tie and the vaguer the name, the more surely random must the value be."""
    if name in ("key", "keys", "Key"):
        # The key of a cache or a record is often an id, and the `value` beside it is not a key.
        is_id = "=" not in gap and _COMMIT_OR_UUID.search(content)
        if is_id or "value" in gap.lower() or "\\" in content:
            return False
    if tie is Tie.DIRECT:
        return True
    if tie is Tie.NEAR and is_hex(content):
        return False
    if tie is Tie.NEAR or kind is Kind.VAGUE:
        return len(content) >= 16 and looks_random(content, 16)
    return len(content) >= 12 and looks_random(content, 8)


def _value_before(text: str, name: Name) -> Iterator[Span]:
    is_piped = text.endswith(("-stdin", "chpasswd"), 0, name.end)
    if not (is_piped or _NAME_MAY_FOLLOW.search(text, max(0, name.start - 20), name.start)):
        return
    gap = _NAME_FOLLOWS.search(text, max(0, name.start - 100), name.start)
    if not gap or ("|" in gap[0] and not is_piped):
        return
    before = text[max(0, gap.start() - 4 * _REACH) : gap.start()]
    quote = gap[0][0] if gap[0][0] in QUOTES else " "
    lead, _, content = before.rpartition(quote)
    lead = lead.rstrip("\"':= ")
    if "name" in gap[0] and not lead.endswith(("value", "content")):
        return
    if "\n" in gap[0] and not lead.removesuffix("value").rstrip(" \n\"'").endswith(("-", "{")):
        return  # the value is that of the entry before
    if ("#" in gap[0] or "//" in gap[0]) and _COMMIT_OR_UUID.fullmatch(content):
        return
    if len(content) >= 16 and content.split() == [content] and looks_random(content, 12):
        yield gap.start() - len(content), gap.start()
