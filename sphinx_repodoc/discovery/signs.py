"""What a file's first line or its text says of its language, where its name does not decide."""

import re

_MAX_BYTES = 20_000
_SHEBANG = re.compile(rb"(?:\xef\xbb\xbf)?#![ \t]*([^\n]{1,300})(?:\n#![ \t]*nix-shell([^\n]*))?")
# Programs that only start the one that is named after them.
_LAUNCHERS = {
    *("env", "busybox", "sudo", "exec", "nice", "npx", "bunx", "pnpm", "yarn", "dlx", "run"),
    *("poetry", "pipenv", "pdm", "hatch", "pixi", "conda", "bundle", "xcrun", "uvx"),
}
_INTERPRETERS = {
    program: language
    for language, programs in {
        "bash": "sh dash ash ksh mksh zsh bats openrc-run",
        "python": "pypy micropython uv pipx",
        "javascript": "node nodejs zx qjs gjs",
        "typescript": "deno bun tsx ts-node ts-node-esm vite-node",
        "rust": "rust-script cargo",
        "java": "jbang",
        "kotlin": "kscript",
        "scala": "scala-cli amm",
        "lua": "luajit texlua",
        "ruby": "jruby",
        "powershell": "pwsh",
        "splus": "rscript",
        "tcl": "tclsh wish expect",
        "haskell": "runghc runhaskell stack",
        "erlang": "escript",
        "prolog": "swipl",
        "scheme": "guile",
        "make": "gmake",
        "applescript": "osascript",
    }.items()
    for program in programs.split()
}
_XML = rb"\A\W{0,4}<(?:\?xml|!DOCTYPE|TS\b)"
_PROLOG = rb"^(?::- *\w|[a-z]\w*(?:\([^\n]*\))? *:-)"
# By suffix: the first language whose sign is in the text. Without one, the suffix's usual holds.
_SIGNS = {
    suffix: [(language, re.compile(sign, re.MULTILINE)) for language, sign in signs.items()]
    for suffix, signs in {
        ".ts": {"xml": _XML},
        ".tsx": {"xml": rb"\A\W{0,4}<(?:\?xml|tileset\b)"},
        ".rs": {"xml": _XML, "c": rb"^#pragma (?:version|rs)\b"},
        ".pl": {"perl": rb"^[ \t]*(?:use|my|sub|package) ", "prolog": _PROLOG},
        ".pro": {"prolog": _PROLOG},
        ".m": {
            "objective-c": rb"^[ \t]*(?:# *(?:import|include)|@(?:import|end)|/[/*])",
            "prolog": rb"^:- module ",
            "mathematica": rb"^(?:\(\*|BeginPackage\[)",
            "matlab": rb"^[ \t]*(?:%|function\b|classdef\b|end\b|\w+ ?= ?)",
        },
        ".v": {
            "coq": rb"^(?:Require|From|Theorem|Lemma|Definition|Inductive|Proof)\b",
            "verilog": rb"\bendmodule\b",
            "text": rb"^(?:pub )?fn \w",
        },
        ".fs": {
            "glsl": rb"^[ \t]*(?:#version |(?:precision|uniform|varying) \w|void main ?\()",
            "forth": rb"^(?:: \S+ |\\ )",
        },
        ".d": {
            "d": rb"^[ \t]*(?:module|import) [\w.]+",
            "text": rb"^[ \t]*(?:provider \w|#pragma D|\w+:[\w*]*:[\w*]*:)",
            "make": rb"^[\w./-]+(?: [\w./-]+)* ?: ",
        },
        ".cls": {
            "tex": rb"^[ \t]*\\[A-Za-z]",
            "vb.net": rb"^VERSION \d",
            "java": rb"\bclass \w+[^\n]*\{",
        },
        ".pp": {"delphi": rb"(?i)^[ \t]*(?:unit|program) \w+;"},
        ".sc": {"scala": rb"^[ \t]*(?:import|val|def|object|//> using) "},
        ".inc": {"php": rb"\A\W{0,4}<\?php"},
        ".t": {"perl": rb"^[ \t]*use [\w:]+", "text": rb"^  \$ "},
        ".r": {"rebol": rb"(?i)^rebol *\["},
    }.items()
}
SHARED_SUFFIXES = {*_SIGNS, ".cgi", ".fcgi", ".in", ".s", ".def", ".tmpl"}
"""These have several meanings, so a `#!` line counts for more."""


def by_content(suffix: str, content: bytes) -> str | None:
    signs = _SIGNS.get(suffix, ())
    return next((name for name, sign in signs if sign.search(content, 0, _MAX_BYTES)), None)


def interpreter_of(content: bytes) -> str:
    """Return the language or else the program that a `#!` line names, or ""."""
    found = _SHEBANG.match(content)
    if not found:
        return "bash" if content.startswith((b"#compdef ", b"#autoload")) else ""  # zsh's
    # nix-shell has its interpreter on the second line.
    line = found[2].partition(b"-i ")[2] if found[2] else found[1]
    for word in line.decode(errors="replace").removeprefix("-S").split():
        program = re.sub(r"[\d.]*$", "", word.removeprefix("-S").rpartition("/")[2].lower())
        if program and program not in _LAUNCHERS and not re.match(r"-|\w+=", program):
            return _INTERPRETERS.get(program, program)
    return ""
