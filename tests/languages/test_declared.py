"""What all declared languages share."""

import subprocess
import sys

from sphinx_repodoc.extraction.extract import Job, extract


def test_no_grammar_is_loaded_for_another_language():
    script = (
        "import sys\n"
        "from sphinx_repodoc.extraction.extract import Job, extract\n"
        "extract(Job(b'local a = 1', 'lua'))\n"
        "print(*sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    grammars = {"tree_sitter_lua", "tree_sitter_swift", "tree_sitter_fortran"}
    assert grammars.intersection(run.stdout.split()) == {"tree_sitter_lua"}


def test_branches_that_each_open_a_brace_are_read_past():
    text = (
        "class Pool {\n#if NEW\n  void Get(int a) {\n#else\n  void Get() {\n#endif\n  }\n"
        "  void Put() {}\n}\n"
    )
    outline = extract(Job(text.encode(), "csharp")).outline
    assert [symbol.qualname for symbol in outline.symbols] == ["Pool", "Pool.Get", "Pool.Put"]
    assert not outline.problem


def test_deep_nesting_keeps_the_outer_symbols():
    outline = extract(Job(b"module A\n" * 1500 + b"end\n" * 1500, "ruby")).outline
    assert [symbol.qualname for symbol in outline.symbols[:2]] == ["A", "A.A"]


def test_spans_count_characters_and_survive_crlf():
    record = extract(Job('-- é😀\r\nlocal function a() end\r\nprint("é", a)\r\n'.encode(), "lua"))
    names = [record.lines.text[start:end] for start, end, *_ in record.outline.each_mention()]
    assert names == ["print", "a"]
