"""Whatever is cut out of a file or put into it, its outline stays within the text."""

import random

import pytest
from test_documents import MARKDOWN, REST
from test_python_rules import FIRING
from test_python_symbols import POOL

from sphinx_repodoc.extraction.extract import Job, extract

SAMPLES = {
    "python": POOL + FIRING,
    "markdown": MARKDOWN,
    "restructuredtext": REST,
    "toml": 'a.b = [\n"c/d.e",\n]\n[project]\ndescription = "x y"\n[[tool."z"]]\n',
    "yaml": '---\ndescription: "x y"\n"on":\n  - run: ./a.sh ${{ b }}\n',
    "json": '{"description": "x\\ud800", "a": [{"b": "c/d.e"}], // f\n"": 1}\n',
    "ini": "a = 1\n[metadata]\ndescription = x\n  y\n[b]\n",
    "make": ".PHONY: a\na b: c \\\n d ## e\n\tf\ndefine G\nendef\nc:\n",
    "cmake": 'project(a DESCRIPTION "b")\nfunction(c d)\nadd_subdirectory("e")\nendfunction()\n',
    "ruby": "class A\n  def b(c)\n    d\n  end\nend\n",
}
PIECES = [*"\n\r\f\t \"'`\\()[]{}<>:#=-*|@.,é😀\u2028", "\n\n", "::", '"""', "```"]


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 1, 5, 40, 10_000))
        text = text[:start] + chance.choice(["", *PIECES]) + text[end:]
    return text


@pytest.mark.parametrize("language", SAMPLES)
def test_a_damaged_file_has_a_sound_outline(language, rounds=150):
    chance = random.Random(language)
    for _ in range(rounds):
        text = damaged(SAMPLES[language].replace("\n    ", "\n"), chance)
        record = extract(Job(text.encode(), language))
        outline, lines = record.outline, record.lines
        for index, symbol in enumerate(outline.symbols):
            assert 1 <= symbol.first_line <= symbol.line <= symbol.end_line <= len(lines), text
            assert symbol.name and symbol.parent < index, text
        for start, end, expression, _, _ in outline.each_mention():
            assert 0 <= start < end <= len(lines.text), text
            assert expression < len(outline.expressions), text
        assert all(1 <= found.line <= len(lines) for found in outline.imports), text
        assert outline.summary_line <= len(lines), text
