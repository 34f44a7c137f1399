"""Work out the command that runs a Python test file from the root.

A project's dependencies, and a package under ``src/``, are taken to be installed.
"""

import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.languages.python.projects import Collection, Projects
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, Flag, Symbol
from sphinx_repodoc.paths import ancestors, join

_RUNS_TESTS = re.compile(r"test\w*\.main\(\)")


class Runners:
    def __init__(self, resolver: Resolver, projects: Projects) -> None:
        self._projects = projects
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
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
        uses_pytest = self._is_set_up(file) or any(i.text == "pytest" for i in file.record.imports)
        if unit and not uses_pytest and (django := self._django(file, _held(cases, unit))):
            return django
        if uses_pytest or plain:
            return self._pytest(file, _held(cases, unit | plain))
        return self._unittest(file, _held(cases, unit))

    def _is_set_up(self, file: File) -> bool:
        plugins = (join(folder, "conftest.py") for folder in ancestors(file.path))
        return bool(self._projects.pytest(file.folder)) or any(
            map(self._catalog.by_path.get, plugins)
        )

    def cases(self, file: File) -> list[Symbol]:
        """Python's cases are known only by name, so their file's name counts too."""
        wanted = self._projects.pytest(file.folder) or Collection()
        is_named = any(_matches(file.path, pattern) for pattern in wanted.files)
        own = set(wanted.files) - {*Collection().files, "*.py"}
        if file.entry.role.name != "test" and not any(_matches(file.path, one) for one in own):
            return []
        symbols, is_any = file.record.symbols, is_named or "test" in file.name.lower()
        if wanted.functions == Collection().functions:
            cases = [symbol for symbol in symbols if symbol.flags & Flag.TEST]
        else:
            cases = [symbol for symbol in symbols if _is_case(symbol, wanted)]
        return [case for case in cases if case.parent != NONE or is_any]

    def _find_holders(self, file: File) -> tuple[set[int], set[int]]:
        """Return unittest's classes with cases, and what only pytest collects (NONE: the file)."""
        symbols = file.record.symbols
        unit, plain, mixins = set[int](), set[int](), set[int]()
        wanted = self._projects.pytest(file.folder) or Collection()
        is_named = any(_matches(file.path, one) for one in (*wanted.files, "test.py", "tests.py"))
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
            elif is_named and all(
                _fits(name, wanted.classes) for name in symbol.qualname.split(".")
            ):
                plain.add(index)
        return unit, plain - mixins

    def _has_cases(self, file: File, owner: int) -> bool:
        anchors = self._with_cases.get(file.path)
        return bool(anchors) and _anchor(file, owner) in anchors

    def _find_with_cases(self, path: str) -> dict[str, None]:
        file = self._catalog.by_path[path]
        cases = self.cases(file) or [s for s in file.record.symbols if s.flags & Flag.TEST]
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


def _matches(path: str, pattern: str) -> bool:
    return (
        fnmatchcase(f"/{path}", f"*/{pattern}")
        if "/" in pattern
        else fnmatchcase(path.rpartition("/")[2], pattern)
    )


def _fits(name: str, patterns: Sequence[str]) -> bool:
    return any(name.startswith(one) or fnmatchcase(name, one) for one in patterns)


def _is_case(symbol: Symbol, wanted: Collection) -> bool:
    """unittest's methods are found by their own rule, whatever the settings say."""
    if symbol.kind == "method" and symbol.flags & Flag.TEST:
        return _fits(symbol.name, wanted.functions) or not _fits(symbol.qualifier, wanted.classes)
    is_plain = symbol.kind in CALLABLE_KINDS and not symbol.flags & (Flag.LOCAL | Flag.PROPERTY)
    return is_plain and _fits(symbol.name, wanted.functions)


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
