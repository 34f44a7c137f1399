"""Keep the links between builds. They hold while no file's interface has changed."""

import marshal
import zlib
from pathlib import Path

from sphinx_repodoc.analysis.links import FileLinks, Resolvers, link_file
from sphinx_repodoc.digests import digest
from sphinx_repodoc.extraction.cache import code_version
from sphinx_repodoc.linking.catalog import Catalog
from sphinx_repodoc.linking.values import Located, Target
from sphinx_repodoc.reporting import Progress


def link_files(
    catalog: Catalog, resolvers: Resolvers, progress: Progress, cache: Path | None
) -> list[FileLinks]:
    """Return each file's links, by its id."""
    interfaces = [
        (file.path, file.entry.status, file.entry.language, *file.entry.role, file.record.interface)
        for file in catalog.files
    ]
    key = digest((code_version(), catalog.import_roots, catalog.root_names, interfaces))
    stored = _load(cache / "links", key) if cache else {}
    linked, packed = [], {}
    for file in catalog.files:
        name = f"{file.id} {file.record.key}"
        packed[name] = stored.get(name) or _pack(link_file(catalog, file, resolvers(file)))
        linked.append(_unpack(packed[name]))
        progress("linking names", len(linked), len(catalog.files))
    if cache and packed != stored:
        (cache / "links").write_bytes(zlib.compress(marshal.dumps((key, packed)), 1))
    return linked


def _load(file: Path, key: str) -> dict[str, bytes]:
    try:
        stored_key, packed = marshal.loads(zlib.decompress(file.read_bytes()))
        return dict(packed) if stored_key == key else {}
    except (OSError, zlib.error, EOFError, ValueError, TypeError):
        return {}


def _pack(links: FileLinks) -> bytes:
    imports = [(located.origin, located.files) for located in links.imports]
    targets = [(expression, *target) for expression, target in links.targets.items()]
    # Later formats write equal values differently, depending on what else refers to them.
    return marshal.dumps((imports, targets, links.external), 2)


def _unpack(packed: bytes) -> FileLinks:
    imports, targets, external = marshal.loads(packed)
    return FileLinks(
        tuple(Located(*located) for located in imports),
        {expression: Target(file, symbol) for expression, file, symbol in targets},
        external,
        digest(packed),
    )
