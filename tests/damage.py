"""Damage a text at random, and check that its outline stays within it."""

PIECES = [*"\n\r\f\t \"'`\\()[]{}<>:#=-*|@.,é😀\u2028", "\n\n", "::", '"""', "```"]


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 1, 5, 40, 10_000))
        text = text[:start] + chance.choice(["", *PIECES]) + text[end:]
    return text


def assert_sound(record, text):
    outline, lines = record.outline, record.lines
    for index, symbol in enumerate(outline.symbols):
        assert 1 <= symbol.first_line <= symbol.line <= symbol.end_line <= len(lines), text
        assert symbol.name and symbol.parent < index, text
    for start, end, expression, _, _ in outline.each_mention():
        assert 0 <= start < end <= len(lines.text), text
        assert expression < len(outline.expressions), text
    assert all(1 <= found.line <= len(lines) for found in outline.imports), text
    assert outline.summary_line <= len(lines), text
