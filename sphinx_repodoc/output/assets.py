"""The files that a web site needs beside its pages: styles, scripts, their data, and images."""

from collections.abc import Container, Iterator

from sphinx_repodoc.analysis.conventions import folder_readme
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.output.bundles import bundles
from sphinx_repodoc.output.html.readme import IMAGE_FOLDER
from sphinx_repodoc.output.search.finder import Finder
from sphinx_repodoc.output.search.page_data import SearchData
from sphinx_repodoc.output.search.tree import tree_scripts
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.pages.readme import readme_block

Files = list[tuple[str, bytes]]


class Assets:
    """They are made in batches, each named by its kind and a key: "folder src"."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._finder = Finder(repository)
        self._search = SearchData(repository)
        self._digests = Derived(
            repository.index,
            "scripts and images",
            self._batches,
            lambda batch: {path: digest(content) for path, content in self._make(batch)},
        )

    def digests(self) -> dict[str, str]:
        """Return a digest of each file, by its path in the site."""
        batches = self._digests.everything().values()
        return {path: value for batch in batches for path, value in batch.items()}

    def contents(self, wanted: Container[str]) -> Iterator[tuple[str, bytes]]:
        """Yield each file once, though several READMEs may show one image."""
        done: set[str] = set()
        for batch, paths in self._digests.everything().items():
            if new := {path for path in paths if path in wanted} - done:
                done |= new
                yield from (file for file in dict(self._make(batch)).items() if file[0] in new)

    def _batches(self) -> list[str]:
        folders = (f"folder {path}" for path in self._repository.catalog.folders)
        shards = (f"shards {group}" for group in self._finder.groups)
        return [
            "bundles",
            "list",
            *folders,
            *shards,
            *(f"search {b}" for b in self._search.batches()),
        ]

    def _make(self, batch: str) -> Files:
        match batch.partition(" "):
            case "folder", _, path:
                return [*tree_scripts(self._repository, path), *self._images(path)]
            case "shards", _, group:
                return self._finder.shard_scripts(group)
            case "search", _, inner:
                return self._search.scripts(inner)
            case "list", _, _:
                return [self._finder.list_script()]
        return bundles()

    def _images(self, folder: str) -> Files:
        readme = folder_readme(self._repository.catalog, folder)
        images = readme_block(Context(self._repository), readme).images if readme else {}
        return [
            (f"{IMAGE_FOLDER}/{image.name}", image_bytes(self._repository, image.path) or b"")
            for image in images.values()
        ]
