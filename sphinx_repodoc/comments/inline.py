"""Split a paragraph into plain text and marked spans.

No pattern looks past the next mark of its own kind, or else past a fixed distance. That keeps the
time linear.
"""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from sphinx_repodoc.comments.dialects import Dialect

Style = Literal["", "code", "emphasis", "strong", "brackets"]


class Span(NamedTuple):
    text: str
    style: Style = ""  # "brackets" are text, unless they turn out to make a link
    name: str = ""  # of a symbol that it may lead to: "pkg.Pool", "Pool#get(int)"
    role: str = ""  # what the author says that symbol is: "meth"; "default" if it may be none
    url: str = ""  # always http or https


class Marks(NamedTuple):
    """What decides the meaning of a paragraph's marks."""

    dialect: Dialect
    targets: Mapping[str, str]  # of links that the comment defines elsewhere, by `label_key`


Words = Sequence[str | Span]
_Match = re.Match[str]

NAME = r"[A-Za-z_$][\w$]*+(?:(?:\.|::|#)[A-Za-z_$][\w$]*+)*+"
INLINE_TAG = r"\{@(\w++)\s*+((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"

_START = re.compile(
    r"[`*\[{<&\\]|:(?<!\w:)(?=[a-z][\w:+.-]{0,40}:`)|[_@](?<!\w.)|!(?=\[)|h(?<!\wh)(?=ttps?://)"
)
_URL = re.compile(r"https?://[^\s<>]+")
_REFERENCE = re.compile(rf"(?:\w+@)?&?((?:#|::)?{NAME})(?:<[^<>]*>|\{{[^{{}}]*\}})?(\(.*\))?!?")
_TITLED = re.compile(r"(.*\S)\s<([^<>]+)>")
_SYMBOL_ROLES = {
    *("any", "attr", "class", "const", "data", "enum", "enumerator", "exc", "func", "macro"),
    *("member", "meth", "mod", "obj", "struct", "type", "var"),
}
_WORD_ROLES = {"abbr", "dfn", "doc", "guilabel", "menuselection", "ref", "term", "title"}
_STANDARDS = {
    "pep": "https://peps.python.org/pep-{:04}/",
    "rfc": "https://www.rfc-editor.org/rfc/rfc{}",
}
_STYLES: dict[str, Style] = {
    **dict.fromkeys(("code", "tt", "c", "p", "kbd", "samp"), "code"),
    **dict.fromkeys(("i", "em", "a", "e", "var", "cite", "emphasis"), "emphasis"),
    **dict.fromkeys(("b", "strong"), "strong"),
}


def label_key(label: str) -> str:
    return _flat(label).strip("`").lower()


def spans(text: str, marks: Marks) -> Words:
    words: list[str | Span] = []
    done = position = 0
    while start := _START.search(text, position):
        position = start.end()
        for pattern, make in _RULES[start[0]]:
            match = pattern.match(text, start.start())
            if match and (made := make(match, marks)) is not None:
                words += (text[done : match.start()], *made)
                done = position = match.end()
                break
    return [word for word in (*words, text[done:]) if text_of([word])] if done else [text]


def text_of(words: Words) -> str:
    return "".join(word if isinstance(word, str) else word.text for word in words)


def reference(target: str, label: str = "") -> Span:
    """Return a link to an address or a symbol. Any other target leaves only its words."""
    if _URL.fullmatch(target):
        return Span(label or target, url=target)
    found = _REFERENCE.fullmatch(target)
    name = found[1] + (found[2] or "") if found else ""
    shown = target.removeprefix("#").replace("#", ".") if found else target
    return Span(label or shown, "" if label else "code", name)


def _flat(text: str) -> str:
    return " ".join(text.split())


def _link(label: str, target: str, marks: Marks) -> Words:
    """A span holds no other, so a label keeps its style only if it has just one."""
    inner = spans(_flat(label), marks)
    style = inner[0].style if len(inner) == 1 and isinstance(inner[0], Span) else ""
    return [reference(target, text_of(inner))._replace(style=style)]


def _styled(text: str, style: Style, marks: Marks) -> Words:
    inner = spans(_flat(text), marks)
    if style == "code" and len(inner) > 1:
        inner = [text_of(inner)]
    return [Span(word, style) if isinstance(word, str) else word for word in inner]


# reStructuredText and Markdown.


def _role(match: _Match, _: Marks) -> Words:
    role, text = match[1].rpartition(":")[2], _flat(match[2])
    titled = _TITLED.fullmatch(text) if role != "math" else None
    label, target = titled.groups() if titled else ("", text)
    if role in _SYMBOL_ROLES:
        name = target.lstrip("~!")
        shown = re.split(r"\.|::", name)[-1] if "~" in target[:2] else name.lstrip(".")
        return [Span(label or shown, "code", "" if "!" in target[:2] else name, role)]
    if role in _STANDARDS and (number := re.match(r"[0-9]{1,5}\b", target)):
        url = _STANDARDS[role].format(int(number[0]))
        return [Span(label or f"{role.upper()} {number[0]}", url=url)]
    if label or role in _WORD_ROLES:
        return [label or target]
    return [Span(target, _STYLES.get(role, "code"))]


def _literal(match: _Match, marks: Marks) -> Words:
    text = _flat(match[1])
    return [Span(text, "code", text.replace("/", ".") * (marks.dialect.language == "swift"))]


def _interpreted(match: _Match, marks: Marks) -> Words:
    text = _flat(match[1])
    if match[2]:
        titled = _TITLED.fullmatch(text) or re.fullmatch(r"(.*)<([^<>]+)>", text)
        label, target = titled.groups() if titled else (text, marks.targets.get(text.lower(), ""))
        return [Span(label or target, url=target if _URL.fullmatch(target) else "")]
    if marks.dialect.is_rest and re.fullmatch(rf"~?\.?{NAME}(?:\(\))?", text):
        shown = text.rpartition(".")[2].lstrip("~") if "~" in text and "." in text else text
        return [Span(shown, "code", text.lstrip("~"), "default")]
    if marks.dialect.language == "elixir" and re.fullmatch(r"[A-Z][\w.]*|[\w.?!]+/\d", text):
        return [Span(text, "code", text.partition("/")[0])]
    return [Span(text, "code")]


def _inline_link(match: _Match, marks: Marks) -> Words | None:
    label, target = match.groups()
    if target.startswith("@ref"):
        return _link(label, target[4:].strip() or label.strip("`"), marks)
    if _URL.fullmatch(target):
        return _link(label, target, marks)
    if not marks.dialect.is_markdown:
        return None
    is_name = marks.dialect.has_bracket_links and not re.search(r"#|\.(?:html|md)", target)
    return _link(label, target * is_name, marks) if re.search(r"[^\W\d]", label) else None


def _labelled_link(match: _Match, marks: Marks) -> Words | None:
    label, key = match[1], match[2] or match[1]
    if (target := marks.targets.get(label_key(key))) is not None:
        return _link(label, "" if re.match(r"[^:]*(?:#|\.html|\.md)", target) else target, marks)
    if not marks.dialect.is_markdown:
        return None
    if key[0] == key[-1] == "`" or (match[2] and marks.dialect.has_bracket_links and len(key) > 2):
        return _link(label, key.strip("`"), marks)
    if marks.dialect.has_bracket_links and match[2] is None and re.fullmatch(rf"\*?{NAME}", key):
        return [Span(key, "brackets", key.lstrip("*"))]
    return None


def _wiki_link(match: _Match, marks: Marks) -> Words | None:
    return [reference(match[1], _flat(match[2]))] if marks.dialect.language == "scala" else None


def _underscores(match: _Match, marks: Marks) -> Words | None:
    return [Span(_flat(match[1]), "emphasis")] if marks.dialect.is_markdown else None


def _escape(match: _Match, marks: Marks) -> Words | None:
    is_escape = marks.dialect.is_markdown or (marks.dialect.is_rest and match[1] in "*_`")
    return [match[1]] if is_escape else None


def _address(match: _Match, _: Marks) -> Words:
    return [Span(match[1], url=match[1])]


# Javadoc, JSDoc, Doxygen and C#.


def _inline_tag(match: _Match, marks: Marks) -> Words:
    tag, text = match[1].lower(), _flat(match[2])
    if tag in ("link", "linkplain", "linkcode", "see", "value") and text:
        found = re.match(r"((?:[^\s|(]|\([^()]*\))*)[\s|]*(.*)", text)
        assert found
        return _link(found[2], found[1], marks) if found[2] else [reference(found[1])]
    if tag in ("code", "snippet"):
        return [Span(text, "code")]
    return [text] if tag == "literal" else spans(text, marks)


def _command(match: _Match, marks: Marks) -> Words | None:
    if not marks.dialect.has_commands:
        return None
    if match[1] == "ref":
        return [reference(match[2], match[3] or "")]
    return [Span(match[2], _STYLES[match[1]]), match[0][match.end(2) - match.start() :]]


def _element(match: _Match, marks: Marks) -> Words:
    tag, text = match[1].lower(), match[2]
    if tag in ("sup", "sub"):
        return ["^" if tag == "sup" else "_", *spans(text, marks)]
    if _STYLES.get(tag) == "code" and not re.search(r"\{@|</|/>", text):
        return [Span(html.unescape(_flat(text)), "code")]
    return _styled(text, _STYLES.get(tag, ""), marks)


def _anchor(match: _Match, marks: Marks) -> Words:
    target = html.unescape(match[1])
    return _link(match[2], target if _URL.fullmatch(target) else "", marks)


def _see(match: _Match, marks: Marks) -> Words:
    attribute, value, label = match.groups()
    target = re.sub(r"\A[A-Z!]:", "", html.unescape(value))
    if label:
        return _link(label, target, marks)
    if attribute in ("name", "langword"):
        return [Span(target, "code")]
    span = reference(target)
    return [span._replace(text=span.text.replace("{", "<").replace("}", ">"))]


def _entity(match: _Match, marks: Marks) -> Words | None:
    return [html.unescape(match[0])] if marks.dialect.is_html else None


def _line_break(match: _Match, marks: Marks) -> Words | None:
    return ["\n"] if marks.dialect.is_html or "\n" in match[0] else None


_Make = Callable[[_Match, Marks], Words | None]
# A bracket that follows a name is an index.
_LABEL = r"(?<![\w\])])!?\[((?:[^\[\]`]|`[^`]{1,100}+`){1,200}+)\]"
_WORD = r"(?:[^\s.,;:!?()]|[.:]++(?=\w)|\([^\s()]{0,40}+\))++"
# By the characters that each may start with.
_PATTERNS: list[tuple[str, str, _Make]] = [
    (":", r":([\w:+.-]{1,40}):`([^`]++)`", _role),
    ("{", r"\{([a-z][\w:-]{1,30})\}`(?!\s)([^`]++)(?<!\s)`", _role),
    ("`", r"(?<!`)```((?:[^`]|`(?!``))++)```", _literal),
    ("`", r"(?<!`)``(?!`)((?:[^`]|`(?!`))++)``(?:\\ )?", _literal),
    ("`", r"(?<!`)`(?!\s)([^`]++)(?<!\s)`(__?(?!\w))?", _interpreted),
    (
        "*",
        r"(?<![\w*)/])\*\*\*?(?=[\w`\"'\[(:])((?:[^*]|\*(?!\*))++)(?<![\s(,])\*\*\*?(?![\w*])",
        lambda match, marks: _styled(match[1], "strong", marks),
    ),
    (
        "*",
        r"(?<![\w*)/.])\*(?=\w)([\w\s,.'’!?:/-]++)(?<![\s,/-])\*(?![\w*/])",
        lambda match, _: [Span(_flat(match[1]), "emphasis")],
    ),
    ("_", r"_([^\W_](?:[^\W_]|[\s,'-])*+)(?<!\s)_(?!\w)", _underscores),
    ("[", r"(?<!\w)(\[[\w-]{1,30}\])_(?!\w)", lambda match, _: [match[1]]),
    ("[", r"\[\[([^\s\[\]]++)([^\[\]]*+)\]\]", _wiki_link),
    (
        "[!",
        _LABEL + r"\(\s?(@ref[^()]*+|(?:[^\s()]|\([^\s()]*+\))++)(?:\s\"[^\"()]*+\")?\)",
        _inline_link,
    ),
    (
        "[",
        _LABEL + r"\{@link\w*+\s([^\s{}]++)\}",
        lambda match, marks: _link(match[1], match[2], marks),
    ),
    ("[", _LABEL + r"(?:\[([^\[\]]*+)\])?", _labelled_link),
    ("{", INLINE_TAG, _inline_tag),
    ("\\@", r"[\\@]f\$([^$]+)[\\@]f\$", lambda match, _: [Span(_flat(match[1]), "code")]),
    ("\\@", rf"(?<![^\s(\[\"])[\\@](ref|em|[cpaeb])\s({_WORD})(?:\s\"([^\"]*+)\")?", _command),
    (
        "\\@",
        r"[\\@]link\s([^\s\\@]++)([^\\@]*+)[\\@]endlink",
        lambda match, _: [reference(match[1], _flat(match[2]))],
    ),
    ("\\", r"\\([*_`\[\]<>])", _escape),
    ("<", r"<(https?://[^\s<>]++)>", _address),
    (
        "<",
        r"(?is)<(code|tt|kbd|samp|strong|em|var|cite|su[bp]|span|small|[cibu])(?:\s[^<>]*+)?>"
        r"((?:(?!</?\1\b).)*+)</\1>",
        _element,
    ),
    (
        "<",
        r"(?is)<a\s[^<>]{0,200}?(?:href|name|id)\s?=\s?[\"']?([^\s\"'<>]*+)[^<>]*+>"
        r"((?:(?!</?a\b).)*+)</a>",
        _anchor,
    ),
    (
        "<",
        r"(?s)<(?:see|seealso|paramref|typeparamref)\s++(\w++)\s?=\s?\"([^\"]*+)\"\s*+"
        r"(?:/>|>((?:(?!</?(?:see|param|type)).)*+)</\w+>)",
        _see,
    ),
    ("<", r"(?i)<br ?/?>\s*+", _line_break),
    ("&", r"&#?\w{1,10};", _entity),
    (
        "h",
        r"(https?://[\w-]++\.(?:[\w/#=&%~+@$-]|[.,;:!?]++(?=[\w/#=&%~+-])|\([\w.,%-]*+\))++)",
        _address,
    ),
]
_RULES = {
    start: [(re.compile(pattern), make) for starts, pattern, make in _PATTERNS if start in starts]
    for start in {start for starts, _, _ in _PATTERNS for start in starts}
}
