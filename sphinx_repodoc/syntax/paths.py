"""Find the words of a build or configuration file that may be paths.

These are guesses: only linking can tell which of them name a file of the tree.
"""

import re
from collections.abc import Container

from sphinx_repodoc.model import Form
from sphinx_repodoc.syntax.sketch import Sketch

MAX_GUESSES = 5000

# A variable is part of the word, so that the tail of `$OUT/a.c` is not taken for `a.c`.
_WORD = re.compile(r"(?:\$\{\{[^{}\n]{0,80}\}\}|\$[({][\w.:-]{0,80}[)}]|://|[\w./@+~$%*?\\-])++")
_PATH = re.compile(r"(?:[\w.@+-]+/)*+[\w.@+-]+")
_FILE_NAME = re.compile(r"\.[A-Za-z]\w*$|/|^[A-Z][a-z]+file$|^(?:LICEN[CS]E|COPYING|README)$")
_OWN_FOLDER = re.compile(r"\$[({](?:CMAKE_CURRENT_(?:SOURCE|LIST)_DIR|CURDIR|srcdir)[)}]/")
_ROOT_FOLDER = re.compile(
    r"\$(?:[({]?(?:CMAKE_SOURCE_DIR|top_srcdir|GITHUB_WORKSPACE|CI_PROJECT_DIR)[)}]?"
    r"|\{\{ *github\.workspace *\}\})/"
)
# What a tool is told to pass over: the list of such a key, or one path after a `!`.
_LEFT_OUT = re.compile(
    r"^([ \t]*+)(?:- )?[\"']?[\w.-]{0,40}?(?i:ignore|exclude|omit)[\w.-]{0,40}[\"']?[ \t]*[:=]"
    r"(?:[ \t]*\[[^\]]*+|.*(?:\n\1(?:[ \t]+\S|- ).*)*+)|(?<=[\s\"'])![\w./-]+",
    re.MULTILINE,
)
_PROJECT_FOLDER = "${PROJECT_SOURCE_DIR}/"


def as_path(word: str) -> str | None:
    """Return the path that *word* may be. One that is certainly from the root starts with "/"."""
    prefix = ""
    if word.startswith("$"):
        if known := _OWN_FOLDER.match(word):
            prefix, word = "./", word[known.end() :]
        elif known := _ROOT_FOLDER.match(word):
            prefix, word = "/", word[known.end() :]
        else:
            word = word.removeprefix(_PROJECT_FOLDER)
    is_path = len(word) < 300 and _FILE_NAME.search(word) and _PATH.fullmatch(word)
    return prefix + word if is_path else None


def guess_paths(sketch: Sketch, skipped: Container[int] = ()) -> None:
    """*skipped* has the starts of words that are only part of a path."""
    text = _LEFT_OUT.sub(lambda found: " " * len(found[0]), sketch.text)
    for match in _WORD.finditer(text):
        word = match[0].rstrip(".\\")
        # After a closing brace stands the tail of a template's path.
        if sketch.text[match.start() - 1 : match.start()] in ("}", ")") or match.start() in skipped:
            continue
        if path := as_path(word):
            sketch.refer(match.start(), match.start() + len(word), path, Form.GUESS)
            if len(sketch.imports) >= MAX_GUESSES:
                return
