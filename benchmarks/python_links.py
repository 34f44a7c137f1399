"""Compare the links of a random sample of `f()` and `x.f()` calls with jedi's definitions.

Usage: python benchmarks/python_links.py PATH [--seed N] [--size N] [--answers FILE]

jedi only reads the code: it imports no extension module of the tree, and guesses no parameter
from its callers. A link is right if it leads to a line that jedi names. Links for which jedi has
no answer are listed, and count against us in the lower figure. A target that jedi finds is a
definition in the tree, other than a local variable or parameter, which we never link.
"""

import argparse
import ast
import json
import random
import warnings
from collections import Counter
from pathlib import Path

import jedi
from jedi.inference.gradual import typeshed

from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def calls_in(file):
    """Yield the path, line and column (from 0) of each called name."""
    lines = file.record.lines
    try:
        tree = ast.parse(lines.text)
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute):
            callee = node.func
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            head = lines.row(callee.end_lineno).encode()[: callee.end_col_offset]
            yield file.path, callee.end_lineno, len(head.decode()) - len(name)


def is_local(name):
    if name.type not in ("param", "statement") or name.parent().type != "function":
        return name.type == "param"
    return not name.get_line_code()[: name.column].endswith(".")


def ask_jedi(root, sample):
    """Return, for each call, its definitions as "path:line", "local" or "outside"."""
    jedi.settings.dynamic_params = False
    # jedi would answer from stubs that it bundles, in place of the tree's own code.
    typeshed.DJANGO_INIT_PATH = typeshed.TYPESHED_PATH / "absent.pyi"
    environment = jedi.InterpreterEnvironment()
    answers = []
    for path, line, column in sample:
        # As a test runner does, put the folder above the file's package on the path.
        above = next(p for p in (root / path).parents if not (p / "__init__.py").exists())
        project = jedi.Project(root, added_sys_path=[str(above)], load_unsafe_extensions=False)
        script = jedi.Script(path=root / path, project=project, environment=environment)
        try:
            names = script.goto(line, column, follow_imports=True)
        except Exception:  # jedi fails on some valid code
            names = []
        answers.append(sorted({describe(root, name) for name in names}))
    return answers


def describe(root, name):
    if not name.module_path or not name.module_path.is_relative_to(root):
        return "outside"
    return "local" if is_local(name) else f"{name.module_path.relative_to(root)}:{name.line}"


def our_link(repository, path, line, column):
    file = repository.catalog.by_path[path]
    offset = file.record.lines.starts[line - 1] + column
    for link in repository.occurrences(file):
        if link.start == offset and link.target and link.target.anchor:
            return f"{link.target.path}:{repository.symbol(link.target).line}"
    return None


def verdict(ours, theirs):
    if ours:
        return "right" if ours in theirs else "wrong" if theirs else "unconfirmed"
    return "missed" if set(theirs) - {"local", "outside"} else "neither"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=1500)
    parser.add_argument("--answers", type=Path, help="keeps jedi's answers for this sample")
    options = parser.parse_args()
    root = options.path.resolve()
    warnings.simplefilter("ignore")
    repository = load_repository(root, parse_settings({"repodoc_include": ["*.py", "*.pyi"]}))
    calls = sorted(call for file in repository.catalog.files for call in calls_in(file))
    sample = sorted(random.Random(options.seed).sample(calls, min(options.size, len(calls))))
    if options.answers and options.answers.exists():
        answers = json.loads(options.answers.read_text())
    else:
        answers = ask_jedi(root, sample)
        if options.answers:
            options.answers.write_text(json.dumps(answers))
    counts = Counter()
    for (path, line, column), theirs in zip(sample, answers, strict=True):
        ours = our_link(repository, path, line, column)
        counts[outcome := verdict(ours, theirs)] += 1
        if outcome not in ("right", "neither"):
            row = repository.catalog.by_path[path].record.lines.row(line)
            code = row[max(0, column - 40) : column + 30].strip()
            print(f"{outcome} {path}:{line} `{code}` ours={ours} jedi={theirs[:2]}")
    right, judged = counts["right"], counts["right"] + counts["wrong"]
    print(f"{len(sample)} of {len(calls)} calls: {dict(sorted(counts.items()))}")
    print(f"right, of the links that jedi can judge: {right / judged:.2%}")
    print(f"right, of all our links: at least {right / (judged + counts['unconfirmed']):.2%}")
    print(f"found, of jedi's targets in the tree: {right / (judged + counts['missed']):.2%}")


if __name__ == "__main__":
    main()
