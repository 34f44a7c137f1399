"""Describe the user's documents to the core, as plain data."""

from itertools import count
from pathlib import Path

from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.ext.intersphinx import InventoryAdapter

from sphinx_repodoc.analysis.host import Host, HostPage
from sphinx_repodoc.ext.api_objects import described_objects
from sphinx_repodoc.ext.site import Site

DOMAIN = "repo"


def describe_host(env: BuildEnvironment, site: Site) -> Host:
    objects = described_objects(env)
    pages = {
        docname: HostPage(
            env.titles[docname].astext() if docname in env.titles else docname,
            tuple(env.domaindata[DOMAIN]["references"].get(docname, ())),
            _included_paths(env, site, docname),
            tuple(objects.get(docname, ())),
        )
        for docname in env.found_docs - site.paths.keys()
    }
    return Host(pages, _external_urls(env))


def _included_paths(env: BuildEnvironment, site: Site, docname: str) -> tuple[str, ...]:
    root = site.snapshot.root.path
    located = (Path(env.srcdir, file).resolve() for file in env.dependencies.get(docname, ()))
    inside = (path.relative_to(root).as_posix() for path in located if path.is_relative_to(root))
    return tuple(sorted(site.snapshot.selection.files.keys() & inside))


def _external_urls(env: BuildEnvironment) -> dict[str, str]:
    inventories = InventoryAdapter(env).main_inventory
    return {
        name: item.uri
        for kind in sorted(inventories)
        if kind.startswith("py:")
        for name, item in inventories[kind].items()
        if item.uri.startswith(("https://", "http://"))
    }


def free_name(env: BuildEnvironment, site: Site, wanted: str) -> str:
    """Return a name for a page of ours: *wanted*, unless the user has a page or a folder of it."""
    names = [*env.found_docs, *env.config.html_additional_pages]
    for extra in env.config.html_extra_path:
        path = Path(site.confdir, extra)
        names += [found.stem for found in (path.iterdir() if path.is_dir() else [path])]
    taken = {name.partition("/")[0].casefold() for name in names}
    candidates = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in candidates if name not in taken)


def reachable(env: BuildEnvironment) -> set[str]:
    """Return the documents that attached toctrees lead to from the root document."""
    found = {env.config.root_doc}
    pending = [env.config.root_doc]
    while pending:
        toc = env.tocs.get(pending.pop())
        for toctree in toc.findall(addnodes.toctree) if toc else ():
            pending += set(toctree["includefiles"]) - found
            found.update(toctree["includefiles"])
    return found


def host_navigation(env: BuildEnvironment, site: Site) -> object:
    """Return what a theme's sidebar shows of the user's documents."""
    return [
        (
            docname,
            env.titles[docname].astext(),
            [
                [toctree.get(key) for key in ("entries", "caption", "numbered", "hidden")]
                for toctree in env.tocs[docname].findall(addnodes.toctree)
            ],
        )
        for docname in sorted(env.tocs.keys() & env.titles.keys() - site.paths.keys())
    ]
