"""Work out the command that runs a JavaScript test file, from its package's test script."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.javascript.manifests import Packages, read_json, strings, table
from sphinx_repodoc.model import NONE, Flag, Symbol
from sphinx_repodoc.paths import ancestors, join, normalise


class Runner(NamedTuple):
    words: tuple[str, ...]  # how it is started, to run once and not to watch
    package: str = ""  # the dependency that provides it; "" for a runtime's own
    title_option: str = ""  # takes a regular expression
    sees_suites: bool = False  # that expression is matched against "suite title" as a whole


_RUNNERS = {
    "vitest": Runner(("vitest", "run"), "vitest", "-t"),
    "jest": Runner(("jest",), "jest", "-t", sees_suites=True),
    "react-scripts": Runner(("react-scripts", "test", "--watchAll=false"), "react-scripts", "-t"),
    "mocha": Runner(("mocha",), "mocha", "--grep", sees_suites=True),
    "jasmine": Runner(("jasmine",), "jasmine", "--filter", sees_suites=True),
    "playwright": Runner(("playwright", "test"), "@playwright/test", "--grep"),
    "ava": Runner(("ava",), "ava"),
    "tap": Runner(("tap",), "tap"),
    "tape": Runner(("tape",), "tape"),
    "node": Runner(("node", "--test"), "", "--test-name-pattern"),
    "bun": Runner(("bun", "test"), "", "-t"),
    "deno": Runner(("deno", "test")),
}
# Those that provide `describe` and `it` without an import.
_WITH_GLOBALS = ("vitest", "jest", "react-scripts", "mocha", "jasmine", "bun")
_LOCK_FILES = {"pnpm-lock.yaml": "pnpm", "pnpm-workspace.yaml": "pnpm", "yarn.lock": "yarn"}
_EXECUTORS = {"npm": ("npx",), "pnpm": ("pnpm", "exec"), "yarn": ("yarn",)}
# Options whose value may look like a test's path.
_TAKES_PATH = re.compile(
    r"-[rcp]|--(?:require|import|(?:experimental-)?loader|file|config|opts|ignore|exclude|root"
    r"|rootDir|dir|project|reporter|helper|env-file|preload|setupFiles\w*|workspace|ui)"
)
# Jest's options that take every word up to the next option, and so would take the test's path.
_TAKES_LIST = re.compile(
    r"--(?:\w+IgnorePatterns|(?:select|ignore)Projects|projects|roots|reporters|coverageReporters"
    r"|collectCoverageFrom|module(?:Directories|FileExtensions|Paths)|setupFiles\w*|test(?:Match|Regex)"
    r"|snapshotSerializers)"
)
_MOCHA_SETTINGS = (
    ".mocharc.json",
    ".mocharc.jsonc",
    ".mocharc.yml",
    ".mocharc.yaml",
    ".mocharc.js",
    ".mocharc.cjs",
)
_SPEC = re.compile(r"""\bspec["']?\s*:""")
_SETTING = re.compile(
    r"""^[ \t]*["']?([\w-]+)["']?:[ \t]*(\[[^\]]*\]|.*(?:\n[ \t]*- .*)*)""", re.MULTILINE
)
_ITEM = re.compile(r"""["']([^"'\n]*)["']|([\w./@][^\s,\]]*)""")
_SCRIPT_CALL = re.compile(r"\b(?:npm run(?:-script)?|(?:pnpm|yarn)(?: run)?) (?:-s )?([\w:.-]+)")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=.*")
_SPECIAL = re.compile(r"[\\^$.*+?()[\]{}|/]")


class Invocation(NamedTuple):
    """How a script starts a runner."""

    runner: str
    environment: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    takes_file: bool = False  # a file added to `npm test` runs that file, once, and no other


class Runners:
    def __init__(self, catalog: Catalog, packages: Packages) -> None:
        self._catalog = catalog
        self._packages = packages
        self._started = catalog.memo(lambda folder: tuple(self._invocations(folder)))

    def command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        if not any(symbol.flags & Flag.TEST for symbol in file.record.symbols):
            return None
        imported = file.record.runner
        if not imported and file.entry.role.name != "test":
            return None
        wanted = (imported,) if imported else _WITH_GLOBALS
        folders = self._packages.above(file.path)
        for folder in folders:
            for invocation in self._started.get(folder):
                if invocation.runner in wanted:
                    return self._spell(file, cases, folder, invocation)
        for folder in folders:
            for name in wanted:
                if self._packages.version(folder, _RUNNERS[name].package) is not None:
                    return self._spell(file, cases, folder, Invocation(name))
        if imported:
            return self._spell(file, cases, next(iter(folders), ""), Invocation(imported))
        return None

    def _invocations(self, folder: str) -> Iterator[Invocation]:
        """Yield the runners of the test script, and of the scripts that it calls."""
        scripts = table(self._packages.field(folder, "scripts"))
        names, seen = ["test"], {"test"}
        for name in names:
            script = "".join(strings(scripts.get(name)))
            called = dict.fromkeys(_SCRIPT_CALL.findall(script))
            names += [other for other in called if other in scripts and other not in seen]
            seen.update(called)
            steps = re.split(r"&&|\|\|?|;", script)
            for step in steps:
                if found := self._invocation(folder, step):
                    is_alone = name == "test" and len(steps) == 1
                    yield found._replace(takes_file=found.takes_file and is_alone)

    def _invocation(self, folder: str, step: str) -> Invocation | None:
        try:
            words = shlex.split(step)
        except ValueError:
            return None
        for place, word in enumerate(words):
            name = word.rpartition("/")[2].removeprefix("_").removesuffix(".js")
            runner, rest = _RUNNERS.get(name), words[place + 1 :]
            if runner is None or (not runner.package and runner.words[1] not in rest):
                continue
            # What a shell would expand cannot be quoted and still mean the same.
            if re.search(r"[$`<>]", step):
                return Invocation(name)
            environment = [word for word in words[:place] if _ASSIGNMENT.fullmatch(word)]
            if words[0] == "node" and name != "node":  # node's options, then the runner's script
                flags = [word for word in words[1:place] if word.startswith("--experimental")]
                environment += [f"NODE_OPTIONS={' '.join(flags)}"] if flags else []
            kept = [
                word
                for before, word, is_listed in zip(["", *rest], rest, _in_lists(rest), strict=False)
                if word not in ("--watch", "--watchAll", "watch", "--spec")
                and (
                    _TAKES_PATH.fullmatch(before)
                    or is_listed
                    or not self._names_tests(folder, word)
                )
            ]
            options = tuple(word for word in kept if word not in runner.words)
            is_complete = kept == rest and all(word in rest for word in runner.words[1:])
            return Invocation(name, tuple(environment), options, is_complete)
        return None

    def _names_tests(self, folder: str, word: str) -> bool:
        if word.startswith("-"):
            return False
        path = normalise(folder, word)
        paths = (f"{path}", f"{path}.js")
        return (
            "*" in word
            or path in self._catalog.folders
            or any(map(self._catalog.by_path.get, paths))
        )

    def _spell(self, file: File, cases: Sequence[Symbol], folder: str, how: Invocation) -> str:
        runner, manager = _RUNNERS[how.runner], self._manager(folder)
        path = file.path.removeprefix(folder).lstrip("/")
        selection = [*_title_filter(runner, file, cases), f"./{path}" if path[0] == "-" else path]
        # These read a path as a regular expression.
        if how.runner in ("jest", "react-scripts") and re.search(r"[^\w./-]", path):
            selection.insert(-1, "--runTestsByPath")
        elif any(_in_lists([*how.options, path])[-1:]) and len(selection) == 1:
            selection.insert(0, "--runTestsByPath")
        if how.runner == "mocha" and (alone := self._without_spec(folder)):
            how = how._replace(options=(*how.options, *alone), takes_file=False)
        if how.takes_file:
            command = shlex.join([manager, "test", *["--"] * (manager == "npm"), *selection])
        else:
            executor = _EXECUTORS[manager] if runner.package else ()
            command = shlex.join([*executor, *runner.words, *how.options, *selection])
            for name, _, value in (word.partition("=") for word in reversed(how.environment)):
                command = f"{name}={shlex.quote(value)} {command}"
        place = f"./{folder}" if folder.startswith("-") else folder
        return f"cd {shlex.quote(place)} && {command}" if folder else command

    def _without_spec(self, folder: str) -> list[str]:
        """Mocha adds the files of its settings' `spec` to any that it is given.

        Return options that say all else that the settings do, where that can be known.
        """
        texts = {name: self._catalog.text_of(join(folder, name)) for name in _MOCHA_SETTINGS}
        settings = table(self._packages.field(folder, "mocha"))
        if "spec" not in settings and not any(map(_SPEC.search, texts.values())):
            return []
        for name, text in texts.items():
            settings |= read_json(text) if ".json" in name else _flat_settings(text)
        options = ["--no-config", "--no-package"]
        for name, value in settings.items():
            for one in value if isinstance(value, list) else [value]:
                if name not in ("spec", "$schema", "watch") and isinstance(one, str | int) and one:
                    options.append(f"--{name}" if one is True else f"--{name}={one}")
        return options

    def _manager(self, folder: str) -> str:
        for outer in ancestors(join(folder, "package.json")):
            written = self._packages.field(outer, "packageManager")
            declared = "".join(strings(written)).partition("@")[0]
            if declared in _EXECUTORS:
                return declared
            for name, manager in _LOCK_FILES.items():
                if join(outer, name) in self._catalog.by_path:
                    return manager
        return "npm"


def _in_lists(words: Sequence[str]) -> list[bool]:
    """Tell for each word whether it is a value of an option that takes several."""
    found, option = [], ""
    for word in words:
        option = word.partition("=")[0] if word.startswith("-") else option
        found.append(bool(_TAKES_LIST.fullmatch(option)))
    return found


def _flat_settings(text: str) -> dict[str, object]:
    """Read the plain `name: value` and `name: [values]` of YAML, or of an object in JavaScript."""
    settings: dict[str, object] = {}
    for name, value in _SETTING.findall(text):
        items = [a or b for a, b in _ITEM.findall(value)]
        settings[name] = [{"true": True, "false": False}.get(item, item) for item in items]
    return settings


def _title_filter(runner: Runner, file: File, cases: Sequence[Symbol]) -> list[str]:
    """Return the option that selects *cases*, or nothing if a title is made at run time."""
    if not cases or not runner.title_option:
        return []
    patterns = []
    for case in cases:
        chain = [case]
        while chain[0].parent != NONE:
            chain.insert(0, file.record.symbols[chain[0].parent])
        if not _has_exact_title(case) or any(outer.flags & Flag.TEST for outer in chain[:-1]):
            return []
        is_whole = runner.sees_suites and all(map(_has_exact_title, chain))
        title = " ".join(symbol.name for symbol in chain) if is_whole else case.name
        patterns.append("^" * is_whole + _SPECIAL.sub(r"\\\g<0>", title) + "$")
    # In brackets, a title that starts with a dash is not taken for an option.
    pattern = "|".join(dict.fromkeys(patterns))
    pattern = f"({pattern})" if pattern.startswith("-") else pattern
    option = runner.title_option
    return [f"{option}={pattern}"] if option.startswith("--") else [option, pattern]


def _has_exact_title(symbol: Symbol) -> bool:
    return symbol.signature.endswith(f"({json.dumps(symbol.name, ensure_ascii=False)})")
