"""Replace what the finders report. Each finder takes linear time, and no span holds a line end."""

from sphinx_repodoc.discovery.secrets.logins import login_spans
from sphinx_repodoc.discovery.secrets.named import named_spans
from sphinx_repodoc.discovery.secrets.private_keys import key_spans
from sphinx_repodoc.discovery.secrets.tokens import token_spans

MASK = "********"


def mask(text: str) -> tuple[str, tuple[int, ...]]:
    """Return *text* with its secrets masked, and the lines that changed. No line is lost."""
    spans = [*token_spans(text), *key_spans(text), *login_spans(text), *named_spans(text)]
    pieces = []
    lines: list[int] = []
    position, line = 0, 1
    for start, end in sorted(spans):
        if start >= position:
            line += text.count("\n", position, start)
            lines.append(line)
            pieces += [text[position:start], MASK]
        position = max(position, end)
    pieces.append(text[position:])
    return "".join(pieces), tuple(dict.fromkeys(lines))
