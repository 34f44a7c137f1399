"""Configuration and build files: their keys or targets, and the paths that they name."""

from collections.abc import Callable

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.configuration.cmake import CMakeResolver, read_cmake
from sphinx_repodoc.languages.configuration.keys import read_ini, read_toml, read_yaml
from sphinx_repodoc.languages.configuration.make import read_make
from sphinx_repodoc.languages.configuration.meson import MesonResolver, read_meson
from sphinx_repodoc.linking.paths import PathResolver
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.paths import guess_paths
from sphinx_repodoc.syntax.sketch import Sketch
from sphinx_repodoc.syntax.source import Source

# Each adds its symbols, and returns the description if the file is a manifest that has one.
_READERS: dict[str, Callable[[Sketch], Purpose | None]] = {
    "toml": read_toml,
    "yaml": read_yaml,
    "ini": read_ini,
    "make": read_make,
    "cmake": read_cmake,
}


def _outline(source: Source) -> Outline:
    sketch = Sketch(source)
    read = _READERS.get(source.language)
    purpose = read(sketch) if read else None
    guess_paths(sketch)
    return sketch.outline(purpose)


LANGUAGES = (
    Language(("toml", "yaml", "ini", "make", "docker"), _outline, PathResolver),
    Language(("cmake",), _outline, CMakeResolver),
    Language(("meson",), read_meson, MesonResolver),
)
