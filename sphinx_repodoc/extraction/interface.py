"""Digest what other files can see of a file. An edit inside a function usually leaves it alone."""

from sphinx_repodoc.digests import digest
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, NUMBER_OF, Number, Op, Outline


def interface_digest(lines: Lines, outline: Outline) -> str:
    def spelled(expression: int) -> list[object]:
        """Expressions are numbered anew by each edit, so give what they say."""
        steps: list[object] = []
        while expression != NONE:
            op, name, expression, number, detail = outline.expressions[expression]
            is_expression = NUMBER_OF[Op(op)] is Number.EXPRESSION
            steps.append((op, name, spelled(number) if is_expression else number, detail))
        return steps

    symbols = [
        (s.name, s.qualname, s.kind, s.parent, s.signature, s.flags, s.arity, spelled(s.value))
        for s in outline.symbols
    ]
    return digest(
        (
            symbols,
            [[spelled(base.value) for base in symbol.bases] for symbol in outline.symbols],
            [(spelled(symbol.owner), symbol.detail) for symbol in outline.symbols],
            [(i.text, i.names, i.form, i.detail, i.scope) for i in outline.imports],
            [[spelled(path) for path in found.paths] for found in outline.imports],
            [(b.name, spelled(b.value), b.scope, b.detail) for b in outline.bindings],
            [(spelled(i.type), spelled(i.interface)) for i in outline.implementations],
            [(export.module, export.name, spelled(export.value)) for export in outline.exports],
            (outline.package, bool(outline.entry_line)),
            # Resolvers read manifests, build tags and attributes as text.
            _outside_functions(lines, outline),
        )
    )


def _outside_functions(lines: Lines, outline: Outline) -> list[str]:
    bodies = sorted((s.line, s.end_line) for s in outline.symbols if s.kind in CALLABLE_KINDS)
    pieces = []
    position = 0
    for line, last in bodies:
        start, end = (lines.starts[min(number, len(lines))] for number in (line, last))
        pieces.append(lines.text[position:start])
        position = max(position, end)
    return [*pieces, lines.text[position:]]
