"""All that the search page loads. It is made in batches, so that an edit remakes few files."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import block_name
from sphinx_repodoc.digests import digest
from sphinx_repodoc.output.search.postings import shard_count
from sphinx_repodoc.output.search.scripts import Script, script, to_json
from sphinx_repodoc.output.search.text import TextData
from sphinx_repodoc.output.search.uses import UsesData


class SearchData:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._segments = repository.text_blocks.segments
        self._text = TextData(repository)
        self._uses = UsesData(repository)

    def batches(self) -> list[str]:
        if not self._repository.settings.lists_uses:
            return ["contents"]
        segments = (f"segment {key}" for key in self._segments)
        return ["contents", *segments, *(f"directory {key}" for key in self._uses.shards)]

    def scripts(self, batch: str) -> list[Script]:
        match batch.partition(" "):
            case "segment", _, key:
                return self._text.scripts(key) + self._uses.block_scripts(key)
            case "directory", _, key:
                return [self._uses.shard_script(key)]
        return [script("search/contents", to_json(self._contents()))]

    def _contents(self) -> dict[str, object]:
        settings, files = self._repository.settings, self._repository.catalog.files
        segments = self._segments.values() if settings.searches_text else ()
        return {
            # Added to each address, or a browser could mix new files with those that it has kept.
            "version": digest([(file.path, file.record.key) for file in files])[:10],
            "sections": [name for name in ("symbols", "source") if name in settings.sections],
            "directory": len(self._uses.shards) * settings.lists_uses,
            "segments": [(shard_count(len(keys)), [*map(block_name, keys)]) for keys in segments],
        }
