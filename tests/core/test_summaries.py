"""The sentence for each file and folder, and the comments that it is taken from."""

import textwrap

import pytest

from sphinx_repodoc.syntax.prose import first_sentence


def summaries(tree, files, **settings):
    repository = tree.analyse(files, **settings).repository
    return {path: repository.summaries[path].text for path in repository.spelled}


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Reads U.S. Navy gauges vs. Others. More.", "Reads U.S. Navy gauges vs. Others."),
        ("Holds rods, a.k.a. Staffs, in rows. More.", "Holds rods, a.k.a. Staffs, in rows."),
        ("After Donald E. Knuth. More.", "After Donald E. Knuth."),
        ("Written in C. It is fast.", "Written in C."),
        ("Sorts (see Ch. Two) the rows. More.", "Sorts (see Ch. Two) the rows."),
        ("Opens the socket. close() ends it.", "Opens the socket."),
        ("Reads ints, floats etc. from text.", "Reads ints, floats etc. from text."),
        ("Needs version 1.2 of it. More.", "Needs version 1.2 of it."),
        ("Joins :class:`B` and\n:class:`C`.\n:param a: x", "Joins B and C."),
        ("Opens it\n@param a the file", "Opens it"),
        ("Opens a gauge\nFIXME: slow.", "Opens a gauge"),
        ("Opens a gauge\nThis is slow.", "Opens a gauge"),
        ("Controls the JVM\nIt is global.", "Controls the JVM"),
        ("Starts a pane\nusage: pane [-h]", "Starts a pane"),
        ("Wraps the API of\nGoogle Maps.", "Wraps the API of Google Maps."),
        ("Reads these:\n- ints\n- floats", "Reads these…"),
        (">>> read(1)\n2\n\nReads gauges.", "Reads gauges."),
        ("```js\nread(1);\n\nread(2);\n```\nReads gauges.", "Reads gauges."),
        (".. currentmodule:: a\n\nReads gauges.", "Reads gauges."),
        ("读取数据。然后保存。", "读取数据。"),
    ],
)
def test_a_sentence_ends_where_the_authors_does(text, sentence):
    assert first_sentence(text) == sentence


def test_what_is_addressed_to_a_tool_or_a_directive_is_no_purpose(tree):
    files = {
        "run.py": '# /// script\n# dependencies = ["rich"]\n# ///\n\ndef go(): ...\n',
        "a.h": "#pragma once\n\n// Skip the debug library.\n#if DEBUG\n#endif\nint rise(void);\n",
        "signals.py": "import a\n# Only ours go here.\n_all = a.New()\nstarted = _all.add()\n",
        "de/a.po": '# Translators:\n# A. Name, 2020\nmsgid ""\n',
    }
    found = summaries(tree, files)
    assert found["run.py"] == "Defines the function go."
    assert found["a.h"] == "Declares the function rise."
    assert found["signals.py"] == "Defines the variables started and _all; calls a.New."
    assert found["de"] == "Only a.po: One language's translations of messages, for gettext."


def test_a_comment_that_names_the_file_may_follow_its_first_statements(tree):
    files = {
        "deb.sh": "set -e\n\n# This script builds a package. Run it by hand.\n\nmake\n",
        "a.py": "import os\n\n# This module reads gauges.\n\ndef go(): ...\n",
        "b.py": "import os\n\n# This module reads gauges.\nimport gauges\ndef go(): ...\n",
        "c.py": "import os\n\n# This file is too long.\n\ndef go(): ...\n",
    }
    found = summaries(tree, files)
    assert found["deb.sh"] == "This script builds a package."
    assert found["a.py"] == "This module reads gauges."
    assert found["b.py"] == found["c.py"] == "Defines the function go."


def test_a_title_a_label_or_a_remark_on_the_next_lines_gives_way(tree):
    files = {
        "tag.py": '"""\nTagged JSON\n~~~~~~~~~~~\n\nKeeps the types that JSON lacks.\n"""\n',
        "see.py": '"""\nTagged JSON\n~~~~~~~~~~~\n\nSee the manual.\n"""\n',
        "pool.py": 'class Pool:\n    """Main object."""\n    def lend(self): ...\n',
        "a.sh": "# Both arms of the following if are alike.\nif true; then :; fi\nrun() { :; }\n",
        "a.c": "#include <a.h>\n// Forward declare some kernels\nint f(void);\n",
    }
    found = summaries(tree, files)
    assert found["tag.py"] == "Keeps the types that JSON lacks."
    assert found["see.py"] == "Tagged JSON"
    assert found["pool.py"] == "Defines the class Pool, with the method lend."
    assert found["a.sh"] == "Defines the function run."
    assert found["a.c"] == "Declares the function f."


def test_a_file_without_a_name_to_look_for(tree):
    files = {
        "cli.py": "def main(): ...\ndef log(): ...\n",
        "run.py": "from cli import log, main\nmain()\nlog()\nlog()\nprint()\n",
        "de.js": "// German words.\n\nexport default 1;\n",
        "de.d.ts": 'import type { E } from "./e";\nexport default function (): E;\n',
        "a.js": 'Object.defineProperty(exports, "a", { get: function () {} });\n',
    }
    found = summaries(tree, files)
    assert found["run.py"] == "5 lines of Python; calls log and main."
    assert found["de.d.ts"] == "Declares the types of de.js: German words."
    assert found["a.js"] == "1 line of JavaScript."


def test_a_leading_example_is_passed_over(tree):
    text = "//! ```\n//! let x = 1;\n//! ```\n//!\n//! Reads gauges.\n"
    assert summaries(tree, {"a.rs": text})["a.rs"] == "Reads gauges."


@pytest.mark.parametrize(
    "comment",
    [
        "// PLEASE DO NOT ADD ANY INCLUDES HERE",
        "// Do not reorder these includes.",
        "// Keep the list below sorted.",
        "// Any new field here must be reflected in the table.",
        "// NOTE: this must come first.",
        "// To stay portable: DO NOT throw here.",
        "// For background see the tracker.",
        "// Background: https://example.org/a/long/address",
        "// - one\n// - two",
        "// Translators:\n// A. Name, 2020",
        "// Original code was refactored and moved from old.c",
        "// We need this for old compilers.",
        "// Adapted from another project's parser.",
        "// This file is part of the gauge project.",
        "/* -*- Mode: C++; tab-width: 8 -*- */",
        "/* vim: set ts=8 sts=2: */",
        "/** @license MIT\n *\n * See the terms in the root folder.\n */",
        "/** @addtogroup gauges */",
        "// int old(void);",
        "/**\n * @code\n * read(1);\n * @endcode\n */",
    ],
)
def test_a_stray_comment_is_no_purpose(tree, comment):
    code = "\n\nint rise(void);\n"
    found = summaries(tree, {"a.h": comment + code, "b.h": f"{comment}\n\n// Tide tables.{code}"})
    assert found["a.h"] == "Declares the function rise."
    assert found["b.h"] == "Tide tables."


@pytest.mark.parametrize(
    "tagged",
    [
        "@module tides\n * Helpers for tides.",
        "@module tides\n *\n * @description Helpers for tides.",
        "Helpers for tides.\n * @packageDocumentation",
        "@file\n * Helpers for tides.",
        "@fileoverview Helpers for tides.\n * @license MIT",
    ],
)
def test_a_comment_that_is_tagged_as_the_files_is_not_the_first_symbols(tree, tagged):
    found = tree.analyse(
        {"a.ts": f"'use strict';\n/**\n * {tagged}\n */\nexport function f() {{}}\n"}
    )
    assert found.repository.summaries["a.ts"].text == "Helpers for tides."
    assert found.symbol("a.ts", "f").doc == ""


def test_a_purpose_may_start_as_a_reminder_does(tree):
    purpose = "Keep the readings of each gauge."
    assert summaries(tree, {"a.py": f'"""{purpose}"""\n'})["a.py"] == purpose


def test_a_heading_or_a_note_for_a_bundler_is_no_symbols_comment(tree):
    code = """
        import "x";
        //////////   WATER LEVELS   //////////
        export function rise() {}
        export const tide = /*@__PURE__*/ rise();
        /*#__NO_SIDE_EFFECTS__*/
        export function fall() {}
        // ---- Turns the tide ----
        export function turn() {}
        """
    found = tree.analyse({"a.ts": textwrap.dedent(code)})
    docs = [found.symbol("a.ts", name).doc for name in ("rise", "tide", "fall", "turn")]
    assert docs == ["", "", "", "Turns the tide"]


def test_a_comment_that_points_back_belongs_to_what_is_before_it(tree):
    header = """
        struct tide {
            int high;
            ///< The high mark.
            int low;
        };
        enum phase {
            EBB,
            /**< Going out. */
            FLOOD
        };
        int rise(void);
        //!< Makes it rise.
        //! Makes it fall.
        int fall(void);
        extern int one, /*!< The first. */
                   two; /*!< The second. */
        //! The most gauges.
        #ifndef LIMIT
        #define LIMIT 4
        #endif
    """
    symbols = tree.analyse({"a.h": header}).file("a.h").record.symbols
    assert {symbol.name: symbol.doc for symbol in symbols if symbol.doc} == {
        "high": "The high mark.",
        "EBB": "Going out.",
        "rise": "Makes it rise.",
        "fall": "Makes it fall.",
        "one": "The first.",
        "two": "The second.",
        "LIMIT": "The most gauges.",
    }


def test_without_a_purpose_the_main_symbols_comment_is_used(tree):
    found = summaries(
        tree,
        {
            "pool.py": 'def helper():\n    """Helps you."""\nclass Pool:\n    """Lends a **line**."""\n',
            "tools.py": "".join(f'def {n}():\n    """Does {n} well."""\n' for n in "abc"),
            "use.py": "import tools\n" + "tools.b()\n" * 9,
            "crc.h": "#include <a.h>\n/** Sums the bytes. */\nint crc(void);\n",
            "crc.c": '#include "crc.h"\nint crc(void) { return 0; }\n',
            "told.py": '"""Not heard."""\n',
        },
        descriptions={"told.py": "Said in conf.py."},
    )
    assert found["pool.py"] == "Defines Pool: Lends a line."
    assert found["tools.py"] == "Defines b, among other functions: Does b well."
    assert found["crc.c"] == "Defines crc: Sums the bytes."
    assert found["told.py"] == "Said in conf.py."


def test_without_a_comment_a_file_says_what_it_mainly_holds(tree):
    found = summaries(
        tree,
        {
            "pkg/__init__.py": "from . import fields\nfrom .pool import Pool\n",
            "pkg/fields.py": "".join(f"class {name}(Field): ...\n" for name in "ABCD"),
            "pkg/pool.py": "class Pool(Base):\n    def get(self): ...\n    def _hide(self): ...\n",
            "pkg/run.py": "from . import pool\nprint(pool)\n",
            "pkg/all.h": '#include "a.h"\n#include <b.h>\n',
            "tests/test_pool.py": "from pkg import Pool\ndef test_get():\n    Pool()\n",
            ".github/workflows/a.yml": "name: Tests\non: push\njobs:\n  unit:\n    steps: []\n",
            "none.rs": "struct Null;\ntrait Check {}\nimpl Clone for Null {}\nimpl Check for Null {}\n",
            "app.js": "var app = {};\napp.use = function () {};\nfunction log() {}\n",
            ".gitignore": "*.o\n",
            "deploy.yml": "version: 1\nhosts:\n" + "  - a\n" * 4,
        },
    )
    assert found["pkg/__init__.py"] == "Imports the names fields and Pool."
    assert found["pkg/fields.py"] == "Defines subtypes of Field, such as A, B and C."
    assert found["pkg/pool.py"] == "Defines the class Pool, a subtype of Base, with the method get."
    assert found["pkg/run.py"] == "2 lines of Python, using pool."
    assert found["pkg/all.h"] == "2 lines of C, using a.h and b.h."
    assert found["tests/test_pool.py"] == "Holds 1 test case that uses pkg/pool.py: test_get."
    assert found[".github/workflows/a.yml"] == "The workflow “Tests”, with the job unit."
    assert found["none.rs"] == "Defines the struct Null, implementing Check."
    assert found["app.js"] == "Defines the variable app, with the method use."
    assert found[".gitignore"] == "Patterns of the files that git ignores."
    assert found["deploy.yml"] == "6 lines of YAML, most of them under hosts."


def test_the_page_that_covers_a_module_describes_it_and_is_named(tree):
    found = tree.analyse(
        {
            "pkg/__init__.py": "",
            "pkg/json.py": "def dump(): ...\n",
            "pkg/mail/__init__.py": "",
            "pkg/cache.py": "def get(): ...\n",
            "pkg/late.py": "def get(): ...\n",
            "docs/mail.rst": "Mail\n====\n\n.. module:: pkg.mail\n   :synopsis: Sends\n      mail.\n",
            "docs/cache.rst": "Cache\n=====\n\n.. automodule:: pkg.cache\n\nKeeps answers.\n",
            "docs/json.rst": "JSON\n====\n\n.. module:: json\n   :synopsis: Not our module.\n",
            "docs/all.rst": "All\n===\n\nOn everything.\n\nLate\n----\n\n.. module:: pkg.late\n",
        }
    )
    summaries = found.repository.summaries
    assert summaries["pkg/mail"] == ("Sends mail.", True, "docs/mail.rst", 4)
    assert summaries["pkg/cache.py"] == ("Keeps answers.", True, "docs/cache.rst", 6)
    assert not summaries["pkg/json.py"].is_authors
    assert not summaries["pkg/late.py"].is_authors


def test_folders(tree):
    repository = tree.analyse(
        {
            ".github/README.md": (
                "<table><tr><td><p>Buy our sponsor's goods.</p></td></tr></table>\n\n"
                "# Tides\n\nPredicts the tides.\n"
            ),
            "README.md": "# Old\n\nAn older note.\n",
            "pyproject.toml": '[project]\nname = "My-Tides"\ndescription = "Tide tables."\n',
            "src/my_tides/__init__.py": "",
            "pkg/__init__.py": '"""Pools of things. More follows."""\n',
            "pkg/README.md": "Mind the gap in one.py.\n",
            "web/package.json": '{\n"description": "The front end."\n}\n',
            "crate/Cargo.toml": '# Keys are sorted here.\n[package]\nname = "c"\n',
            "crate/src/net.rs": "//! Talks to gauges.\n",
            "crate/src/net/tcp.rs": "fn open() {}\n",
            "go/a.go": "// Package tide reads gauges.\npackage tide\n",
            "plain/pool.py": 'class Pool:\n    """Lends connections."""\n',
            "plain/empty.py": "",
            "locale/de/a.po": "#\n",
            "locale/fr/a.po": "#\n",
        }
    ).repository
    found = {path: repository.summaries[path] for path in repository.catalog.folders}
    assert {path: (one.text, one.source) for path, one in found.items() if one.is_authors} == {
        "": ("Predicts the tides.", ".github/README.md"),
        "src/my_tides": ("Tide tables.", "pyproject.toml"),
        "pkg": ("Pools of things.", "pkg/__init__.py"),
        "web": ("The front end.", "web/package.json"),
        "crate/src/net": ("Talks to gauges.", "crate/src/net.rs"),
        "go": ("Package tide reads gauges.", "go/a.go"),
    }
    expected = "Python files, led by pool.py, which defines Pool: Lends connections."
    assert found["plain"].text == expected
    assert found["locale"].text == "Gettext Catalog files, in de/ and fr/."


def test_a_folder_without_code_names_its_children(tree):
    summaries = tree.analyse(
        {
            "blog/index.html": "<p>1</p>\n",
            "blog/posts/a.html": "<p>2</p>\n",
            "art/icon.svg": "<svg/>\n",
            "art/shot.PNG": b"\x89PNG\0",
        }
    ).repository.summaries
    assert summaries["blog"].text == "HTML files: index.html and posts/."
    assert summaries["art"].text == "Images: icon.svg and shot.PNG."


def test_a_folder_is_what_it_is_mainly_for(tree):
    repository = tree.analyse(
        {
            "docs/guide.rst": "Words. " * 200,
            "docs/plot.py": "def plot(): pass\n",
            "lib/pool.go": "package lib\nfunc Open() {}\n",
            **{f"lib/{name}_test.go": "package lib\nfunc TestIt() {}\n" for name in "ab"},
            "demo/a.js": "// first run:\n// $ npm install\n\nfunction show() {}\n",
        }
    ).repository
    assert repository.summaries["docs"].text.startswith("reStructuredText files")
    assert repository.summaries["lib"].text.startswith("Go files")
    assert repository.summaries["demo"].text == "Only a.js, which defines the function show."


def test_a_command_is_described_by_what_it_tells_its_users(tree):
    main = 'if __name__ == "__main__":\n    run()\n'
    parser = (
        'import argparse\ndef run():\n    argparse.ArgumentParser(description="Draws tides.")\n'
    )
    found = tree.analyse(
        {
            "load.py": 'class Command:\n    help = (\n "Loads the "\n "gauges. Slow."\n)\n',
            "draw.py": parser + main,
            "library.py": parser,
            "filled.py": 'class Command:\n    help = "Loads %s at once" % what\n',
        }
    ).repository.summaries
    assert found["load.py"] == ("Loads the gauges.", True, "load.py", 2)
    assert found["draw.py"] == ("Draws tides.", True, "draw.py", 3)
    assert found["library.py"].text == "Defines the function run."
    assert not found["filled.py"].is_authors


def test_where_its_names_say_little_a_file_says_what_it_does(tree):
    words = "".join(f'  a{n}: "Valeur trop {"très " * n}grande",\n' for n in range(8))
    found = summaries(
        tree,
        {
            "ship.sh": 'set -e\nurl=$1\necho go\ncurl "$url" | tar x\ncurl "$url.sig"\n',
            "fr.js": f"export function error() {{ return {{\n{words}}} }}\n",
            "all.js": 'export * from "./fr.js";\nexport { a } from "./de.js";\n',
            "index.js": 'module.exports = require("./all");\n',
            "ops.py": "class AddField:\n    def check(self): ...\n",
            "0002.py": "import ops\nclass Step:\n    steps = [ops.AddField().check()]\n",
            "pool.h": "class Pool { Pool(); void lend(); };\n",
            "pool.cc": '#include "pool.h"\nPool::Pool() {}\nvoid Pool::lend() {}\n',
        },
    )
    assert found["ship.sh"] == "Defines the variable url; runs curl and tar."
    sample = f"Valeur trop {'très ' * 7}grande"
    assert found["fr.js"] == f"Defines the function error; holds text such as “{sample}”."
    assert found["all.js"] == "Passes on the exports of fr.js and de.js."
    assert found["index.js"] == "Passes on the exports of all."
    assert found["0002.py"] == "Defines the class Step, with the field steps; calls AddField."
    assert found["pool.cc"] == "Implements Pool, with the member lend."


def test_a_label_that_only_repeats_the_name_is_followed_by_more(tree):
    code = "\nclass Store:\n    def get(self): ...\n"
    found = summaries(
        tree,
        {
            "cache/base.py": f'"""Base cache classes."""{code}',
            "cache/disk.py": f'"""On disk."""{code}',
        },
    )
    more = "Defines the class Store, with the method get."
    assert found["cache/base.py"] == f"Base cache classes. {more}"
    assert found["cache/disk.py"] == "On disk."


def test_a_change_log_is_no_place_to_start(tree):
    files = {"docs/changelog.md": "# Changes\n" + "\nFixed.\n" * 200, "docs/use.md": "# Use\n"}
    assert tree.analyse(files).repository.ranking.starts["docs"] == ["docs/use.md"]


def test_a_small_file_or_folder_names_its_users(tree):
    found = summaries(
        tree,
        {
            "arch/users.h": "int count_users(void);\n",
            "main.c": '#include "arch/users.h"\n',
            "look/a.css": "nav .menu { top: 0 }\n.menu a { top: 1px }\n",
            "data/a.csv": "1,2\n",
            "data/b.csv": "3,4\n",
            "README.md": "See [the table](data/a.csv).\n",
            "build/A.class": b"\xca\xfe\0",
            "build/B.class": b"\xca\xfe\0",
            "_tide": "#compdef tide\n\n# Completes the options.\n\n_arguments -s\n",
        },
    )
    assert found["arch/users.h"] == "Declares the function count_users; is imported by main.c."
    assert found["look/a.css"] == "2 lines of CSS; styles menu, nav and a."
    assert found["data"].endswith(": a.csv and b.csv. Some of it is named in README.md.")
    assert found["build"] == "Only .class files, which are not shown: A.class and B.class."
    assert found["_tide"] == "Completes the options."


def test_a_constructors_comment_gives_way_to_its_methods(tree):
    code = """
        var path = require("path");

        /** Initialize a new View with the given name. */
        function View(name) {}
        View.prototype.render = function () {};
    """
    assert summaries(tree, {"view.js": code})["view.js"] == (
        "Defines the function View, with the method render."
    )


def test_pages_tables_and_text_show_their_opening(tree):
    found = summaries(
        tree,
        {
            "runs/raw.csv": "name,seconds\nrg,1\n",
            "runs/notes": "----\nslow on Mondays\n",
            "login.html": "{% block title %}Log in{% endblock %}\n",
            "page.html": '{% extends "base.html" %}\n',
            "Dockerfile": "FROM debian:12 AS base\nRUN true\n",
            ".cache/CACHEDIR.TAG": "Signature: 8a47\n",
        },
    )
    assert found["runs/raw.csv"].endswith("; has the columns name and seconds.")
    assert found["runs/notes"] == "2 lines of text; starts with “slow on Mondays”."
    assert found["runs"].endswith(": notes and raw.csv; raw.csv has the columns name and seconds.")
    assert found["login.html"].endswith("; is titled “Log in”.")
    assert found["page.html"].endswith("; extends base.html.")
    assert found["Dockerfile"] == "2 lines of Docker; builds on the image debian:12."
    assert found[".cache"] == "A tool's cache, as its CACHEDIR.TAG says."


@pytest.mark.parametrize("middle", ["    depends on libc", "**depends on libc**"])
def test_the_first_piece_of_a_sentence_over_several_paragraphs_is_no_purpose(tree, middle):
    text = f"The code here\n\n{middle}\n\nand nothing else.\n"
    assert not tree.analyse({"a.md": text}).repository.summaries["a.md"].is_authors
