"""Gather what the host's documents and ours say about each other, once all are read."""

from collections import defaultdict
from pathlib import Path

from sphinx.environment import BuildEnvironment

from sphinx_repodoc.analysis.lookup import NotFound
from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.domain import RepoDomain
from sphinx_repodoc.ext.excerpts import listing_at
from sphinx_repodoc.ext.references import Place, find_place, symbol_place
from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.blocks import DocRef
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.host import Host

BROKEN = "broken"
"""In place of a digest: the document is written by every build, so that its warning repeats."""


def join_host(env: BuildEnvironment, site: Site) -> dict[str, str]:
    """Tell *site* about the host. Return a digest of what each host document shows of ours."""
    files: defaultdict[str, list[DocRef]] = defaultdict(list)
    symbols: defaultdict[Target, list[DocRef]] = defaultdict(list)
    ranges: defaultdict[str, set[tuple[int, int]]] = defaultdict(set)
    places = {docname: _places(site, found) for docname, found in _references(env).items()}
    for docname in sorted(env.found_docs - site.paths.keys()):
        page = DocRef(env.titles[docname].astext() if docname in env.titles else docname, docname)
        found = [place for _, place in places.get(docname, ()) if place]
        paths = {place.path for place in found if place.path is not None}
        for path in sorted(paths | _included_paths(env, site, docname)):
            files[path].append(page)
        for symbol in sorted({place.symbol for place in found if place.symbol}):
            symbols[symbol].append(page)
        for place in found:
            if place.path and place.anchor == f"L{place.first}-L{place.last}":
                ranges[place.path].add((place.first, place.last))
    host = Host(
        dict(files),
        dict(symbols),
        {path: sorted(found) for path, found in ranges.items()},
        _api_entries(env, site),
        external_urls(env),
    )
    site.book.context = Context(site.repository, host)
    return {
        docname: _digest(site, places.get(docname, []), site.api_sources.get(docname, {}))
        for docname in places.keys() | site.api_sources.keys()
    }


def _references(env: BuildEnvironment) -> dict[str, list[tuple[str, str]]]:
    domain = env.get_domain(RepoDomain.name)
    assert isinstance(domain, RepoDomain)
    return domain.references


def _places(site: Site, references: list[tuple[str, str]]) -> list[tuple[str, Place | None]]:
    places: list[tuple[str, Place | None]] = []
    for kind, target in references:
        try:
            places.append((kind, find_place(site, kind, target)))
        except NotFound:
            # `:any:` with a C++ name is another domain's business.
            if kind != "any" or site.lookup.split(target)[0]:
                places.append((kind, None))
    return places


def _digest(site: Site, places: list[tuple[str, Place | None]], api: dict[str, Target]) -> str:
    shown: list[object] = [(anchor, symbol_place(site, t)[:4]) for anchor, t in api.items()]
    for kind, place in places:
        if place is None:
            return BROKEN
        shown.append((place[:2], _forge_url(site, place)))
        if kind == "source":
            try:
                shown.append(listing_at(site, place))
            except NotFound:
                return BROKEN
    return digest((site.edition, shown))


def _included_paths(env: BuildEnvironment, site: Site, docname: str) -> set[str]:
    """Return the files that a document shows through `literalinclude` and its like."""
    root = site.repository.root
    located = (Path(env.srcdir, file).resolve() for file in env.dependencies.get(docname, ()))
    return {path.relative_to(root).as_posix() for path in located if path.is_relative_to(root)}


def _api_entries(env: BuildEnvironment, site: Site) -> dict[Target, DocRef]:
    """Match the Python domain's objects with our symbols by name, importing nothing."""
    entries: dict[Target, DocRef] = {}
    site.api_sources = {}
    for name, entry in sorted(env.domains.python_domain.objects.items()):
        found = site.lookup.python_object(name) if entry.objtype != "module" else []
        if len(found) == 1:
            site.api_sources.setdefault(entry.docname, {}).setdefault(entry.node_id, found[0])
            # An inherited method is documented under each subclass too; its own class comes first.
            is_own = name.endswith("." + site.repository.symbol(found[0]).qualname)
            if not entry.aliased and (is_own or found[0] not in entries):
                entries[found[0]] = DocRef(name, entry.docname, entry.node_id)
    return entries


def external_urls(env: BuildEnvironment) -> dict[str, str]:
    inventories = getattr(env, "intersphinx_inventory", {})
    return {
        name: item.uri
        for kind in sorted(inventories)
        if kind.startswith("py:")
        for name, item in inventories[kind].items()
        if item.uri.startswith(("https://", "http://"))
    }


def _forge_url(site: Site, place: Place) -> str | None:
    if place.path is None or place.docname not in site.absent:
        return None
    return site.repository.forge_url(place.path, place.first, place.last)
