"""The extension modules that each kind of build file declares. No build file is run."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

MANIFEST = "Cargo.toml"

_MAX_CALL = 8000
_BRACKET = re.compile(r"[()]")
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_STRING = re.compile(r"""["']([^"'\n]+)["']""")
_NAME = re.compile(r"""(?:\A|\b(?:name|target)\s*=)\s*["']([\w.]+)["']\s*(?:,|\Z)""")
_EXTENSION = re.compile(r"\b(\w*Extension|add_extension)\s*\(")
_JOINED = re.compile(r"""\b(?:p?join|join_paths|Path)\(((?:\s*["'][\w./-]+["']\s*,?)++)\s*\)""")
_DIVIDED = re.compile(r"""(?<=[\w.])["']\s*/\s*["'](?=\w)""")

_MESON_MODULE = re.compile(r"\b(extension_module)\s*\(")
_SUBDIR = re.compile(r"\bsubdir\s*:\s*'([\w/]+)'\s*(?:,|\Z)")
_PLACED = re.compile(r"\b(?:subdir|install_dir|kwargs)\s*:")

_CMAKE_MODULE = re.compile(r"(?i)\b((?:pybind11|nanobind)_add_module|python3?_add_library)\s*\(")
_CMAKE_SETTING = re.compile(r"(?i)\b(install|set_target_properties|set_property)\s*\(")
_CMAKE_WORD = re.compile(r'[^\s"]+')


class Extension(NamedTuple):
    name: str  # dotted, if it is in a package
    sources: list[str]  # strings that may be paths of its sources, or of its crate's manifest


def in_script(text: str) -> Iterator[Extension]:
    """Read a `setup.py`."""
    for maker, given in _calls(_EXTENSION, text) if "xtension" in text else ():
        if name := _NAME.search(given):
            sources = [one for one in _STRING.findall(given) if one != name[1]]
            if maker == "RustExtension":
                sources = [one for one in sources if one.endswith(".toml")] or [MANIFEST]
            yield Extension(name[1], sources)


def in_meson(text: str) -> Iterator[Extension]:
    for _, given in _calls(_MESON_MODULE, text) if "extension_module" in text else ():
        name, folder = _NAME.match(given), _SUBDIR.search(given)
        if name and (folder or not _PLACED.search(given)):
            yield Extension(_dotted(folder[1] if folder else "", name[1]), _STRING.findall(given))


def in_cmake(text: str) -> Iterator[Extension]:
    """Yield the modules that are installed, named as if their destination were a package."""
    calls = _calls(_CMAKE_MODULE, text) if "DESTINATION" in text else ()
    sources = {words[0]: words[1:] for _, given in calls if (words := _CMAKE_WORD.findall(given))}
    names: dict[str, str] = {}
    folders: dict[str, str] = {}
    for _, given in _calls(_CMAKE_SETTING, text) if sources else ():
        words = _CMAKE_WORD.findall(given)
        for target in sources.keys() & words:
            if name := _after(words, "OUTPUT_NAME") or _after(words, "LIBRARY_OUTPUT_NAME"):
                names[target] = name
            own = words[words.index("LIBRARY") :] if "LIBRARY" in words else words
            if words[0] == "TARGETS" and (folder := _after(own, "DESTINATION")):
                folders[target] = folder
    for target in sorted(folders):
        name = _dotted(folders[target], names.get(target, target))
        if "." in name and all(part.isidentifier() for part in name.split(".")):
            yield Extension(name, sources[target])


def in_toml(text: str) -> Iterator[Extension]:
    """Read a `pyproject.toml` or a crate's manifest."""
    try:
        data = tomllib.loads(text) if "maturin" in text or "ext-modules" in text else {}
    except (ValueError, RecursionError):
        return
    maturin = _at(data, "tool", "maturin")
    found: list[tuple[object, list[Any]]] = [
        (_at(maturin, "module-name"), [_at(maturin, "manifest-path") or MANIFEST]),
        (_at(data, "package", "metadata", "maturin", "name"), [MANIFEST]),
    ]
    for module in _listed(data, "tool", "setuptools-rust", "ext-modules"):
        found.append((_at(module, "target"), [_at(module, "path") or MANIFEST]))
    for module in _listed(data, "tool", "setuptools", "ext-modules"):
        found.append((_at(module, "name"), _listed(module, "sources")))
    for name, sources in found:
        if isinstance(name, str):
            yield Extension(name, [one for one in sources if isinstance(one, str)])


def _calls(head: re.Pattern[str], text: str) -> Iterator[tuple[str, str]]:
    """Yield each call's function and arguments. A path in several strings is made one."""
    text = _COMMENT.sub("", text)
    for call in head.finditer(text):
        depth = 1
        for bracket in _BRACKET.finditer(text, call.end(), call.end() + _MAX_CALL):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                given = text[call.end() : bracket.start()].strip()
                given = _JOINED.sub(lambda path: repr("/".join(_STRING.findall(path[1]))), given)
                yield call[1], _DIVIDED.sub("/", given)
                break


def _dotted(folder: str, name: str) -> str:
    return ".".join([*(part for part in folder.split("/") if part not in ("", ".")), name])


def _after(words: list[str], keyword: str) -> str:
    return words[words.index(keyword) + 1] if keyword in words[:-1] else ""


def _at(table: object, *keys: str) -> object:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _listed(table: object, *keys: str) -> list[Any]:
    found = _at(table, *keys)
    return found if isinstance(found, list) else []
