"""How ctypes and cffi open a shared library."""

import re

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Inverted

FFI = frozenset({"cffi.FFI", "cffi.api.FFI"})
LOADERS = frozenset(
    {f"ctypes.{name}" for name in ("CDLL", "PyDLL", "WinDLL", "OleDLL")}
    | {f"ctypes.{name}.LoadLibrary" for name in ("cdll", "pydll", "windll", "oledll")}
    | {f"{ffi}.{name}" for ffi in FFI for name in ("dlopen", "verify")}
    | {"numpy.ctypeslib.load_library"}
)
LOADER_ENDINGS = (b"DLL", b"LoadLibrary", b"dlopen")

_OF_THE_SYSTEM = re.compile(
    r"""\(\s*None\b|["'/](?:lib)?(?:c|m|dl|rt|pthread|System|msvcrt|ucrtbase|ntdll|(?i:[a-z_2]+32))"""
    r"""(?:\.(?:so|dll|dylib|B|\d+))*["']"""
)
_SET_SOURCE = re.compile(r"""\.set_source(?:_pkgconfig)?\(\s*["']([\w.]+)["']""")


def is_of_the_system(arguments: str) -> bool:
    """Tell whether a loader's arguments name a library that is not the repository's."""
    return bool(_OF_THE_SYSTEM.search(arguments))


class CffiModules:
    """The modules that cffi compiles, each of which has a library as its `lib`."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._names = Inverted[None](
            catalog.index,
            "cffi modules",
            lambda: [file.path for file in catalog.in_language("python")],
            self._built_by,
        )

    def has(self, last_name: str) -> bool:
        return last_name in self._names

    def _built_by(self, path: str) -> dict[str, None]:
        record = self._catalog.by_path[path].record
        if all(found.text != "cffi" for found in record.imports):
            return {}
        return {name.rpartition(".")[2]: None for name in _SET_SOURCE.findall(record.lines.text)}
