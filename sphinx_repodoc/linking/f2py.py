"""The modules that f2py makes of Fortran: from a signature file, a command or `setup.py`.

f2py gives Python each procedure and each Fortran module under its name in lower case.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.linking.build_files import in_script
from sphinx_repodoc.model import NONE, Flag
from sphinx_repodoc.paths import nearest, normalise

FORTRAN = ("fortran", "fortranfixed")
_SIGNATURES = (".pyf", ".pyf.src")
_BUILD_FILES = ("meson.build", "CMakeLists.txt", ".cmake", "akefile", ".mk", ".sh", "setup.py")
_SOURCE = re.compile(r"\.(?:f|for|ftn|f77|f90|f95|f03|f08)$", re.IGNORECASE)
_DECIDES = (*_SIGNATURES, ".c", ".cc", ".cpp", ".cxx", ".pyx")  # what an extension has
_NOT_OFFERED = Flag.DECLARATION | Flag.INTERNAL | Flag.LOCAL | Flag.HIDDEN

_REMARK = re.compile(r"!.*")
_CONTINUED = re.compile(r"&[ \t]*\r?\n[ \t]*&?")
_UNIT = re.compile(
    r"^[ \t]*(end[ \t]*)?(python[ \t]+module|module|fortranname)\b[ \t]*(?:F_FUNC\w*\()?(\w*)"
    r"|^(?![ \t]*end\b)[\w*=, \t()]{0,80}?\b(?:subroutine|function)[ \t]+(\w+)",
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_CALL = re.compile(r"\b(?:custom_target|add_custom_command)\s*\((?:[^()]|\([^()]*\)){0,4000}+\)")
_NAMED = re.compile(r"""(?<![\w-])-m["',\s]+(\w+)(?![\w.$])""")
_SETTING = re.compile(
    r"""^[ \t]*(?:(?i:set)\s*\(\s*(\w+)\s+|(\w+)[ \t]*[:?]?=[ \t]*)["']?([^\s"')]*)""", re.MULTILINE
)
_VARIABLE = re.compile(r"\$[{(](\w+)[})]")
_WORD = re.compile(r"[\w./-]+:?|(?<!\w):")


class Wrapper(NamedTuple):
    """One module."""

    name: str  # dotted, if its package is known
    sources: tuple[str, ...] = ()  # without them, any Fortran in the repository may be meant
    # From a signature file: the procedures and modules that Python gets, with their Fortran names.
    listed: dict[str, str] | None = None
    # The procedures that a command names after `only:` and after `skip:`.
    only: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()

    def leaves_out(self, procedure: str) -> bool:
        return procedure in self.skipped or bool(self.only and procedure not in self.only)


class F2py:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index = catalog.index
        self._wrappers = Derived(index, "f2py modules", self._describing, self._described_in)
        self._names = Inverted(index, "f2py names", self._wrapped, self._names_in)

    def modules(self) -> list[tuple[str, Wrapper]]:
        """Return each with the file that describes it. A signature file outranks a command."""
        found = [(path, one) for path in self._describing() for one in self._wrappers[path]]
        exact = {one.name for _, one in found if one.listed is not None}
        return [(path, one) for path, one in found if one.listed or one.name not in exact]

    def member(self, path: str, module: str, name: str) -> list[Target]:
        """Return what a module calls *name*, which is "solve" or "shapes.grow"."""
        wrapper = next(one for one in self._wrappers[path] if one.name == module)
        meant = name
        if wrapper.listed is not None:
            # A Fortran module's variables are not in the list.
            meant = wrapper.listed.get(
                name, name if name.rpartition(".")[0] in wrapper.listed else ""
            )
        found = self._names[meant] if meant else {}
        paths = [one for one in wrapper.sources if one in found]
        paths = paths if wrapper.sources else nearest(found, path)
        targets = [Target(one, found[one]) for one in paths]
        if wrapper.leaves_out(name.rpartition(".")[2]):
            files = self._catalog.by_path
            return [at for at in targets if files[at.path].record.at(at.anchor).kind != "function"]
        return targets

    def _describing(self) -> list[str]:
        paths = self._catalog.by_path if self._catalog.in_language(*FORTRAN) else ()
        return [path for path in paths if path.endswith((*_SIGNATURES, *_BUILD_FILES))]

    def _described_in(self, path: str) -> list[Wrapper]:
        text = self._catalog.text_of(path)
        if path.endswith(_SIGNATURES):
            return _in_signatures(text)
        found = {}
        for name, words in _in_build_file(path, text):
            listed = [normalise(path.rpartition("/")[0], w) for w in words if _SOURCE.search(w)]
            sources = tuple(one for one in listed if one and one in self._catalog.by_path)
            sources = sources if len(sources) == len(listed) else ()
            found[name] = Wrapper(
                name, sources, None, _after(words, "only:"), _after(words, "skip:")
            )
        return list(found.values())

    def _wrapped(self) -> list[str]:
        return [file.path for file in self._catalog.in_language(*FORTRAN)] if self.modules() else []

    def _names_in(self, path: str) -> dict[str, str]:
        record = self._catalog.by_path[path].record
        found: dict[str, str] = {}
        for index, symbol in enumerate(record.symbols):
            is_outer = symbol.parent == NONE or record.symbols[symbol.parent].kind == "namespace"
            if is_outer and symbol.kind != "struct" and not symbol.flags & _NOT_OFFERED:
                found.setdefault(symbol.qualname.lower(), record.anchor(index))
        return found


def _in_signatures(text: str) -> list[Wrapper]:
    modules: dict[str, dict[str, str]] = {}
    listed: dict[str, str] = {}
    inside = last = ""
    for is_end, word, name, procedure in _UNIT.findall(_CONTINUED.sub("", _REMARK.sub("", text))):
        word = word.lower()
        if procedure:
            last = inside + procedure
            listed[last] = last.lower()
        elif word == "fortranname":
            # With no name, the signature file itself has the code.
            listed[last] = name and inside + name.lower()
        elif word == "module":
            inside = "" if is_end else f"{name.lower()}."
            listed |= {name.lower(): name.lower()} if inside else {}
        elif not is_end:
            listed, inside = modules.setdefault(name, {}), ""
    # The others describe the functions that Python hands to Fortran.
    return [Wrapper(name, (), some) for name, some in modules.items() if "__user__" not in name]


def _in_build_file(path: str, text: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the name of each module, with the words that may be its sources."""
    if path.endswith(".py"):
        for name, strings in in_script(text):
            if any(map(_SOURCE.search, strings)) and not any(s.endswith(_DECIDES) for s in strings):
                yield name, strings
    if "f2py" in text.lower():
        text = _expanded(_COMMENT.sub("", text).replace("\\\n", " "))
        for command in (*_CALL.findall(text), *_CALL.sub("", text).split("\n")):
            names = set(_NAMED.findall(command)) - {"f2py"} if "f2py" in command.lower() else set()
            if len(names) == 1:
                # A variable or a pattern may stand for more sources.
                is_open = "$" in command or "*" in command
                yield names.pop(), [] if is_open else _WORD.findall(command)


def _after(words: list[str], option: str) -> tuple[str, ...]:
    """Return the names that follow an option, up to the colon that ends them."""
    rest = words[words.index(option) + 1 :] if option in words else []
    return tuple(word.lower() for word in takewhile(str.isidentifier, rest))


def _expanded(text: str) -> str:
    """Spell out the variables of CMake, make or a shell that are set once, to a name."""
    values: dict[str, str] = {}
    for in_cmake, elsewhere, value in _SETTING.findall(text):
        name = in_cmake or elsewhere
        values[name] = value if value.isidentifier() and values.get(name, value) == value else ""
    return _VARIABLE.sub(lambda match: values.get(match[1]) or match[0], text)
