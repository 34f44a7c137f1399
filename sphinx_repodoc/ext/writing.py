"""Tell Sphinx which documents to write, and write the pages that are not documents."""

import contextlib
from collections.abc import Callable, Iterator, Set
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from sphinx_repodoc.ext import internals, toctrees
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.host import DOMAIN
from sphinx_repodoc.ext.html_pages import extra_pages, write_pages
from sphinx_repodoc.ext.inventory import EarlyInventory, early_inventory
from sphinx_repodoc.ext.plan import Plan
from sphinx_repodoc.ext.project import content_of
from sphinx_repodoc.ext.search import ExactFormat
from sphinx_repodoc.ext.site import EXPORT_BUILDER, Extent
from sphinx_repodoc.ext.stored import drop_damaged_files, has_current_inventory, remembers_site
from sphinx_repodoc.pipeline import heavy_work


def register(app: Sphinx) -> None:
    app.connect("builder-inited", drop_damaged_files)
    app.connect("env-updated", _plan, priority=900)


def _plan(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """Return the documents to write beyond those that Sphinx has found changed."""
    content = content_of(env, anew=True)
    if app.builder.name == EXPORT_BUILDER:
        return set()
    with contextlib.ExitStack() as hooks:
        inventory = hooks.enter_context(early_inventory(content))
        with internals.stopping_on_error(), heavy_work():
            plan = Plan(env, content)
        _Writing(app, content, plan, inventory, hooks.pop_all())
    is_remembered = remembers_site(app.builder)
    return env.found_docs & plan.stale if is_remembered else env.found_docs - content.absent


class _Writing:
    """Attends one build, from its plan to its end."""

    def __init__(
        self,
        app: Sphinx,
        content: Content,
        plan: Plan,
        inventory: EarlyInventory | None,
        hooks: contextlib.ExitStack,
    ) -> None:
        self._content = content
        self._site = content.site
        self._plan = plan
        self._processes = app.parallel
        self._written: set[str] = set()
        self._inventory = inventory
        self._hooks = hooks
        for listener in (
            app.connect("write-started", self._start),
            app.connect("html-collect-pages", self._extra_pages),
            app.connect("build-finished", self._finish, priority=100),
        ):
            self._hooks.callback(app.disconnect, listener)

    def _start(self, app: Sphinx, builder: Builder) -> None:
        if self._inventory:
            self._inventory.wait_until_listed()
        with internals.stopping_on_error(), heavy_work():
            self._plan.begin()
        hook = self._hooks.enter_context
        hook(internals.writing_documents_with(builder, self._write_documents))
        if self._site.extent == Extent.HTML:
            hook(internals.search_index_format(builder, lambda f: ExactFormat(f, self._written)))
            domain = builder.env.domains[DOMAIN]
            hook(internals.quick_objects(builder, domain, self._supply_inventory))
            hook(toctrees.shared_sidebars(app, self._site))
            self._hooks.callback(internals.forget_page_assets, builder)
        else:
            hook(_without_pages(builder.env, self._content.absent))

    def _supply_inventory(self) -> bool:
        """Tell whether the site has its inventory without Sphinx's help."""
        if self._inventory:
            return self._inventory.deliver()
        is_unchanged = not self._written and not self._plan.loses_pages
        return is_unchanged and has_current_inventory(self._site.builder)

    def _write_documents(self, original: Callable[[Set[str]], None], docnames: Set[str]) -> None:
        self._written |= docnames
        builder, extent = self._site.builder, self._site.extent
        skipped = self._site.paths.keys() if extent == Extent.NOTHING else self._content.absent
        if extent == Extent.HTML and isinstance(builder, StandaloneHTMLBuilder):
            self._write_site(builder, original, docnames)
        elif docnames - skipped:
            original(docnames - skipped)

    def _write_site(
        self,
        builder: StandaloneHTMLBuilder,
        original: Callable[[Set[str]], None],
        docnames: Set[str],
    ) -> None:
        site = self._site
        ours = site.paths.keys() & docnames
        if len(ours) == len(site.paths):
            self._plan.distrust({*ours, *self._content.extra_pages})
        internals.quick_search_index(builder)
        # Previous and next are known by now, and each sidebar would go through all toctrees.
        includes = builder.env.toctree_includes
        outer = {name: found for name, found in includes.items() if name not in site.paths}
        with internals.replaced(builder.env, toctree_includes=outer):
            if docnames - ours:
                original(docnames - ours)
            with internals.stopping_on_error(), heavy_work():
                processes = self._processes if builder.parallel_ok else 1
                write_pages(builder, self._content, sorted(ours), processes)

    def _extra_pages(self, app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
        builder = app.builder
        if self._site.extent != Extent.HTML or not isinstance(builder, StandaloneHTMLBuilder):
            return
        if not self._written:
            internals.quick_search_index(builder)
        names = [name for name in self._content.extra_pages if name in self._plan.stale]
        with internals.stopping_on_error(), heavy_work():
            pages = extra_pages(builder, self._content, names)
        for name, title, body in pages:
            yield name, {"title": title, "body": body}, "page.html"

    def _finish(self, app: Sphinx, error: Exception | None) -> None:
        self._hooks.close()
        if error is None:
            with internals.stopping_on_error(), heavy_work():
                self._plan.finish(self._written)


def _without_pages(env: BuildEnvironment, absent: set[str]) -> Any:
    """Hide them from inventories and from previous and next. The environment is stored by now."""
    return internals.replaced(
        env,
        all_docs={docname: time for docname, time in env.all_docs.items() if docname not in absent},
        files_to_rebuild={d: found for d, found in env.files_to_rebuild.items() if d not in absent},
        toctree_includes={
            docname: [child for child in children if child not in absent]
            for docname, children in env.toctree_includes.items()
            if docname not in absent
        },
    )
