"""Only a checker's marker for the very risk acknowledges a note."""

import pytest

SHELL = "import subprocess\nsubprocess.run(line, shell=True)  # %s\n"
C_SHELL = "void f(char *line) { system(line); } // %s\n"
EVAL = "eval(line); // %s\n"


@pytest.mark.parametrize(
    ("path", "code", "is_acknowledged"),
    [
        *(("a.py", SHELL % marker, True) for marker in ("nosec", "nosec B602", "noqa: E501, S602")),
        *(("a.py", SHELL % marker, False) for marker in ("noqa", "noqa: E501", "nosec B101")),
        ("a.c", C_SHELL % "NOLINT(cert-env33-c)", True),
        ("a.c", C_SHELL % "NOLINT", False),
        ("a.js", EVAL % "eslint-disable-line no-eval", True),
        ("a.js", EVAL % "eslint-disable-line max-len -- eval is long", False),
    ],
)
def test_markers(tree, path, code, is_acknowledged):
    [note] = tree.analyse({path: code}).file(path).record.notes
    assert note.acknowledged == is_acknowledged
