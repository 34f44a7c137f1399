"""Work out the Cargo command that runs a Rust file's tests from the root."""

import re
import shlex
from collections.abc import Iterator, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.rust.crates import Crates
from sphinx_repodoc.linking.anchors import key_of
from sphinx_repodoc.linking.typed import shared_start
from sphinx_repodoc.model import NONE, Flag, Symbol

_MACRO_CALL = re.compile(r"\n(\w+)!")
_INNER_CONDITION = re.compile(r"^#!\[cfg\((.*)\)\]", re.MULTILINE)
_FEATURE = re.compile(r'\bfeature\s*=\s*"([^"]+)"')
_NEGATED = re.compile(r"\bnot\s*\((?:[^()]|\([^()]*\))*\)")
# A test's name keeps the `r#` that lets a keyword be a name.
_KEYWORD = re.compile(
    r"abstract|as|async|await|become|box|break|const|continue|do|dyn|else|enum|extern|false|final"
    r"|fn|for|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static"
    r"|struct|trait|true|try|type|typeof|unsafe|unsized|use|virtual|where|while|yield"
)


class Runners:
    def __init__(self, catalog: Catalog, crates: Crates) -> None:
        self._catalog = catalog
        self._crates = crates
        self._test_macros = Inverted(
            catalog.index, "rust test macros", crates.paths, self._test_macros_in
        )

    def command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        place = self._crates.place(file)
        package, target = place.package, place.target
        every = [symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST]
        if not (package and target) or target.kind == "build":
            return None
        # The cases of an integration test may all be made by macros.
        if not every and not (target.kind == "test" and self._is_all_tests(file)):
            return None
        command = ["cargo", "test"]
        is_member = package.is_in_root_workspace
        command += ["-p", package.name] if is_member else ["--manifest-path", package.manifest]
        command += ["--lib"] if target.kind == "lib" else [f"--{target.kind}", target.name]
        conditions = [*place.conditions, *_INNER_CONDITION.findall(file.record.lines.text)]
        conditions += [one for case in cases or every for one in _conditions_of(file, case)]
        needed = (name for one in conditions for name in _FEATURE.findall(_NEGATED.sub("", one)))
        if features := dict.fromkeys([*target.features, *needed]):
            command += ["--features", ",".join(features)]
        if not cases:
            inline = shared_start([case.qualname.split("::")[:-1] for case in every])
            prefix = "".join(f"{_spelled(name)}::" for name in (*place.path, *inline))
            return shlex.join([*command, prefix] if prefix else command)
        names = [
            "::".join(map(_spelled, (*place.path, *case.qualname.split("::")))) for case in cases
        ]
        # These attributes make a module of several cases out of one function.
        is_plain = not any(
            f"#[{name}" in file.record.lines.text for name in ("rstest", "test_case")
        )
        return shlex.join([*command, "--", *(["--exact"] if is_plain else []), *names])

    def _is_all_tests(self, file: File) -> bool:
        """Tell a file that calls a macro which writes `#[test]` from one that holds helpers."""
        root, called = self._crates.place(file).root, _MACRO_CALL.findall(file.record.lines.text)
        return any(self._test_macros[key_of(root, name)] for name in called)

    def _test_macros_in(self, path: str) -> dict[str, None]:
        """By crate and name."""
        file = self._catalog.by_path[path]
        place = self._crates.place(file)
        if not place.target or place.target.kind != "test":
            return {}
        lines = file.record.lines
        return {
            key_of(place.root, symbol.name): None
            for symbol in file.record.symbols
            if symbol.kind == "macro"
            and "#[test]"
            in lines.text[slice(*lines.span(symbol.line, min(symbol.end_line, len(lines))))]
        }


def _spelled(name: str) -> str:
    return f"r#{name}" if _KEYWORD.fullmatch(name) else name


def _conditions_of(file: File, symbol: Symbol) -> Iterator[str]:
    yield symbol.condition
    while symbol.parent != NONE:
        symbol = file.record.symbols[symbol.parent]
        yield symbol.condition
