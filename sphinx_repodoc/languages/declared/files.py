"""Find the file that an import names by its path."""

from collections.abc import Iterable

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.declared.description import Description
from sphinx_repodoc.languages.declared.facts import Via
from sphinx_repodoc.paths import ancestors, join, normalise


def imported_file(
    catalog: Catalog, language: Description, file: File, text: str, via: Via
) -> File | None:
    text = text.replace(language.path_separator, "/")
    for path in (text + suffix for suffix in language.suffixes):
        if via is Via.BESIDE or path.startswith(("./", "../")):
            found = [normalise(file.folder, path) or ""]
        else:
            namesakes = (other.path for other in catalog.by_name.get(path.rpartition("/")[2], ()))
            found = nearest_paths(file, (p for p in namesakes if _ends_in(p, path, language.roots)))
            if language.roots is None and join(file.folder, path) in found:
                found = [join(file.folder, path)]
        if len(found) == 1 and found[0] != file.path and found[0] in catalog.by_path:
            return catalog.by_path[found[0]]
    return None


def _ends_in(path: str, end: str, roots: tuple[str, ...] | None) -> bool:
    ends = [end] if roots is None else [f"{root}/{end}" for root in roots]
    return path == end or f"/{path}".endswith(tuple(f"/{one}" for one in ends))


def nearest_paths(file: File, paths: Iterable[str]) -> list[str]:
    """Return those of *paths* that share the deepest folder with *file*, or only its own."""
    paths = list(paths)
    if file.path in paths:
        return [file.path]
    for folder in ancestors(file.path)[:-1]:
        if near := [path for path in paths if path.startswith(f"{folder}/")]:
            return near
    return paths
