"""Find the file that a module specifier names, as Node.js and the TypeScript compiler do.

Aliases that only a bundler's configuration defines are code, which is not run, so they stay
unresolved.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.javascript.facts import TYPESCRIPT, Loader
from sphinx_repodoc.languages.javascript.manifests import (
    Json,
    Packages,
    split_specifier,
    strings,
    table,
)
from sphinx_repodoc.languages.javascript.projects import Projects, folder_option, path_from
from sphinx_repodoc.model import Import
from sphinx_repodoc.paths import ancestors, join, normalise

Elsewhere = Literal["standard", "third-party", "unresolved"]

_BUILT_IN = re.compile(
    r"(?:node|bun):.+|assert(?:/strict)?|async_hooks|buffer|child_process|cluster|console|constants"
    r"|crypto|dgram|diagnostics_channel|(?:dns|fs|inspector|readline|timers)(?:/promises)?|domain"
    r"|events|http[2s]?|module|net|os|path(?:/posix|/win32)?|perf_hooks|process|punycode|querystring"
    r"|repl|stream(?:/consumers|/promises|/web)?|string_decoder|sys|tls|trace_events|tty|url"
    r"|util(?:/types)?|v8|vm|wasi|worker_threads|zlib"
)
_PACKAGE = re.compile(r"(?:@[\w.-]+/)?\w[\w.-]*(?:[/:].*)?")
_TYPED = (".ts", ".tsx", ".d.ts")
_PLAIN = (".js", ".jsx", ".mjs", ".cjs", ".json")
# The sources that a compiled file's name may stand for.
_SOURCES = {
    ".js": _TYPED,
    ".jsx": (".tsx", ".d.ts"),
    ".mjs": (".mts", ".d.mts"),
    ".cjs": (".cts", ".d.cts"),
}
# What a project has without asking, if it depends on the package.
_FRAMEWORK_ALIASES = {"$lib": ("@sveltejs/kit", "src/lib"), "@": ("@vue/cli-service", "src")}
_OUTPUT_FOLDER = re.compile(r"(?:dist|build|lib|out|esm?|cjs)(?:/(?:esm?|cjs|mjs|types|src))?/")
_COMPILED_SUFFIX = re.compile(r"(?:\.d)?\.[cm]?[jt]s\Z")


class Modules:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.packages = Packages(catalog)
        self._projects = Projects(catalog, self.packages)

    def find(self, file: File, found: Import) -> File | Elsewhere:
        text = found.text.partition("?")[0]  # bundlers take options after the path
        if re.match(r"\.\.?(?:/|\Z)", text):
            only_folder = text.endswith(("/", "/.", "..")) or text == "."
            path = normalise(file.folder, text)
            merged = self._in_other_roots(file, path or "")
            return self._at(file, path, only_folder) or self._first(file, merged) or "unresolved"
        if _BUILT_IN.fullmatch(text):
            return "standard"
        if aliased := self._first(file, self._aliases(file, text)):
            return aliased
        if text.startswith("#"):
            return self._private(file, found, text)
        return self._packaged(file, found, text)

    def _packaged(self, file: File, found: Import, text: str) -> File | Elsewhere:
        name, subpath = split_specifier(text)
        folder = self.packages.named(name, file.path)
        if folder is not None and folder in self._catalog.folders:
            return self._in_package(file, found, folder, subpath) or "unresolved"
        return "third-party" if _PACKAGE.fullmatch(text) else "unresolved"

    # Files and folders.

    def _first(self, file: File, paths: Iterable[str | None]) -> File | None:
        return next(filter(None, (self._at(file, path) for path in paths)), None)

    def _at(self, file: File, path: str | None, only_folder: bool = False) -> File | None:
        if path is None:
            return None
        if not only_folder and (found := self._file(file, path)):
            return found
        if path not in self._catalog.folders:
            return None
        return self._main(file, path) or self._file(file, join(path, "index"))

    def _file(self, file: File, path: str) -> File | None:
        stem, dot, suffix = path.rpartition(".")
        sources = [stem + source for source in _SOURCES.get(dot + suffix, ())]
        if _is_typed(file):
            paths = [*sources, path, *(path + suffix for suffix in _TYPED + _PLAIN)]
        else:
            paths = [path, *(path + suffix for suffix in _PLAIN + _TYPED), *sources]
        return next(filter(None, map(self._catalog.by_path.get, (*paths, f"{path}.vue"))), None)

    def _main(self, file: File, folder: str) -> File | None:
        fields = ("types", "typings", "main") if _is_typed(file) else ("main",)
        values = (self.packages.field(folder, key) for key in (*fields, "module", "source"))
        return self._target(file, folder, [path for value in values for path in strings(value)])

    def _target(self, file: File, folder: str, targets: list[str]) -> File | None:
        """Return the first of a package's *targets*, or else the source that one is built from."""
        paths = [path for target in targets if (path := normalise(folder, target)) is not None]
        for path in (*paths, *(source for p in paths for source in self._built_from(folder, p))):
            if found := self._file(file, path) or self._file(file, join(path, "index")):
                return found
        return None

    def _built_from(self, folder: str, path: str) -> Iterator[str]:
        options = self._projects.options(folder)
        stem = _COMPILED_SUFFIX.sub("", path)
        output, root = folder_option(options, "outDir"), folder_option(options, "rootDir")
        if output and stem.startswith(f"{output}/"):
            rest = stem.removeprefix(f"{output}/")
            yield join(join(folder, "src") if root is None else root, rest)
        inside = stem.removeprefix(folder).lstrip("/")
        conventional = _OUTPUT_FOLDER.match(inside)
        if conventional and join(folder, inside.partition("/")[0]) not in self._catalog.folders:
            yield join(folder, f"src/{inside[conventional.end() :]}")

    # Names.

    def _in_other_roots(self, file: File, path: str) -> Iterator[str]:
        """The folders of `rootDirs` count as one."""
        if option := self._projects.options(file.folder).get("rootDirs"):
            roots = [
                r
                for one in strings(option.value)
                if (r := path_from(option.folder, one)) is not None
            ]
            own = max((root for root in roots if root in ancestors(path)), key=len, default=None)
            for root in roots if own is not None else ():
                yield join(root, path.removeprefix(own or "").lstrip("/"))

    def _aliases(self, file: File, text: str) -> Iterator[str | None]:
        options = self._projects.options(file.folder)
        base = folder_option(options, "baseUrl")
        if paths := options.get("paths"):
            targets, star = _best_match(table(paths.value), text)
            for target in strings(targets):
                yield path_from(paths.folder if base is None else base, target.replace("*", star))
        for root in (base, *self._catalog.import_roots):
            if root is not None and not text.startswith("/"):
                yield normalise(root, text)
        alias, _, rest = text.partition("/")
        if alias in _FRAMEWORK_ALIASES:
            package, target = _FRAMEWORK_ALIASES[alias]
            for folder in self.packages.above(file.path)[:1]:
                if self.packages.version(folder, package) is not None:
                    yield normalise(join(folder, target), rest)

    def _private(self, file: File, found: Import, text: str) -> File | Elsewhere:
        """An entry of `imports` names a file of the package, or another package."""
        for folder in self.packages.above(file.path)[:1]:
            imports = table(self.packages.field(folder, "imports"))
            if own := self._mapped(file, found, folder, imports, text):
                return own
            for target in self._offered(file, found, imports, text)[:1]:
                if _BUILT_IN.fullmatch(target):
                    return "standard"
                if _PACKAGE.fullmatch(target):
                    return self._packaged(file, found, target)
        return "unresolved"

    def _in_package(self, file: File, found: Import, folder: str, subpath: str) -> File | None:
        exports = self.packages.field(folder, "exports")
        if exports is None:
            if subpath == ".":
                return self._at(file, folder, only_folder=True)
            return self._target(file, folder, [subpath])
        if not any(key.startswith(".") for key in table(exports)):
            exports = {".": exports}
        return self._mapped(file, found, folder, exports, subpath)

    def _mapped(self, file: File, found: Import, folder: str, paths: Json, key: str) -> File | None:
        targets = self._offered(file, found, paths, key)
        return self._target(file, folder, [one for one in targets if one.startswith("./")])

    def _offered(self, file: File, found: Import, paths: Json, key: str) -> list[str]:
        entry, star = _best_match(paths, key)
        is_required = found.detail is Loader.REQUIRE or file.name.endswith((".cts", ".cjs"))
        conditions = {"default", "node", "require" if is_required else "import"}
        if _is_typed(file):
            conditions.add("types")
        if custom := self._projects.options(file.folder).get("customConditions"):
            conditions.update(strings(custom.value))
        return [target.replace("*", star) for target in _targets(entry, conditions)]


def _is_typed(file: File) -> bool:
    return file.entry.language in TYPESCRIPT


def _best_match(patterns: Json, key: str) -> tuple[Any, str]:
    """Return the entry for *key* and what its star stands for. The longest prefix wins."""
    if key in patterns:
        return patterns[key], ""
    best: tuple[Any, str] = (None, "")
    longest = (-1, 0)
    for pattern, entry in patterns.items():
        head, star, tail = pattern.partition("*")
        fits = star and key.startswith(head) and key[len(head) :].endswith(tail)
        if fits and (len(head), len(tail)) > longest:
            longest = (len(head), len(tail))
            best = (entry, key[len(head) : len(key) - len(tail)])
    return best


def _targets(entry: object, conditions: set[str], depth: int = 0) -> list[str]:
    """Return the paths that an entry of `exports` offers, in its own order."""
    if isinstance(entry, dict):
        # By convention, "source" and "@scope/source" lead to what the rest is built from.
        entry = [
            value
            for key, value in entry.items()
            if key in conditions or (key.rpartition("/")[2] == "source" and "types" in conditions)
        ]
    if isinstance(entry, list) and depth < 10:
        return [target for item in entry for target in _targets(item, conditions, depth + 1)]
    return [entry] if isinstance(entry, str) else []
