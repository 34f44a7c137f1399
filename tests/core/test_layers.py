"""Data flows one way, and only the extension knows Sphinx."""

import ast
from pathlib import Path

import sphinx_repodoc

PACKAGE = Path(sphinx_repodoc.__file__).parent
STAGES = ["discovery", "extraction", "analysis", "pages", "output", "ext"]


def imports(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_only_the_extension_imports_sphinx():
    users = {
        file.relative_to(PACKAGE).parts[0]
        for file in PACKAGE.rglob("*.py")
        if any(name.partition(".")[0] == "sphinx" for name in imports(file))
    }
    assert users == {"ext", "cli", "__init__.py"}


def test_no_stage_imports_a_later_one():
    later = {stage: STAGES[place + 1 :] for place, stage in enumerate(STAGES)}
    later |= dict.fromkeys(["languages", "syntax", "linking"], later["extraction"])
    for stage, forbidden in later.items():
        used = {name for file in (PACKAGE / stage).rglob("*.py") for name in imports(file)}
        assert not [
            name
            for name in used
            for f in forbidden
            if f"{name}.".startswith(f"sphinx_repodoc.{f}.")
        ]
