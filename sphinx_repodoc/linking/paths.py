"""Find the file that a path in a build or configuration file names.

The folder that a command runs in is not tracked: a path is tried from the file's own folder and,
where tools read it so, from the root.
"""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value
from sphinx_repodoc.model import Import
from sphinx_repodoc.paths import join, normalise

# Their tools read every path from the file's own folder.
_SELF_CONTAINED = ("json", "toml", "make", "meson", "python")
_ACTION_FILES = ("action.yml", "action.yaml")


class PathResolver(Resolver):
    def locate(self, file: File, found: Import) -> Located:
        return locate_path(self.catalog, file, found.text)


def located_at(file: File) -> Located:
    return Located("repository", (file.id,), (Value(Is.MODULE, file.id),))


def locate_path(catalog: Catalog, file: File, text: str) -> Located:
    """A path that names different files from different starting points leads nowhere."""
    paths = [normalise(folder, text) for folder in _starting_points(file, text)]
    if file.entry.language == "yaml" and text.startswith("./"):
        # A workflow names a local action by its folder.
        paths += [join(path, name) for path in paths if path is not None for name in _ACTION_FILES]
    found = {catalog.by_path[path] for path in paths if path and path in catalog.by_path}
    return located_at(found.pop()) if len(found) == 1 and file not in found else UNRESOLVED


def _starting_points(file: File, text: str) -> tuple[str, ...]:
    if text.startswith("/"):
        return ("",)
    # What .github/ or .vscode/ holds is run from the root.
    if file.folder.startswith(".") and file.entry.language in ("yaml", "json"):
        return ("", file.folder)
    if file.entry.language in _SELF_CONTAINED or text.startswith(("./", "../")) or "/" not in text:
        return (file.folder,)
    return (file.folder, "")
