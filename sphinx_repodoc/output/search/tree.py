"""The file tree, as one script for each folder. It lists only what has a page."""

from collections.abc import Iterator

from sphinx_repodoc.addresses import join
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.search.scripts import Script, script, to_json

# No folder's address holds a tilde, so none clashes with this.
_LIST = "~list"


def tree_scripts(repository: Repository) -> Iterator[Script]:
    """Give each folder ``[folders, files]``. A child is its name, or ``[name, address]``."""

    def child(path: str) -> str | list[str]:
        name, address = path.rpartition("/")[2], repository.spelled[path].rpartition("/")[2]
        return name if name == address else [name, address]

    for path, folder in repository.folders.items():
        folders = [child(inner) for inner in sorted(folder.folders)]
        files = [child(file.path) for file in folder.files if file.entry.has_page]
        name = "tree/" + join(repository.spelled[path], _LIST)
        yield script(name, to_json([folders, files]))
