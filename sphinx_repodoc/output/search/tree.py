"""The file tree, in scripts that each hold two levels of it. It lists only what has a page."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.search.scripts import Script, script, to_json
from sphinx_repodoc.paths import join

# No folder's address holds a tilde, so none clashes with this.
_LIST = "~list"


def tree_scripts(repository: Repository, folder: str) -> list[Script]:
    """Give each folder of every second level a script, as hosts limit the number of files.

    It holds pairs of a name and a listing: "" for the folder, and the address of each one in it.
    """
    if folder and folder.count("/") % 2 == 0:
        return []
    listings = [("", _listing(repository, folder))]
    for inner in repository.catalog.subfolders[folder]:
        listings.append((repository.spelled[inner].rpartition("/")[2], _listing(repository, inner)))
    return [script("tree/" + join(repository.spelled[folder], _LIST), to_json(listings))]


def _listing(repository: Repository, folder: str) -> list[list[str | list[str]]]:
    """Return ``[folders, files]``. A child is its name, or ``[name, address]``."""

    def child(path: str) -> str | list[str]:
        name, address = path.rpartition("/")[2], repository.spelled[path].rpartition("/")[2]
        return name if name == address else [name, address]

    catalog = repository.catalog
    folders = [child(inner) for inner in catalog.subfolders[folder]]
    files = [child(file.path) for file in catalog.folders[folder] if file.entry.has_page]
    return [folders, files]
