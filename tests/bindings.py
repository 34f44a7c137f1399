"""Check where each line of a Python file leads."""

from textwrap import dedent


def reached(found, path="use.py"):
    """Return what the last name of each line after the imports leads to, or None."""
    rows = found.file(path).record.lines.text.splitlines()
    return {
        row: found.links(path, line).get(row.removesuffix("()").rpartition(".")[2])
        for line, row in enumerate(rows, 1)
        if "import " not in row and " = " not in row
    }


def check(tree, files, head, expected, path="use.py"):
    found = tree.analyse({**files, path: dedent(head).lstrip() + "\n".join(expected) + "\n"})
    got = reached(found, path)
    assert got == expected, {row: at for row, at in got.items() if at != expected.get(row)}
    return found
