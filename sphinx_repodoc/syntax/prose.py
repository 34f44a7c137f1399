"""Find the author's purpose in a comment or docstring, and leave out what is not one."""

import re

from sphinx_repodoc.comments.plain import plain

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
# What a Python script needs to run (PEP 723).
_SCRIPT_METADATA = re.compile(r"^ ?/// [\w-]+\n(?s:.*?)^ ?///$", re.MULTILINE)
_LEGAL_TAG = re.compile(r"^[ \t]*[@\\](?:licen[cs]e|preserve|copyright)\b", re.MULTILINE)
# Lines addressed to a tool, or that credit a person rather than state a purpose.
_DIRECTIVE = re.compile(
    r"\s*(?:-\*-|.*-\*-\s*$|(?:en)?coding[:=]|vim?:|ex:|kate:|Local Variables:|indent-tabs-mode"
    r"|!\s?/|(?:type|pylint|mypy|pyright|ruff|flake8|fmt|isort"
    r"|pragma|yapf|cython|distutils|go|nolint|syntax|frozen_string_literal|rubocop)[:=]"
    r"|pyre-|noqa|NOLINT|clang-format|eslint|prettier-|jshint"
    r"|global \w+,|@ts-|@flow|@generated|\+build|shellcheck|IWYU|yaml-language-server|#?region\b"
    r"|[@#]__[A-Z_]+__\s*$|istanbul|compdef |autoload$|<reference|\$Id"
    r"|[@\\]?(?i:authors?|owner\(s\)|owners?|maintainers?|date|version)\s*:"
    r"|[@\\](?:author|date|version|ingroup|addtogroup|defgroup|package|packageDocumentation)\b"
    r"|@module\b\s*\S*\s*$|@jsx\w* |@(?:jest|vitest)-environment|Created (?:by|on)\b"
    r"|syntax = |Module [\w.]+\s*$)"
)
_RULE = re.compile(r"\s*([-=*#/~_+^])\1{2,}[-=*#/~_+^\s]*")
_BANNER = re.compile(r"^(?:={3,}|-{4,}|/{4,}|\*{4,}|#{4,})[ /]*|\s[-=/*#]{3,}$")
_TAG = re.compile(
    r"^[ \t]*[@\\](?:brief|short|summary|desc|description|fileoverview|overview|component"
    r"|file(?:[ \t]+\S+\.\w+)?)\b:?[ \t]*",
    re.MULTILINE,
)
_ABOUT_THE_FILE = re.compile(r"^\W*[@\\](?:file|fileoverview|module|packageDocumentation)\b", re.M)
_NOT_A_PURPOSE = re.compile(r"\s*(?:TODO|FIXME|XXX|HACK)\b|\S+\s*\Z")
_CODE = re.compile(
    r"#\s*(?:include|define|if)|(?:import \S+|from \S+ import .*)(?:\n|\Z)|.*[;{]\s*(?:\n|\Z)"
    r"|(?:[\w ]{0,30}:\s)?\$ \w"
)
# What a comment tells those who edit the file, or says of where the code came from.
_ASIDE = re.compile(
    r"[\W_]*(?:(?:note|nb|n\.b\.|warning|important|caution|attention|notice|beware"
    r"|translators?|contributors?|(?:\w+ )?requirement)(?:\(\w+\))? ?[:!…\[-]"
    r"|please\b|do not\b|don't\b|never\b|make sure\b|keep (?:this|these|in sync|it)\b|we\b|i\b"
    r"|keep the\b.*\b(?:sync|sorted|order|alphabetical\w*|up.to.date|consistent|same|minimum)\b"
    r"|thank|(?:for [\w ]{1,30},? )?see\b|(?:references?|sources?|credits?|docs?|usage|examples?):"
    r"|(?:this|these|it) (?:is |are )?(?:needed|required|necessary|must|needs to|has to)\b"
    r"|(?:needed|required) (?:for|by|to)\b|must\b|workaround\b|forward[ -]declar"
    r"|same as (?:the )?(?:above|below|before|previous)\b|currently\b|for now\b|fix for\b"
    r"|.*\b(?:here|this (?:list|table|enum|struct)) (?:must|needs? to|ha(?:s|ve) to|should also) be"
    r" (?:also )?(?:reflected|mirrored|repeated|added|updated|kept in sync)\b"
    r"|.*\bthe (?:following|next) (?:if|line|statement|block|import|include|define|pragma)s?\b"
    r"|(?:(?:this|the|(?:the )?original) (?:file|code|module) (?:is|was) (?:\w+ and )?)?"
    r"(?:(?:original|initial|most|part)ly )?"
    r"(?:(?:based|adapted|taken|copied|ported|derived|borrowed|forked|inspired|written|contributed"
    r"|modified|imported|extracted|moved) (?:on|from|by)|part of)\b)",
    re.IGNORECASE,
)
_ORDER = re.compile(r"\b(?:DO NOT|DON'T|MUST|NEVER)\b")
# The words that lead on to a list or an example.
_UNFINISHED = re.compile(
    r"[:,]$|(?<=\s(?:of|to|in|as|by|or|is))$"
    r"|(?<=\s(?:and|for|are|the))$|(?<= between)$"
)
# A paragraph that is an example, a directive, a tag or a list of fields.
_NOT_PROSE = re.compile(r"\s*(?:>>>|[$*-] |\.\. |<pre|[@\\](?![a-ep]\b|ref\b|link\b)\w|:\w+:\s)")
_FENCED = re.compile(
    r"^[ \t]*(```|~~~|[@\\]code\b)(?s:.*?)(?:^[ \t]*(?:\1|[@\\]endcode).*|\Z)", re.M
)
# Letters drawn with strokes, and the file's own name on a line by itself.
_HEADER = re.compile(r"\A(?:(?![ \t]*```)[ \t_/\\|()<>.,'`-]*+(?:\w[\w/-]*\.\w{1,5})?\n)+")
# It says less than the sentence below it.
_SHORT_TITLE = re.compile(r"\s*(?:[=~-]{3,}\n)?\S+(?: \S+){0,2}\n[=~^-]{3,}\n")
_OWN_NAME = re.compile(r"\A\s*[\w/.-]+\.[a-z+]{1,4}(?::| --?| [–—]) +(?=\S)")
# A sentence without a full stop ends where a tag, a field, a list or plainly another one begins.
_PARAGRAPH_END = re.compile(
    r"\n[ \t]*(?:\n|[@\\](?![a-ep]\b|ref\b|link\b|em\b)\w|:\w[^:`\n]*:(?!`)|>>>|```|[-*•] |\d[.)] "
    r"|\.\. |<p>|(?:Args|Arguments|Returns|Raises|Examples?|[Uu]sage|Attributes|Parameters):)"
    r"|(?<=[\w)`])\n[ \t]*(?=(?:This|The|These|It|If|When|We|You|See|Note|For|Use|Each) [a-z])"
    r"|\n[ \t]*(?=(?:TODO|FIXME|XXX|HACK|NOTE)[:(])"
)
_SENTENCE_END = re.compile(r"[.!?]['\")”]?(?=\s+[^\sa-z]|$)|\.(?=\s)(?<=[\w)]{4}\.)|[。！？]")
# "U.S.", "a.k.a.", an initial, and the usual short forms.
_ABBREVIATION = re.compile(
    r"(?:\b(?:[^\W\d]\.)+[^\W\d]|\b[A-Z][a-z]+ [A-Z]|\bby [A-Z]|\.\."
    r"|\b(?i:vs|cf|al|approx|resp|incl|figs?|eqs?|sec|vol|pp|dr|mr|mrs|prof|eg|ie|aka|wrt)|\bNo)\.\Z"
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
    """Return the first sentence of prose and the whole text, without licence paragraphs."""
    # A tag takes its whole comment, whatever the later paragraphs say.
    if _LEGAL_TAG.match(text.lstrip()) and not is_about_file(text):
        return "", ""
    text = _SCRIPT_METADATA.sub("", text)
    body = _OWN_NAME.sub("", _HEADER.sub("", _LEGAL_TAG.sub(r"\n\g<0>", tidy(text)), count=1))
    paragraphs = [part for part in body.split("\n\n") if part and not is_licence(part)]
    # A lone word, such as the file's own name, may head the real text.
    while paragraphs and len(paragraphs[0].split()) == 1 and re.search(r"\w[./]\w", paragraphs[0]):
        paragraphs.pop(0)
    description = "\n\n".join(paragraphs)
    summary = first_sentence(description)
    if _SHORT_TITLE.match(text) and paragraphs[:1] == [summary]:
        below = first_sentence("\n\n".join(paragraphs[1:]))
        if below.endswith(".") and states_purpose(below):
            summary = below
    if not re.search(r"[^\W\d_]{2}", summary) or is_aside(summary):
        return "", ""
    return summary, description


def is_about_file(comment: str) -> bool:
    """Tell whether a comment is tagged as the file's, and so not that of what follows it."""
    return bool(_ABOUT_THE_FILE.search(comment))


def is_aside(sentence: str) -> bool:
    """Tell a warning, a pointer or a credit from a statement of what something is."""
    is_shouted = (sentence.isupper() and len(sentence.split()) > 3) or _ORDER.search(sentence)
    is_address = 3 * sum(map(len, re.findall(r"https?://\S+", sentence))) > len(sentence)
    return bool(is_shouted or is_address or _ASIDE.match(sentence))


def states_purpose(text: str) -> bool:
    """Tell prose from a reminder, a lone word or code that was commented out."""
    is_empty = not text or (text.isascii() and _NOT_A_PURPOSE.match(text))
    return not (is_empty or is_code(text) or is_aside(text))


def is_code(text: str) -> bool:
    return bool(_CODE.match(text))


def first_sentence(text: str) -> str:
    """Return it without markup, passing over any example that comes first."""
    paragraphs = re.split(r"\n\s*\n", _FENCED.sub("\n", text).strip())
    first = next((one for one in paragraphs if not _NOT_PROSE.match(one)), "")
    return sentence_of(plain(_PARAGRAPH_END.split(first, maxsplit=1)[0]))


def sentence_of(words: str) -> str:
    """Return the first sentence of plain words."""
    flat = " ".join(words.split())
    for end in _SENTENCE_END.finditer(flat, 0, MAX_SUMMARY + 2):
        before = flat[: end.end()]
        is_open = before.count("(") > before.count(")")
        if not is_open and not _ABBREVIATION.search(before[-30:]) and end.end() <= MAX_SUMMARY:
            return before
    return shorten(_UNFINISHED.sub("…", flat, count=1), MAX_SUMMARY)


def shorten(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    # Cut between words, unless that loses too much.
    cut = max(head.rfind(" "), head.rfind("\n"))
    return (head[:cut] if cut > limit * 0.7 else head).rstrip() + "…"
