"""Work out the Maven or Gradle command that runs a Java test file."""

import re
import shlex
from collections.abc import Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import NONE, Flag, Symbol
from sphinx_repodoc.paths import ancestors, join

_GRADLE_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")
_SOURCES = "src/test/java/"

Selection = dict[str, list[str]]
"""Methods by the binary name of their class; none stands for all."""


def test_command(catalog: Catalog, file: File, cases: Sequence[Symbol]) -> str | None:
    """Return None where the file lies outside the test sources that both tools compile."""
    module, found, _ = f"/{file.path}".partition(f"/{_SOURCES}")
    selection = _select(file, cases)
    if not found or not selection:
        return None
    module = module.lstrip("/")
    if join(module, "pom.xml") in catalog.by_path:
        return _maven(catalog, module, selection)
    return _gradle(catalog, module, selection)


def _select(file: File, cases: Sequence[Symbol]) -> Selection:
    symbols = file.record.symbols
    selection: Selection = {}
    for case in cases or [symbol for symbol in symbols if symbol.flags & Flag.TEST]:
        # A case of an abstract class or an interface runs only through those that derive from it.
        owner = symbols[case.parent] if case.parent != NONE else None
        if owner and owner.kind == "class" and "abstract" not in owner.signature.split():
            name = f"{file.record.package}.{owner.qualname.replace('.', '$')}".lstrip(".")
            selection.setdefault(name, []).extend([case.name] if cases else [])
    return selection


def _wrapper(catalog: Catalog, module: str, name: str) -> str | None:
    paths = (join(folder, name) for folder in ancestors(join(module, name)))
    return next((f"./{path}" for path in paths if path in catalog.by_path), None)


def _maven(catalog: Catalog, module: str, selection: Selection) -> str:
    command = [_wrapper(catalog, module, "mvnw") or "mvn", "test"]
    top = module
    for folder in ancestors(module):
        relative = re.escape(top.removeprefix(folder).lstrip("/"))
        listed = rf"<module>\s*(?:\./)?{relative}(?:/|/pom\.xml)?\s*</module>"
        if re.search(listed, catalog.text_of(join(folder, "pom.xml"))):
            top = folder
    if top:
        command += ["-f", join(top, "pom.xml")]
    if top != module:
        # The modules that it needs are built too, and hold no test of that name.
        command += ["-pl", module.removeprefix(top).lstrip("/"), "-am"]
        command.append("-Dsurefire.failIfNoSpecifiedTests=false")
    names = [f"{name}#{'+'.join(methods)}".rstrip("#") for name, methods in selection.items()]
    return shlex.join([*command, f"-Dtest={','.join(names)}"])


def _gradle(catalog: Catalog, module: str, selection: Selection) -> str | None:
    scripts = [catalog.text_of(join(module, name)) for name in _GRADLE_FILES]
    is_included = module and any(
        re.search(rf"""["':]{re.escape(module.rpartition("/")[2])}["']""", text)
        for folder in ancestors(module)
        for text in (catalog.text_of(join(folder, name)) for name in _GRADLE_FILES[2:])
    )
    # Android's `test` task takes no filter.
    if not (any(scripts) or is_included) or re.search(r"\bandroid\s*\{", "".join(scripts)):
        return None
    command = [_wrapper(catalog, module, "gradlew") or "gradle"]
    command += ["-p", module, "test"] if module else [":test"]
    for name, methods in selection.items():
        for test in [f"{name}.{method}" for method in methods] or [name]:
            command += ["--tests", test]
    return shlex.join(command)
