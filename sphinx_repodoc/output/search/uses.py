"""The data that lists every use of a symbol.

A *directory* leads from a file's path to its symbols. users.py leads from each of those, or from a
name that did not resolve, to blocks. Each block then has the lines.
"""

from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import block_name
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.output.search.scripts import Script, address_of, packed_json
from sphinx_repodoc.output.search.users import hash_of

FILES_PER_SHARD = 32


class _Shard(NamedTuple):
    paths: list[str]
    addresses: dict[str, str]  # the path of each that is spelled differently


class UsesData:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._named = repository.named
        index, blocks = repository.index, repository.text_blocks
        self._blocks = Derived(index, "uses to list", blocks.pieces.keys, self._block)
        self.shards = Whole(index, "directory of uses", self._share_out)
        self._rows = Derived(index, "symbols to list", lambda: repository.files, self._symbols)

    def block_scripts(self, block: str) -> list[Script]:
        return [script] if (script := self._blocks[block]) else []

    def _block(self, key: str) -> Script | None:
        meant, _, files = self._named.by_block[key]
        paths = {path: number for number, path in enumerate(dict.fromkeys(p for p, _ in meant))}
        content = {
            "paths": list(paths),
            # Like values side by side compress best.
            "meant": [[paths[path] for path, _ in meant], [name for _, name in meant]],
            "files": [
                (path, address_of(self._repository, path), scopes, [rows[n::4] for n in range(4)])
                for path, scopes, rows in files
            ],
        }
        return packed_json(f"search/uses/{block_name(key)}", content) if files else None

    def _share_out(self) -> dict[str, _Shard]:
        files = self._repository.files
        paths = [path for path, file in files.items() if file.entry.status == "shown"]
        # A power of two, so that it seldom changes.
        shards = [_Shard([], {}) for _ in range(1 << (len(paths) // FILES_PER_SHARD).bit_length())]

        def shard_of(key: str) -> _Shard:
            return shards[hash_of(key) % len(shards)]

        for path in paths:
            shard_of(path).paths.append(path)
            if (address := self._repository.spelled[path]) != path:
                shard_of(address).addresses[address] = path
        return {str(number): shard for number, shard in enumerate(shards)}

    def shard_script(self, key: str) -> Script:
        paths, addresses = self.shards[key]
        content = {
            "files": [
                (path, address_of(self._repository, path), self._rows[path]) for path in paths
            ],
            "addresses": list(addresses.items()),
        }
        return packed_json(f"search/directory/{key}", content)

    def _symbols(self, path: str) -> list[list[object]]:
        """Give each its names, kind, line, anchor, other declarations and nearest bases."""
        repository, record = self._repository, self._repository.files[path].record
        definitions, bases = repository.uses.definitions[path], repository.overrides.bases_of(path)
        rows = []
        for index, symbol in enumerate(record.symbols):
            anchor = record.anchor(index)
            same = repository.uses.declarations(Target(path, anchor))
            row: list[object] = [
                symbol.qualname,
                len(symbol.name) if symbol.qualname.endswith(symbol.name) else symbol.name,
                symbol.kind,
                symbol.line,
                0 if anchor == "sym-" + symbol.qualname.replace("::", ".") else anchor,
                [definitions[anchor]] if anchor in definitions else same,
                bases.get(anchor, ()) if symbol.kind == "method" else (),
            ]
            while not row[-1]:
                row.pop()
            rows.append(row)
        return rows
