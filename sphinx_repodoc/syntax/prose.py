"""Find the author's purpose in a comment or docstring, and leave out what is not one."""

import re

MAX_SUMMARY = 240
MAX_DOC = 2000

_LICENCE = re.compile(
    r"copyright|\(c\) ?\d{4}|©|spdx-|all rights reserved|licen[cs]ed (?:under|to)|warrant(?:y|ies)"
    r"|permission (?:is hereby|to use)|redistribution|free software|licen[cs]e file|@licen[cs]e"
    r"|(?:under|of|by|with|to) (?:the|a|an|this)\b[^\n]{0,40}licen[cs]e|^\W*licen[cs]e\b"
    r"|/licenses?/|(?:mit|bsd|apache|public) licen[cs]e|mit licensed|above copyright|public domain"
    r"|(?:see|read) (?:the )?(?:file )?\W?(?:licen[cs]e|copying)|notice file|endorse or promote",
    re.IGNORECASE,
)
_LICENCE_SIGNS = (
    *("copy", "(c)", "©", "spdx-", "reserved", "licen", "warrant", "permission"),
    *("redistribution", "free software", "public domain", "endorse", "notice"),
)
# Lines addressed to a tool, or that credit a person rather than state a purpose.
_DIRECTIVE = re.compile(
    r"\s*(?:-\*-|(?:en)?coding[:=]|vim?:|ex:|!\s?/|(?:type|pylint|mypy|pyright|ruff|flake8|fmt|isort"
    r"|pragma|yapf|go|nolint|syntax|frozen_string_literal|rubocop)[:=]"
    r"|pyre-|noqa|NOLINT|clang-format|eslint|prettier-|jshint"
    r"|global \w+,|@ts-|@flow|@generated|\+build|shellcheck|IWYU|yaml-language-server|#?region\b"
    r"|istanbul|<reference|\$Id|[@\\]?(?i:authors?|owner\(s\)|owners?|maintainers?|date|version)\s*:"
    r"|[@\\](?:author|date|version|ingroup|addtogroup|defgroup|package)\b|Created (?:by|on)\b"
    r"|syntax = |Module [\w.]+\s*$)"
)
_RULE = re.compile(r"\s*([-=*#/~_+^])\1{2,}[-=*#/~_+^\s]*")
_BANNER = re.compile(r"^(?:={3,}|-{4,}|/{4,}|\*{4,}|#{4,})[ /]*|\s[-=/*#]{3,}$")
_TAG = re.compile(r"^\s*[@\\](?:brief|fileoverview|overview|file(?:[ \t]+\S+\.\w+)?)\b:?\s*", re.M)
_NOT_A_PURPOSE = re.compile(
    r"\s*(?:TODO|FIXME|XXX|HACK)\b|#\s*(?:include|define|if)|>>>|\S+\s*\Z"
    r"|(?:import \S+|from \S+ import .*)(?:\n|\Z)|.*[;{]\s*(?:\n|\Z)"
)
# Letters drawn with strokes, and the file's own name on a line by itself.
_HEADER = re.compile(r"\A(?:[ \t_/\\|()<>.,'`-]*+(?:\w[\w/-]*\.\w{1,5})?\n)+")
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bvs)(?<!\bal)[.!?](?=\s+[A-Z`]|$)|。"
)


def is_licence(text: str) -> bool:
    # Most texts hold none of these, and finding that out is far quicker than the pattern.
    lowered = text.lower()
    return any(sign in lowered for sign in _LICENCE_SIGNS) and bool(_LICENCE.search(text))


def tidy(text: str) -> str:
    """Drop the rules, tags and tool directives of a comment, and bound its length."""
    rows = [
        "" if _RULE.fullmatch(row) else _BANNER.sub("", row.rstrip())
        for row in _TAG.sub("", text[: 2 * MAX_DOC]).split("\n")
        if not _DIRECTIVE.match(row)
    ]
    return shorten(re.sub(r"\n{3,}", "\n\n", "\n".join(rows)).strip("\n"), MAX_DOC)


def purpose(text: str) -> tuple[str, str]:
    """Return the first sentence and the whole text, without licence paragraphs."""
    body = _HEADER.sub("", tidy(text), count=1)
    paragraphs = [part for part in body.split("\n\n") if part and not is_licence(part)]
    # A lone word, such as the file's own name, may head the real text.
    while paragraphs and len(paragraphs[0].split()) == 1 and re.search(r"\w[./]\w", paragraphs[0]):
        paragraphs.pop(0)
    if not paragraphs or not re.search(r"[^\W\d_]{2}", paragraphs[0]):
        return "", ""
    return first_sentence(paragraphs[0]), "\n\n".join(paragraphs)


def states_purpose(text: str) -> bool:
    """Tell prose from a reminder, a lone word or code that was commented out."""
    return bool(text) and not (text.isascii() and _NOT_A_PURPOSE.match(text))


def first_sentence(text: str) -> str:
    paragraph = re.split(r"\n\s*\n|\n\s*(?:[@\\:]\w|Args:|>>>)", text.strip(), maxsplit=1)[0]
    flat = " ".join(paragraph.split())
    end = _SENTENCE_END.search(flat)
    return shorten(flat[: end.end()] if end else flat, MAX_SUMMARY)


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    # Cut between words, unless that loses too much.
    cut = max(head.rfind(" "), head.rfind("\n"))
    return (head[:cut] if cut > limit * 0.7 else head).rstrip() + "…"
