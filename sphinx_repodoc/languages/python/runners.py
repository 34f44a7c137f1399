"""Work out the command that runs a Python test file."""

import re
import shlex
from collections.abc import Sequence

from sphinx_repodoc.addresses import join
from sphinx_repodoc.linking.catalog import File, ancestors
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import NONE, Flag, Symbol

_PYTEST_SETTINGS = re.compile(r"^\[(?:tool[.:])?pytest\b", re.MULTILINE)
_SETTINGS_FILES = ("pyproject.toml", "setup.cfg", "tox.ini")


class Runners:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
        self._pytest_folders = {
            file.folder
            for name in ("conftest.py", "pytest.ini", *_SETTINGS_FILES)
            for file in catalog.by_name.get(name, ())
            if name not in _SETTINGS_FILES or _PYTEST_SETTINGS.search(file.record.lines.text)
        }

    def command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        owners = {s.parent for s in file.outline.symbols if s.flags & Flag.TEST}
        unit = {owner for owner in owners if self._is_test_case(file, owner)}
        collected = unit | {owner for owner in owners if self._pytest_collects(file, owner)}
        if not collected or not file.name.endswith(".py"):
            return None
        # A case of a mixin runs only through the classes that derive from it.
        if not all(case.parent in collected for case in cases):
            cases = ()
        folders = ancestors(file.path)
        uses_pytest = self._pytest_folders.intersection(folders) or any(
            found.text == "pytest" for found in file.outline.imports
        )
        if uses_pytest or collected != unit:
            path = f"./{file.path}" if file.path.startswith("-") else file.path
            names = [f"{path}::{case.qualname.replace('.', '::')}" for case in cases]
            return shlex.join(["pytest", *(names or [path])])
        return self._django(file, cases) or self._unittest(file, cases)

    def _pytest_collects(self, file: File, owner: int) -> bool:
        if owner == NONE:
            return bool(re.fullmatch(r"test.*\.py|.*_test\.py", file.name))
        return file.outline.symbols[owner].name.startswith("Test")

    def _is_test_case(self, file: File, owner: int) -> bool:
        if owner == NONE:
            return False
        resolver = self._resolver
        # Judged by the names as written, as the base may be chosen at run time.
        return any(
            base.text.endswith("TestCase")
            for ancestor in resolver.lineage(Value(Is.SYMBOL, file.id, owner))
            if ancestor.kind == Is.SYMBOL
            for base in resolver.symbol(ancestor).bases
        )

    def _django(self, file: File, cases: Sequence[Symbol]) -> str | None:
        """Django's tests need its settings, which only the project's own runner provides."""
        for folder in ancestors(file.path):
            for name, arguments in (("manage.py", ["test"]), ("runtests.py", [])):
                script = self._catalog.by_path.get(join(folder, name))
                if script and any(i.text.startswith("django") for i in script.outline.imports):
                    labels = _labels(file.path.removeprefix(folder).lstrip("/"), cases)
                    return shlex.join(["python", script.path, *arguments, *labels])
        return None

    def _unittest(self, file: File, cases: Sequence[Symbol]) -> str:
        in_package = join(file.folder, "__init__.py") in self._catalog.by_path
        # Run as a script, it finds the helpers beside it.
        if file.outline.entry_line and not any(i.text[0] == "." for i in file.outline.imports):
            return shlex.join(["python", file.path, *(case.qualname for case in cases)])
        if in_package or not file.folder:
            return shlex.join(["python", "-m", "unittest", *_labels(file.path, cases)])
        filters = [part for case in cases for part in ("-k", f"*.{case.qualname}")]
        discover = ["discover", "-s", file.folder, "-p", file.name]
        return shlex.join(["python", "-m", "unittest", *discover, *filters])


def _labels(path: str, cases: Sequence[Symbol]) -> list[str]:
    module = path.removesuffix(".py").replace("/", ".")
    return [f"{module}.{case.qualname}" for case in cases] or [module]
