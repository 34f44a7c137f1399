"""Files as people save them: line ends, encodings and languages."""

import pytest

from sphinx_repodoc.discovery.decoding import decode, is_binary
from sphinx_repodoc.discovery.detect import detect_language
from sphinx_repodoc.lines import Lines

PYTHON = '"""Café crème."""\nfrom errors import Empty\n\n\ndef take():\n    raise Empty("é")\n'
C = '/* Café crème. */\n#define API\n#include "a.h"\nclass API Pool { void take(); };\n'
JAPANESE = "# これは日本語のコメントです。\ndef take():\n    pass\n"


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        (b"", []),
        (b"\n\na", ["", "", "a"]),
        (b"a\r\nb\nc\r\n", ["a", "b", "c"]),
        (b"a\rb\r", ["a", "b"]),
        (b"a\x0cb\nc\rd\n", ["a\fb", "c\rd"]),
        ("a\u2028b\n\tc\n".encode(), ["a\u2028b", "\tc"]),
    ],
)
def test_only_line_ends_end_lines(content, rows):
    lines = Lines(decode(content).text)
    assert [lines.row(number + 1) for number in range(len(lines))] == rows


@pytest.mark.parametrize(
    ("text", "encoding", "guessed"),
    [
        (PYTHON, "utf-8-sig", False),
        (PYTHON, "utf-16", False),
        (PYTHON, "utf-32", False),
        (PYTHON, "cp1252", True),
        ("# “quoted” – 5 €\n", "cp1252", True),
        (JAPANESE, "shift_jis", True),
        ("# Это комментарий на русском языке, и он довольно длинный.\n", "cp1251", True),
        ("# -*- coding: koi8-r -*-\n# да\n", "koi8-r", False),
        ("# coding: nonsense\n# é\n", "utf-8", False),
        ("# coding: utf-16\n# é\n", "utf-8", False),
    ],
)
def test_encodings(text, encoding, guessed):
    content = text.encode(encoding)
    assert not is_binary(content)
    decoded = decode(content)
    assert (decoded.text, decoded.guessed) == (text, guessed)


def test_every_way_of_saving_gives_the_same_symbols_and_imports(tree):
    def saved(text):
        yield from (text.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252"))
        yield from (text.replace("\n", end).encode() for end in ("\r\n", "\r"))

    files = {"errors.py": "class Empty(Exception): ...\n", "a.h": ""}
    files |= {f"v{number}.py": content for number, content in enumerate(saved(PYTHON))}
    files |= {f"v{number}.h": content for number, content in enumerate(saved(C))}
    found = tree.analyse(files)
    for number in range(6):
        assert found.symbols(f"v{number}.py") == ["function take"]
        assert found.links(f"v{number}.py", 6) == {"Empty": "errors.py::Empty"}
        assert sorted(found.symbols(f"v{number}.h")) == [
            "class Pool",
            "macro API",
            "method Pool::take",
        ]
        assert found.imports(f"v{number}.h") == {"a.h": ["a.h"]}
        assert found.file(f"v{number}.py").record.summary == "Café crème."


def test_a_stray_nul_does_not_make_source_binary():
    assert not is_binary(PYTHON.encode() + b"END = '\0'\n")
    assert is_binary(PYTHON.encode("cp1252") + b"\0")
    assert is_binary(b"a\0b\0c\0")


def test_a_link_wraps_exactly_the_name_after_an_emoji(tree):
    found = tree.analyse({"a.py": 'def greet(): ...\nprint("🎉🎉", greet())\n'})
    assert found.links("a.py", 2) == {"greet": "a.py::greet"}


@pytest.mark.parametrize(
    ("path", "content", "language"),
    [
        ("CMakeLists.txt", b"", "cmake"),
        ("Dockerfile", b"", "docker"),
        ("Dockerfile.dev", b"", "docker"),
        ("Makefile", b"", "make"),
        ("bin/deploy", b"#!/usr/bin/env python3\n", "python"),
        ("bin/run", b"#!/bin/sh\n", "bash"),
        ("MAIN.C", b"#include <stdio.h>\nint main(void) {}\n", "c"),
        ("main.C", b"#include <vector>\n", "cpp"),
        ("SETUP.PY", b"", "python"),
        ("page.tsx", b"", "tsx"),
        ("tsconfig.json", b"// comment\n{}", "json"),
        ("a.h", b"/* a::b, the namespace x { */\nint f(void);\n", "c"),
        ("a.h", b"namespace net {\n}\n", "cpp"),
        ("a.h", b"struct A { virtual void f(); };\n", "cpp"),
        ("a.h", b"struct B : A {};\n", "cpp"),
        ("a.h", b"struct page { void *virtual; };\n", "c"),
        ("config.h.in", b"", "c"),
        ("kernel.cu", b"", "cuda"),
        ("index.html", b"", "html"),
        ("LICENSE", b"", "text"),
        ("app_de.ts", b'<?xml version="1.0"?>\n<TS>', "xml"),
        ("family.pl", b"parent(X, Y) :- father(X, Y).\n", "prolog"),
        ("tool.pl", b"use strict;\n", "perl"),
        ("proof.v", b"Theorem plus : True.\n", "coq"),
        ("adder.v", b"module adder;\nendmodule\n", "verilog"),
        ("blur.fs", b"#version 330\n", "glsl"),
        ("main.d", b"main.o: main.c\n", "make"),
        ("tool", b"#!/usr/bin/env -S uv run --script\n", "python"),
        ("tool", b"#!/usr/bin/env -S NO_COLOR=1 deno run\n", "typescript"),
        ("tool", b"#!/usr/bin/env nix-shell\n#! nix-shell -i ruby\n", "ruby"),
        ("tool.cgi", b"#!/usr/bin/python3.14\n", "python"),
    ],
)
def test_languages(path, content, language):
    assert detect_language(path, content) == language


def test_the_setting_and_gitattributes_override_detection(tree):
    tree.commit({".gitattributes": "*.tpl linguist-language=Python\n", "a.tpl": "", "b.inc": ""})
    languages = [
        file.entry.language for file in tree.load(languages={"*.inc": "C++"}).catalog.files
    ]
    assert languages[1:] == ["python", "cpp"]
