"""Work out the command that runs a file's GoogleTest cases.

Where a binary is built cannot be read from the tree, so the build tool is asked to run it.
"""

import re
import shlex
from collections.abc import Sequence

from sphinx_repodoc.addresses import join
from sphinx_repodoc.linking.catalog import Catalog, File, ancestors
from sphinx_repodoc.model import Flag, Symbol

_COMMENT = re.compile(r"(?m)^\s*#.*")
_BAZEL_TEST = re.compile(r"(?ms)^cc_test\((.*?)\)\s*$")
_CMAKE_TESTS = re.compile(r"(?i)\b(?:(gtest_discover_tests|gtest_add_tests)|add_test)\s*\(")


def gtest_command(catalog: Catalog, file: File, cases: Sequence[Symbol]) -> str | None:
    if file.outline.runner != "gtest":
        return None
    every = [symbol for symbol in file.outline.symbols if symbol.flags & Flag.TEST]
    patterns = list(dict.fromkeys(_pattern(case, bool(cases)) for case in cases or every))
    chosen = ":".join(patterns)
    for folder in ancestors(file.path):
        if target := _bazel_target(catalog, folder, file):
            return shlex.join(["bazel", "test", target, f"--test_filter={chosen}"])
    for folder in ancestors(file.path):
        text = _COMMENT.sub("", catalog.text_of(join(folder, "CMakeLists.txt")))
        if found := _CMAKE_TESTS.search(text):
            if not found[1]:
                return f"GTEST_FILTER={shlex.quote(chosen)} ctest --test-dir build"
            # Each case is a test of its own, and a typed one has its type after its name.
            names = (_ctest_name(case, bool(cases)) for case in cases or every)
            return shlex.join(
                ["ctest", "--test-dir", "build", "-R", "|".join(dict.fromkeys(names))]
            )
    return None


def _pattern(case: Symbol, is_single: bool) -> str:
    """Instances are called `Prefix/Suite.Name/0`, `Suite/0.Name` or `Prefix/Suite/0.Name`."""
    suite, _, name = case.name.partition(".")
    macro, name = case.signature.partition("(")[0].strip(), name if is_single else "*"
    if macro == "TEST_P":
        return f"*/{suite}.{name}/*"
    if macro.startswith("TYPED_"):
        return f"{'*/' if macro.endswith('_P') else ''}{suite}/*.{name}"
    return f"{suite}.{name}"


def _ctest_name(case: Symbol, is_single: bool) -> str:
    suite, _, name = case.name.partition(".")
    if case.signature.startswith("TYPED_TEST_P"):
        return rf"\.{name}<|/{suite}/"
    return rf"(^|/){suite}(/[^.]*)?\." + (f"{name}($|[/<])" if is_single else "")


def _bazel_target(catalog: Catalog, folder: str, file: File) -> str | None:
    source = file.path.removeprefix(folder).lstrip("/")
    for name in ("BUILD.bazel", "BUILD"):
        for rule in _BAZEL_TEST.findall(_COMMENT.sub("", catalog.text_of(join(folder, name)))):
            target = re.search(r'\bname\s*=\s*"([^"]+)"', rule)
            sources = re.search(r"\bsrcs\s*=\s*\[([^\]]*)", rule)
            if target and sources and f'"{source}"' in sources[1]:
                return f"//{folder}:{target[1]}"
    return None
