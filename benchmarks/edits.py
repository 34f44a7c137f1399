"""Everyday edits to random files of a git work tree. Each returns the file that it changed."""

import ast
import random
import subprocess
import sys
from pathlib import Path


def _any(tree: Path, pattern: str, generator: random.Random) -> Path:
    files = sorted(file for file in tree.rglob(pattern) if file.is_file() and not file.is_symlink())
    return generator.choice(files or sys.exit(f"the tree has no file {pattern}"))


def _append(file: Path, text: str) -> Path:
    with open(file, "a", encoding="utf-8") as stream:
        stream.write(text)
    subprocess.run(["git", "add", "-f", "--", file.name], cwd=file.parent, check=True)
    return file


def add_a_sentence(tree: Path, generator: random.Random) -> Path:
    return _append(
        _any(tree, "*.rst", generator), "\nThe result is kept until the input changes.\n"
    )


def add_a_python_function(tree: Path, generator: random.Random) -> Path:
    code = f"\n\ndef count_items_{generator.randrange(1000)}(items):\n    return len(items)\n"
    return _append(_any(tree, "*.py", generator), code)


def add_a_cpp_function(tree: Path, generator: random.Random) -> Path:
    code = f"\nint count_items_{generator.randrange(1000)}(int items) {{\n  return items;\n}}\n"
    return _append(_any(tree, "*.cpp", generator), code)


def add_a_file(tree: Path, generator: random.Random) -> Path:
    file = _any(tree, "*.py", generator).with_name(f"counting_{generator.randrange(1000)}.py")
    return _append(
        file, '"""Counts."""\nimport os\n\n\ndef count_files():\n    return len(os.listdir())\n'
    )


def copy_a_file(tree: Path, generator: random.Random) -> Path:
    """Its imports change the count of dependents on the page of every file that they reach."""
    model = _any(tree, "*.py", generator)
    return _append(model.with_name(f"{model.stem}_copy.py"), model.read_text("utf-8", "replace"))


def add_a_line(tree: Path, generator: random.Random) -> Path:
    """Put it inside a Python function, so that it moves all that follows."""
    files = sorted(tree.rglob("*.py"))
    for file in generator.sample(files, len(files)):
        text = file.read_text("utf-8")
        try:
            functions = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef)]
        except SyntaxError:
            continue
        if functions := [function for function in functions if len(function.body) > 1]:
            statement = generator.choice(functions).body[-1]
            rows = text.split("\n")
            rows.insert(statement.lineno - 1, " " * statement.col_offset + "print(__name__)")
            file.write_text("\n".join(rows), "utf-8")
            return file
    sys.exit("the tree has no Python function to edit")


EDITS = (
    add_a_sentence,
    add_a_python_function,
    add_a_cpp_function,
    add_a_file,
    add_a_line,
    copy_a_file,
)
