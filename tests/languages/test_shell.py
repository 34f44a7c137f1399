"""Shell scripts: symbols, sourced files, links, Bats tests and notes."""

import random

import pytest

from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.languages.shell.rules import RULES

LIBRARY = """
    #!/bin/sh
    # Helpers for the release scripts.

    readonly level=1 # how much to say

    # Print a message.
    log() { echo "$level"; }
    function stop { local level=2; echo "$level"; }
"""
SCRIPT = """
    #!/usr/bin/env bash
    HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" >/dev/null && pwd)"
    source "$HERE/../lib/common.sh"
    PATH=$PATH:bin
    main() {
      log "$level"
      LANG=C command log
      trap stop EXIT
      for level in 1 2; do echo "$level"; done
    }
    main "$@"
"""


def outline(text):
    return extract(Job(text.encode(), "bash")).outline


def test_symbols_and_links(tree):
    found = tree.analyse({"lib/common.sh": LIBRARY, "bin/release": SCRIPT, "other.sh": "log a"})
    library = found.file("lib/common.sh").record
    assert [(s.kind, s.signature, s.doc) for s in library.symbols] == [
        ("constant", "readonly level=1", "how much to say"),
        ("function", "log()", "Print a message."),
        ("function", "function stop", ""),
    ]
    assert (library.summary, library.entry_line) == ("Helpers for the release scripts.", 0)
    assert found.file("bin/release").record.entry_line == 11
    assert found.symbols("bin/release") == ["constant HERE", "constant PATH", "function main"]
    assert [found.links("bin/release", line) for line in (3, 4, 6, 7, 8, 9)] == [
        {"HERE": "bin/release::HERE", "../lib/common.sh": "lib/common.sh"},
        {},
        {"log": "lib/common.sh::log", "level": "lib/common.sh::level"},
        {},
        {"stop": "lib/common.sh::stop"},
        {},
    ]
    assert found.links_at("lib/common.sh", "local level") == found.links("other.sh", 1) == {}


FOUND = [
    '. "$(dirname "$0")/lib.sh"',
    ". `dirname $0`/lib.sh",
    "source ${BASH_SOURCE%/*}/lib.sh",
    'source "${0%/*}/../ci/lib.sh"',
    'top=$(dirname "$(dirname "$(readlink -f "$0")")"); . "${top}/ci/lib.sh"',
    'dir=$(dirname "${BASH_SOURCE[0]:-$0}"); . "$dir"/lib.sh',
    '. "$(git rev-parse --show-toplevel)/ci/lib.sh"',
    '# shellcheck source=ci/lib.sh\n. "$UNKNOWN"',
    'cd "$(dirname "$0")"; ./lib.sh',
    "(cd elsewhere); ci/lib.sh",
    "bash -e ci/lib.sh",
    'pushd "$1"; popd; ci/lib.sh',
    '. "$UNKNOWN/ci/lib.sh"',
    'exec "$(dirname "$0")/lib.sh"',
]
NOT_FOUND = [
    '. "$UNKNOWN/lib.sh"',
    "./lib.sh",
    'cd "$1"; ci/lib.sh',
    '. "$(dirname "$0")/../../ci/lib.sh"',
    ". /ci/lib.sh",
    "echo ci/lib.sh; bash -c ci/lib.sh",
]


def test_paths(tree):
    files = {f"ci/{number}.sh": text for number, text in enumerate(FOUND + NOT_FOUND)}
    found = tree.analyse({**files, "ci/lib.sh": "", "lib.sh": ""})
    for path, text in files.items():
        targets = [to for to in found.imports(path).values() if isinstance(to, list)]
        assert targets == ([["ci/lib.sh"]] if text in FOUND else []), text


def test_bats(tree):
    text = 'load helper\n\n@test "adds (two)" {\n  run add 1 2\n}\n'
    found = tree.analyse({"test/a.bats": text, "test/helper.bash": "add() { :; }"})
    assert found.symbols("test/a.bats") == ["function adds (two)"]
    assert found.links("test/a.bats", 4) == {"add": "test/helper.bash::add"}
    assert found.command("test/a.bats", "adds (two)") == (
        r"bats --filter '^(adds \(two\))$' test/a.bats"
    )
    assert found.command("test/helper.bash") is None


@pytest.mark.parametrize(
    "body",
    [
        'if [[ "$a" = *" -o b "* ]] && [[ ! "${c-}" = *" $d "* ]]; then :; fi',
        'echo "${(j: :)${(kv)options[@]}}"',
        'case "$( in',
        "if a; then :\n" + "  elif a; then :\n" * 3000 + "  fi",
        "echo " + '"$(dirname\n ' * 600 + "a" + ')"' * 600,
    ],
    ids=["globs", "zsh", "broken", "elif", "nested"],
)
def test_a_hard_function_does_not_hide_the_next(body):
    symbols = outline(f"first() {{\n  {body}\n}}\nsecond() {{\n  :\n}}\n").symbols
    assert [symbol.name for symbol in symbols] == ["first", "second"]


NOTED = {
    "sh-download-run": ("curl -fsSL $url | sudo -E bash", "curl -fsSL $url | tar x"),
    "sh-eval": ('eval "$1"', "eval 'a $b'"),
    "sh-tls-unverified": ("curl -sk $url", "wget -k $url"),
    "sh-plain-http": ("wget http://example.org/a", "curl http://localhost:80"),
    "sh-world-writable": ("sudo chmod -R 777 a", "chmod 755 a"),
    "sh-parallel-jobs": ("xargs -P4 gzip", "make -j1"),
    "sh-process-per-file": (r"find . -exec rm {} \;", "find . -exec rm {} +"),
    "sh-background-job": ("serve &", "a && b"),
    "sh-exit-trap": ("trap clean EXIT", "trap - EXIT"),
    "sh-options": ("while getopts ab: c; do :; done", "echo getopts"),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_rule(rule):
    fires, quiet = NOTED[rule.name]
    assert (rule.cwe is not None) == (rule.topic == "security")
    assert [note.rule for note in outline(fires).notes] == [rule.name]
    for text in (quiet, f"# {fires}", f"echo '{fires}'", f"cat <<'END'\n{fires}\nEND\n"):
        assert outline(text).notes == ()


def test_damaged_code_never_raises():
    chance = random.Random(0)
    whole = "\n".join([LIBRARY, SCRIPT, *FOUND, *(pair[0] for pair in NOTED.values())])
    for _ in range(100):
        text = "".join(character for character in whole if chance.random() > 0.03)
        assert all(0 <= start < end <= len(text) for start, end, *_ in outline(text).each_mention())
