"""The linked repository: everything that pages are made from."""

from collections.abc import Iterator

from sphinx_repodoc.addresses import join, spell_paths
from sphinx_repodoc.analysis.links import Link, Resolvers, each_link, link_files
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.reporting import Problem, Progress
from sphinx_repodoc.repository.forge import Forge
from sphinx_repodoc.repository.history import History
from sphinx_repodoc.settings import Settings


class Repository:
    def __init__(
        self,
        catalog: Catalog,
        settings: Settings,
        history: History,
        forge: Forge | None,
        problems: list[Problem],
        progress: Progress,
    ) -> None:
        self.catalog = catalog
        self.files = catalog.files
        self.settings = settings
        self.history = history
        self.forge = forge
        self.problems = problems
        self.spelled = spell_paths(catalog.by_path)
        self.resolvers = Resolvers(catalog)
        self.links = link_files(catalog, self.resolvers, progress)

    def docname(self, path: str) -> str:
        """Return the document of a file or a folder."""
        name = join(self.settings.prefix, self.spelled[path])
        return name if path in self.catalog.by_path else f"{name}/index"

    def links_in(self, file: File) -> Iterator[Link]:
        return each_link(file, self.links[file.id])
