"""Work out the command that runs a Python test file from the root.

A project's dependencies, and a package under ``src/``, are taken to be installed.
"""

import re
import shlex
from collections.abc import Sequence

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import NONE, Flag, Symbol
from sphinx_repodoc.paths import ancestors, join

_PYTEST_SETTINGS = re.compile(r"^\[(?:tool[.:])?pytest\b", re.MULTILINE)
_PYTEST_FILES = ("conftest.py", "pytest.ini")
_SETTINGS_FILES = ("pyproject.toml", "setup.cfg", "tox.ini")
_TEST_FILE = re.compile(r"test_.*\.py|tests?\.py|.*_test\.py")
_RUNS_TESTS = re.compile(r"test\w*\.main\(\)")


class Runners:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
        self._sets_up_pytest = catalog.memo(self._has_pytest_settings)
        self._holders = catalog.memo(self._find_holders)
        # Most edits of a base class leave this as it is, and with it the commands of its users.
        self._with_cases = Derived(
            catalog.index,
            "python classes with cases",
            lambda: [file.path for file in catalog.in_language("python")],
            self._find_with_cases,
        )

    def command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        unit, plain = self._holders.get(file)
        if not (unit or plain) or not file.name.endswith(".py"):
            return None
        uses_pytest = any(map(self._sets_up_pytest.get, ancestors(file.path))) or any(
            found.text == "pytest" for found in file.record.imports
        )
        if unit and not uses_pytest and (django := self._django(file, _held(cases, unit))):
            return django
        if uses_pytest or plain:
            return self._pytest(file, _held(cases, unit | plain))
        return self._unittest(file, _held(cases, unit))

    def _has_pytest_settings(self, folder: str) -> bool:
        if any(join(folder, name) in self._catalog.by_path for name in _PYTEST_FILES):
            return True
        texts = (self._catalog.text_of(join(folder, name)) for name in _SETTINGS_FILES)
        return any(map(_PYTEST_SETTINGS.search, texts))

    def _find_holders(self, file: File) -> tuple[set[int], set[int]]:
        """Return unittest's classes with cases, and what only pytest collects (NONE: the file)."""
        symbols = file.record.symbols
        unit, plain, mixins = set[int](), set[int](), set[int]()
        is_named = _TEST_FILE.fullmatch(file.name)
        if is_named and self._has_cases(file, NONE):
            plain.add(NONE)
        for index, symbol in enumerate(symbols):
            if symbol.kind != "class" or symbol.flags & Flag.LOCAL:
                continue
            lineage = self._resolver.lineage(Value(Is.SYMBOL, file.id, index))
            classes = [value for value in lineage if value.kind == Is.SYMBOL]
            if not any(self._has_cases(self._catalog.files[c.file], c.symbol) for c in classes):
                continue
            # Judged by the names as written, as the base may be chosen at run time.
            bases = (base.text for c in classes for base in self._resolver.symbol(c).bases)
            if symbol.parent == NONE and any(base.endswith("TestCase") for base in bases):
                unit.add(index)
                mixins.update(c.symbol for c in classes if c.file == file.id)
            elif is_named and all(name.startswith("Test") for name in symbol.qualname.split(".")):
                plain.add(index)
        return unit, plain - mixins

    def _has_cases(self, file: File, owner: int) -> bool:
        anchors = self._with_cases.get(file.path)
        return bool(anchors) and _anchor(file, owner) in anchors

    def _find_with_cases(self, path: str) -> dict[str, None]:
        file = self._catalog.by_path[path]
        cases = (symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST)
        return dict.fromkeys(_anchor(file, case.parent) for case in cases)

    def _pytest(self, file: File, cases: Sequence[Symbol]) -> str:
        path = _argument(file.path)
        names = [f"{path}::{case.qualname.replace('.', '::')}" for case in cases]
        # Only `python -m` puts the root on the path, unless pytest does so for a file of its own.
        has_root = not self._import_base(file) or "conftest.py" in self._catalog.by_path
        module = ["python", "-m"] if not has_root and self._needs_root(file) else []
        return shlex.join([*module, "pytest", *(names or [path])])

    def _django(self, file: File, cases: Sequence[Symbol]) -> str | None:
        """Django's tests need its settings, which only the project's own runner provides."""
        for folder in ancestors(file.path):
            for name, arguments in (("manage.py", ["test"]), ("runtests.py", [])):
                script = self._catalog.by_path.get(join(folder, name))
                if script and any(i.text.startswith("django") for i in script.record.imports):
                    labels = _labels(file.path.removeprefix(folder).lstrip("/"), cases)
                    return shlex.join(["python", _argument(script.path), *arguments, *labels])
        return None

    def _unittest(self, file: File, cases: Sequence[Symbol]) -> str:
        base = self._import_base(file)
        if base == file.folder and self._is_script(file):
            return shlex.join(["python", _argument(file.path), *(case.qualname for case in cases)])
        if not base:
            return shlex.join(["python", "-m", "unittest", *_labels(file.path, cases)])
        discover = ["discover", "-s", _argument(file.folder), "-p", file.name]
        if base != file.folder:
            discover += ["-t", _argument(base)]
        filters = [part for case in cases for part in ("-k", f"*.{case.qualname}")]
        return shlex.join(["python", "-m", "unittest", *discover, *filters])

    def _is_script(self, file: File) -> bool:
        lines, entry = file.record.lines, file.record.entry_line
        if not entry or not _RUNS_TESTS.search(lines.text, lines.starts[entry - 1]):
            return False
        return not file.folder or not self._needs_root(file)

    def _import_base(self, file: File) -> str:
        """Return the folder above the file's outermost package."""
        known = self._catalog.by_path
        return next((f for f in ancestors(file.path) if join(f, "__init__.py") not in known), "")

    def _needs_root(self, file: File) -> bool:
        """Tell whether the file imports a module that lies directly in the root."""
        return any(
            value.kind == Is.MODULE and value.name == found.text.replace(".", "/")
            for index, found in enumerate(file.record.imports)
            for value in self._resolver.located(file, index).values
        )


def _anchor(file: File, owner: int) -> str:
    return file.record.anchor(owner) if owner != NONE else ""


def _held(cases: Sequence[Symbol], holders: set[int]) -> Sequence[Symbol]:
    """A case of a mixin runs only through its subclasses, so then the whole file is run."""
    return cases if all(case.parent in holders for case in cases) else ()


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _labels(path: str, cases: Sequence[Symbol]) -> list[str]:
    module = path.removesuffix(".py").replace("/", ".")
    return [f"{module}.{case.qualname}" for case in cases] or [module]
