"""Work out the command that runs a file's GoogleTest cases.

A CMake project is taken to be built in `build`. Where the tree does not tell which program holds
the cases, the command has a placeholder for it.
"""

import re
import shlex
from collections.abc import Sequence
from functools import lru_cache

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.cmake import Command, commands_above, names_file
from sphinx_repodoc.model import Flag, Symbol
from sphinx_repodoc.paths import ancestors, join

_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_BAZEL_TEST = re.compile(r"(?ms)^cc_test\((.*?)\)\s*$")
_SAME_MACROS = re.compile(r"CppUTest|unity_fixture")  # other frameworks with `TEST(Group, Name)`
_NO_PREFIX = re.compile(r"INSTANTIATE_\w+\(\s*,")
_LITERAL = re.compile(r"\w[\w.+-]*")
_CTEST = "ctest --test-dir build"


def gtest_command(catalog: Catalog, file: File, cases: Sequence[Symbol]) -> str | None:
    outline = file.record
    if outline.runner != "gtest" or any(_SAME_MACROS.search(i.text) for i in outline.imports):
        return None
    wanted = cases or [symbol for symbol in outline.symbols if symbol.flags & Flag.TEST]
    patterns = list(dict.fromkeys(_pattern(case, bool(cases)) for case in wanted))
    if _NO_PREFIX.search(file.record.lines.text):
        patterns += [pattern[2:] for pattern in patterns if pattern.startswith("*/")]
    chosen = shlex.quote(":".join(patterns))
    for folder in ancestors(file.path):
        if target := _bazel_target(catalog, folder, file):
            return f"bazel test {shlex.quote(target)} --test_filter={chosen}"
    commands = commands_above(catalog, file.path)
    program = _program(commands, file.path)
    test = _registration(commands, program, file)
    if test and test.name == "add_test":
        name = test.arguments[test.arguments[0] == "NAME"]
        exact = re.sub(r"[.+]", r"\\\g<0>", name)
        only = f" -R '^{exact}$'" if _LITERAL.fullmatch(name) else ""
        return f"GTEST_FILTER={chosen} {_CTEST}{only}"
    if test:
        return f"{_CTEST} -R {shlex.quote(_ctest_names(wanted, bool(cases)))}"
    is_renamed = any({program, "OUTPUT_NAME"} <= set(c.arguments) for c in commands)
    # The folder of a program depends on the generator and on settings made anywhere.
    found = f'"$(find build -type f -name {program})"' if program and not is_renamed else ""
    return f"{found or '<test program>'} --gtest_filter={chosen}"


def _program(commands: list[Command], path: str) -> str:
    """Return the name of an executable that has the file among its sources."""
    made = {c.arguments[0] for c in commands if c.name == "add_executable" and c.arguments}
    for command in reversed(commands):
        if command.name in ("add_executable", "target_sources") and names_file(command, path):
            name = command.arguments[0]
            if name in made and _LITERAL.fullmatch(name):
                return name
    return ""


def _registration(commands: list[Command], program: str, file: File) -> Command | None:
    """Return the command that gives the file's cases to ctest, under names that we can tell."""
    at_top = ([c.name, *c.arguments] for c in commands if c.folder == commands[0].folder)
    if not any(words in (["enable_testing"], ["include", "CTest"]) for words in at_top):
        return None
    if program:
        names = {program, f"$<TARGET_FILE:{program}>"}
        found = [command for command in commands if not names.isdisjoint(command.arguments)]
    else:
        # A loop or a function makes the programs, from a list that must have this file.
        stem = file.name.rpartition(".")[0]
        naming = (c for c in commands if stem in c.text or "*" in c.text)
        folders = {c.folder for c in naming if stem in c.arguments or names_file(c, file.path)}
        in_function, found = False, []
        for command in commands if folders else ():
            if command.name in ("function", "macro", "endfunction", "endmacro"):
                in_function = not command.name.startswith("end")
            elif (in_function or command.folder in folders) and "${" in command.text:
                found.append(command)
    return next(filter(_registers, reversed(found)), None)


def _registers(command: Command) -> bool:
    if command.name == "add_test":
        return len(command.arguments) > 1
    is_renamed = not {"TEST_PREFIX", "TEST_SUFFIX"}.isdisjoint(command.arguments)
    return command.name in ("gtest_discover_tests", "gtest_add_tests") and not is_renamed


def _pattern(case: Symbol, is_single: bool) -> str:
    """Instances are called `Prefix/Suite.Name/0`, `Suite/0.Name` or `Prefix/Suite/0.Name`."""
    suite, _, name = case.name.partition(".")
    macro, name = case.signature.partition("(")[0].strip(), name if is_single else "*"
    if macro == "TEST_P":
        return f"*/{suite}.{name}/*"
    if macro.startswith("TYPED_"):
        return f"{'*/' if macro.endswith('_P') else ''}{suite}/*.{name}"
    return f"{suite}.{name}"


def _ctest_names(cases: Sequence[Symbol], is_single: bool) -> str:
    """Each case is a test of its own. CMake's regular expressions allow only nine groups."""
    late = [case for case in cases if case.signature.startswith("TYPED_TEST_P")]
    others = [case for case in cases if not case.signature.startswith("TYPED_TEST_P")]
    found = []
    if others:
        name = f"{_any_of(others, 1)}($|[/<])" if is_single else ""
        found.append(rf"(^|/){_any_of(others, 0)}(/[^.]*)?\.{name}")
    if late:
        # Discovery calls these `Prefix.Name<Type>`, without their suite.
        found.append(rf"\.{_any_of(late, 1)}<|/{_any_of(late, 0)}/")
    return "|".join(found)


def _any_of(cases: Sequence[Symbol], part: int) -> str:
    """Return a pattern for the suites (0) or the names (1) of *cases*."""
    names = list(dict.fromkeys(case.name.partition(".")[::2][part] for case in cases))
    return f"({'|'.join(names)})" if len(names) > 1 else names[0]


def _bazel_target(catalog: Catalog, folder: str, file: File) -> str | None:
    source = file.path.removeprefix(folder).lstrip("/")
    for name in ("BUILD.bazel", "BUILD"):
        for target, sources in _bazel_tests(catalog.text_of(join(folder, name))):
            if f'"{source}"' in sources:
                return f"//{folder}:{target}"
    return None


@lru_cache(maxsize=64)
def _bazel_tests(text: str) -> list[tuple[str, str]]:
    """Return the name of each test, with the text of its list of sources."""
    found = []
    for rule in _BAZEL_TEST.findall(_COMMENT.sub("", text)):
        target = re.search(r'\bname\s*=\s*"([^"]+)"', rule)
        sources = re.search(r"\bsrcs\s*=\s*\[([^\]]*)", rule)
        if target and sources:
            found.append((target[1], sources[1]))
    return found
