"""The targets of a Makefile, read as text: even `make -n` can write to the tree.

Pattern rules, special targets and names that hold a variable are left out.
"""

import re

from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.sketch import Sketch

_STATEMENT = re.compile(
    r"^(?: *(?:export |override )?define\b(?s:.*?)(?:^[ \t]*endef\b|\Z)|(?:\\\n|.)+)", re.MULTILINE
)
_RULE = re.compile(r" *+((?:\\\n|\$\(\w+\)|[^\t\n:=#()])++)::?(?![:=])((?:\\\n|[^#;\n])*)(.*)")
_DIRECTIVE = re.compile(r" *(?:ifn?eq|ifn?def|else|-?include|export|vpath|define)\s")
_RECIPE = re.compile(r"(?:(?:\n(?:#.*|if.*|else.*|endif.*)?)*?\n\t(?:\\\n|.)*)*")
_WORD = re.compile(r"[^\s\\|]+")
_PLAIN_NAME = re.compile(r"(?!\.[A-Z_]+$|\.\w+\.\w+$)[\w./@+-]+")
_MAX_SIGNATURE = 200


def read_make(sketch: Sketch) -> None:
    text, lines = sketch.text, sketch.lines
    needed: list[re.Match[str]] = []
    declared: dict[str, str] = {}
    for statement in _STATEMENT.finditer(text):
        rule = _RULE.match(text, *statement.span())
        # `target: NAME = value` only sets a variable.
        if not rule or "=" in re.sub(r"\$[({].*", "", rule[2]) or _DIRECTIVE.match(rule[0]):
            continue
        needed += _WORD.finditer(text, *rule.span(2))
        line = lines.line_of(rule.start())
        above = sketch.comments.above(line)
        if rule[1].strip() == ".PHONY":
            # The comment on a target often stands above this line.
            declared[rule[2].strip()] = above
        recipe = _RECIPE.match(text, statement.end())
        head = " ".join(text[rule.start() : rule.end(2)].replace("\\\n", " ").split())
        beside = rule[3].lstrip("# ").strip() if rule[3].startswith("#") else ""
        for name in _WORD.finditer(text, *rule.span(1)):
            if _PLAIN_NAME.fullmatch(name[0]):
                sketch.define(
                    name[0],
                    "target",
                    lines.line_of(name.start()),
                    first_line=line,
                    end_line=lines.line_of((recipe or statement).end() - 1),
                    signature=prose.shorten(head, _MAX_SIGNATURE),
                    doc=beside or above or declared.get(name[0], ""),
                )
    targets = {symbol.name for symbol in sketch.symbols}
    for word in needed:
        if word[0] in targets:
            sketch.mention(*word.span(), word[0])
