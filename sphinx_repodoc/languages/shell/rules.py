"""Notes on shell scripts."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.shell.paths import command_words, text_of
from sphinx_repodoc.syntax.rules import Rule

_DOWNLOADERS = ("curl", "wget")
_SHELL = re.compile(r"(?:/\S*/)?(?:ba|da|k|z)?sh")
_PLAIN_HTTP = re.compile(r"""["']?http://(?!localhost|127\.|0\.0\.0\.0|\[::1\]|\$)""")


def _words(command: Node) -> list[str]:
    words = [text_of(word) for word in command_words(command)]
    while words and (words[0] == "sudo" or words[0].startswith("-")):
        words.pop(0)
    return words


def _has(command: Node, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in _words(command)[1:])


def _pipes_download(_: object, pipeline: Node) -> bool:
    commands = [words for stage in pipeline.named_children if (words := _words(stage))]
    if len(commands) < 2 or commands[0][0] not in _DOWNLOADERS:
        return False
    return any(_SHELL.fullmatch(words[0]) and "-c" not in words for words in commands[1:])


def _runs_download(_: object, node: Node) -> bool:
    if node.type == "pipeline":
        return _pipes_download(_, node)
    return _has(node, r"""(?s)"?[$<]\(\s*(?:curl|wget)\s.*""")


def _evaluates_expansion(_: object, command: Node) -> bool:
    return any(
        word.type != "raw_string" and re.search(r"(?<!\\)[$`]", text_of(word))
        for word in command_words(command)[1:]
    )


def _skips_verification(_: object, command: Node) -> bool:
    is_curl = _words(command)[0] == "curl"
    return _has(
        command, r"--insecure|-[fsSLOv]*k[fsSLOvo]*" if is_curl else "--no-check-certificate"
    )


RULES = (
    Rule(
        "sh-download-run",
        "security",
        "Download run by a shell",
        "Whatever the server sends is run, with no check of its content.",
        cwe=494,
        calls=("sh", "bash", "zsh", "/bin/sh", "/bin/bash", "source", "."),
        query="(pipeline) @note",
        when=_runs_download,
    ),
    Rule(
        "sh-eval",
        "security",
        "Expanded text run as code",
        "Whoever controls the expanded value can run any command.",
        cwe=95,
        calls=("eval",),
        when=_evaluates_expansion,
    ),
    Rule(
        "sh-tls-unverified",
        "security",
        "TLS certificate not checked",
        "Anyone on the network path can pose as the server.",
        cwe=295,
        calls=_DOWNLOADERS,
        when=_skips_verification,
    ),
    Rule(
        "sh-plain-http",
        "security",
        "Transfer without TLS",
        "Anyone on the network path can read or change what is sent.",
        cwe=319,
        calls=_DOWNLOADERS,
        when=lambda _, command: any(map(_PLAIN_HTTP.match, _words(command))),
    ),
    Rule(
        "sh-world-writable",
        "security",
        "Writable by everyone",
        "Any user of the machine can change these files.",
        cwe=732,
        calls=("chmod", "sudo"),
        when=lambda _, command: (
            _words(command)[:1] == ["chmod"]
            and _has(command, r"0?[0-7]{2}[2367]|[ug]*[ao][ugo]*[+=][rx]*w[rxX]*")
        ),
    ),
    Rule(
        "sh-parallel-jobs",
        "performance",
        "Parallel jobs",
        "Several processes run at once, so time and memory depend on the job count.",
        calls=("xargs", "make", "ninja", "parallel"),
        when=lambda _, command: (
            _words(command)[0] == "parallel"
            or _has(command, r"-P(?!1$).*" if _words(command)[0] == "xargs" else r"-j(?!1$).*")
        ),
    ),
    Rule(
        "sh-process-per-file",
        "performance",
        "One process for each file",
        "Ending `-exec` with `;` starts the command once per match, where `+` passes many at once.",
        calls=("find",),
        when=lambda _, command: _has(command, "-exec") and _has(command, r"""\\;|';'|";\""""),
    ),
    Rule(
        "sh-background-job",
        "performance",
        "Background job",
        "The script goes on while this command runs.",
        query='(program "&" @note) (compound_statement "&" @note) (do_group "&" @note)',
    ),
    Rule(
        "sh-exit-trap",
        "pattern",
        "Runs on exit",
        "The handler runs when the script ends, whether it succeeded or not.",
        calls=("trap",),
        when=lambda _, command: _has(command, "EXIT|0") and not _has(command, "-|''|\"\""),
    ),
    Rule(
        "sh-options",
        "pattern",
        "Option parsing",
        "The letters given here are the options that it accepts.",
        calls=("getopts", "getopt"),
    ),
)
