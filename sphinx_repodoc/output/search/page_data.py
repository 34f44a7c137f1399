"""All that the search page loads. It is made in batches, so that an edit remakes few files."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import block_name
from sphinx_repodoc.digests import digest
from sphinx_repodoc.output.search.postings import shard_count
from sphinx_repodoc.output.search.scripts import Script, packed_json
from sphinx_repodoc.output.search.text import TextData
from sphinx_repodoc.output.search.users import UsersData, user_shards
from sphinx_repodoc.output.search.uses import UsesData


class SearchData:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._segments = repository.text_blocks.segments
        self._text = TextData(repository)
        self._uses = UsesData(repository)
        self._users = UsersData(repository)

    def batches(self) -> list[str]:
        if not self._repository.settings.lists_uses:
            return ["contents"]
        return [
            "contents",
            *(f"block {key}" for key in self._repository.text_blocks.pieces),
            *(f"segment {key}" for key in self._segments),
            *(f"directory {key}" for key in self._uses.shards),
        ]

    def scripts(self, batch: str) -> list[Script]:
        match batch.partition(" "):
            case "block", _, key:
                return self._text.block_scripts(key) + self._uses.block_scripts(key)
            case "segment", _, key:
                return self._text.segment_scripts(key) + self._users.segment_scripts(key)
            case "directory", _, key:
                return [self._uses.shard_script(key)]
        return [packed_json("search/contents", self._contents())]

    def _contents(self) -> dict[str, object]:
        settings, files = self._repository.settings, self._repository.catalog.files
        segments = self._segments.values() if settings.lists_uses else ()
        return {
            # Added to each address, or a browser could mix new files with those that it has kept.
            "version": digest([(file.path, file.record.key) for file in files])[:10],
            "sections": [name for name in ("symbols", "source") if name in settings.sections],
            "directory": len(self._uses.shards) * settings.lists_uses,
            "hasText": settings.searches_text,
            "segments": [
                {
                    "shards": shard_count(len(keys)),
                    "userShards": user_shards(len(keys)),
                    "blocks": list(map(block_name, keys)),
                }
                for keys in segments
            ],
        }
