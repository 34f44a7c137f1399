"""Place each Rust file in its crate's tree of modules, by following `mod` from the crate's root."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.cargo import CargoTarget, Manifest, read_manifests
from sphinx_repodoc.languages.rust.facts import Declared
from sphinx_repodoc.linking.typed import shared_start
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import NONE, Flag, Import, Symbol
from sphinx_repodoc.paths import ancestors, join, normalise


class Place(NamedTuple):
    root: int  # the crate's root file; NONE where no crate is known to hold the file
    manifest: Manifest | None
    target: CargoTarget | None
    folder: str  # where the files of its own modules lie
    parent: Value | None = None  # the module that declares it
    path: tuple[str, ...] = ()  # ("net", "socket")
    shares_macros: bool = False


class Crates:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.places: dict[int, Place] = {}
        self.modules: dict[tuple[int, int], File] = {}  # by file and import
        self.files = [file for file in catalog.files if file.entry.language == "rust"]
        manifests = {folder: m for folder, m in read_manifests(catalog).items() if m.name}
        for manifest in manifests.values():
            for target in manifest.targets():
                self._grow(target.root, Place(target.root.id, manifest, target, target.root.folder))
        # What no manifest leads to: likely roots first, then parents before their children.
        for file in sorted(self.files, key=_likely_order):
            above = (manifests[f] for f in ancestors(file.path) if f in manifests)
            if _is_likely_root(file):
                self._grow(file, Place(file.id, next(above, None), None, file.folder))
            else:
                self._grow(file, Place(NONE, next(above, None), None, _folder_below(file)))

    def _grow(self, root: File, place: Place) -> None:
        pending = [(root, place)]
        while pending:
            file, place = pending.pop()
            if file.id in self.places:
                continue
            self.places[file.id] = place
            for index, found in enumerate(file.record.imports):
                if child := self._child(file, place, found):
                    self.modules[file.id, index] = child[0]
                    pending.append(child)

    def _child(self, file: File, place: Place, found: Import) -> tuple[File, Place] | None:
        name, declared = found.text, found.detail
        if not isinstance(declared, Declared):
            return None
        inline = _inline_path(file, found.scope)
        folder = join(place.folder, "/".join(inline))
        if declared.path:
            paths = [normalise(folder if inline else file.folder, declared.path) or ""]
        else:
            paths = [join(folder, f"{name}.rs"), join(folder, f"{name}/mod.rs")]
        child = next(filter(None, map(self._catalog.by_path.get, paths)), None)
        if child is None or child.entry.language != "rust":
            return None
        return child, place._replace(
            folder=child.folder if declared.path else _folder_below(child),
            parent=module_around(file, found.scope),
            path=(*place.path, *inline, name),
            shares_macros=declared.shares_macros,
        )

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        place = self.places[file.id]
        manifest, target = place.manifest, place.target
        every = [symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST]
        # The cases of an integration test may all be made by macros.
        if not (manifest and target) or target.kind == "build":
            return None
        if not every and not (target.kind == "test" and self._is_all_tests(file)):
            return None
        command = ["cargo", "test"]
        is_member = manifest.is_in_root_workspace
        command += ["-p", manifest.name] if is_member else ["--manifest-path", manifest.path]
        command += ["--lib"] if target.kind == "lib" else [f"--{target.kind}", target.name]
        command += ["--features", ",".join(target.features)] if target.features else []
        if not cases:
            inline = shared_start([case.qualname.split("::")[:-1] for case in every])
            prefix = "".join(f"{name}::" for name in (*place.path, *inline))
            return shlex.join([*command, prefix] if prefix else command)
        names = ["::".join((*place.path, case.qualname)) for case in cases]
        # These attributes make a module of several cases out of one function.
        is_plain = not any(
            f"#[{name}" in file.record.lines.text for name in ("rstest", "test_case")
        )
        return shlex.join([*command, "--", *(["--exact"] if is_plain else []), *names])

    def _is_all_tests(self, file: File) -> bool:
        """Tell a file that calls a macro which writes `#[test]` from one that holds helpers."""
        root = self.places[file.id].root
        text = file.record.lines.text
        for other in self.files:
            lines = other.record.lines
            for symbol in other.record.symbols if self.places[other.id].root == root else ():
                if symbol.kind == "macro" and f"\n{symbol.name}!" in text:
                    start, end = lines.span(symbol.line, min(symbol.end_line, len(lines)))
                    if "#[test]" in lines.text[start:end]:
                        return True
        return False


def module_around(file: File, scope: int) -> Value:
    """Return the module that holds the symbol *scope*, or is it."""
    symbols = file.record.symbols
    while scope != NONE and symbols[scope].kind != "namespace":
        scope = symbols[scope].parent
    return Value(Is.MODULE, file.id, scope)


def _inline_path(file: File, scope: int) -> list[str]:
    module = module_around(file, scope).symbol
    return file.record.symbols[module].qualname.split("::") if module != NONE else []


def _folder_below(file: File) -> str:
    return file.folder if file.name == "mod.rs" else file.path.removesuffix(".rs")


def _is_likely_root(file: File) -> bool:
    return file.name in ("lib.rs", "main.rs") or bool(file.record.entry_line)


def _likely_order(file: File) -> tuple[bool, int]:
    return not _is_likely_root(file), _folder_below(file).count("/")
