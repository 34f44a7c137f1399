"""The file tree, as one script for each folder. It lists only what has a page."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.search.scripts import Script, script, to_json
from sphinx_repodoc.paths import join

# No folder's address holds a tilde, so none clashes with this.
_LIST = "~list"


def tree_script(repository: Repository, folder: str) -> Script:
    """Give a folder ``[folders, files]``. A child is its name, or ``[name, address]``."""

    def child(path: str) -> str | list[str]:
        name, address = path.rpartition("/")[2], repository.spelled[path].rpartition("/")[2]
        return name if name == address else [name, address]

    catalog = repository.catalog
    folders = [child(inner) for inner in catalog.subfolders[folder]]
    files = [child(file.path) for file in catalog.folders[folder] if file.entry.has_page]
    return script("tree/" + join(repository.spelled[folder], _LIST), to_json([folders, files]))
