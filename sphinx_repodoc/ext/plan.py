"""Work out which pages show something else than they did when last written to this folder."""

from collections.abc import Iterable

from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.host import BROKEN, external_urls, join_host
from sphinx_repodoc.ext.memo import Memo
from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.output.search.scripts import DATA_FOLDER
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.inputs import file_inputs
from sphinx_repodoc.pipeline import collector_paused


class Plan:
    """Made once all documents are read."""

    def __init__(self, env: BuildEnvironment, site: Site, memo: Memo) -> None:
        self._env = env
        self._site = site
        self._memo = memo
        self._frames: dict[str, str] = {}  # digests of what the theme shows around each page
        self._inputs: dict[str, str] = {}
        self._pending: set[str] = set()  # pages that are digested only as they are written
        self.composed: dict[str, str] = {}  # their digests
        self._is_broken = False
        read_times = sorted(item for item in env.all_docs.items() if item[0] not in site.paths)
        self._world = digest((site.snapshot.fingerprint, read_times, external_urls(env)))
        site.is_idle = (
            site.extent == Extent.HTML
            and not site.just_read
            and memo.state == self._state()
            and site.ledger.is_intact()
        )
        if site.is_idle:
            # Sphinx may still write pages, as after a change of theme.
            site.on_opening = lambda: join_host(env, site)
        else:
            with collector_paused():
                site.stale = self._find_stale()

    def _state(self) -> str:
        return digest((self._world, self._site.builder.name, self._site.ledger.state))

    def _find_stale(self) -> set[str]:
        site = self._site
        digests = join_host(self._env, site)
        broken = {docname for docname, value in digests.items() if value == BROKEN}
        self._is_broken = bool(broken)
        ours = {} if site.extent == Extent.NOTHING else self._our_digests(digests)
        if site.extent == Extent.HTML:
            digests[DATA_FOLDER] = _data_digest(site)
        return site.ledger.begin(digests | ours, output_files(site.builder, ours)) | broken

    def _our_digests(self, host_digests: dict[str, str]) -> dict[str, str]:
        site = self._site
        with logging.suppress_logging():
            relations = self._env.collect_relations()
        for docname, related in relations.items():
            if docname not in site.paths and not site.paths.keys().isdisjoint(related):
                shown = (host_digests.get(docname), site.settings.title, related)
                host_digests[docname] = digest(shown)
        frame = digest((site.edition, _host_navigation(self._env, site)))
        docnames = [docname for docname in site.paths if docname not in site.absent]
        self._frames = {docname: digest((frame, relations.get(docname))) for docname in docnames}
        if site.extent != Extent.ROOT:
            inputs = file_inputs(site.book.context)
            self._inputs = {site.docname(f.path): digest((site.edition, i)) for f, i in inputs}
        digests = {}
        progress = progress_line()
        for done, docname in enumerate(docnames, 1):
            digests[docname] = self._digest(docname)
            progress("comparing pages", done, len(docnames))
        if site.extent == Extent.HTML:
            index = site.book.keyword_pages
            digests |= {name: digest((frame, index.contents(name))) for name in index.names}
        return digests

    def _digest(self, docname: str) -> str:
        if not self._site.ledger.has(docname):
            # It will be written in any case, and is digested then.
            self._pending.add(docname)
            return ""
        content = self._memo.recall(self._inputs.get(docname, ""))
        return self._framed(
            docname, content or digest(self._site.book.page(self._site.paths[docname]))
        )

    def _framed(self, docname: str, content: str) -> str:
        if docname in self._inputs:
            self._memo.note(self._inputs[docname], content)
        return digest((self._frames[docname], content))

    def page(self, docname: str) -> Page:
        """Compose a page that is being written."""
        page = self._site.book.page(self._site.paths[docname])
        if docname in self._pending:
            self.composed[docname] = digest(page)
        return page

    def finish(self) -> None:
        site = self._site
        if site.is_idle:
            return
        for docname, content in self.composed.items():
            site.ledger.note(docname, self._framed(docname, content))
        site.ledger.finish(output_files(site.builder, self._env.found_docs - site.paths.keys()))
        if site.extent == Extent.HTML:
            # A warning must repeat, and a file that timed out must get another try.
            must_repeat = self._is_broken or any(
                f.record.is_fallback for f in site.repository.files
            )
            self._memo.save("" if must_repeat else self._state())


def _data_digest(site: Site) -> str:
    """Digest what the finder and the tree are made from: symbols, or lines for want of them."""
    has_symbols = "symbols" in site.settings.sections
    files = [
        (f.path, f.entry.status, *f.entry.role, f.record.interface if has_symbols else f.record.key)
        for f in site.repository.files
    ]
    return digest((site.edition, site.settings.sections, files))


def _host_navigation(env: BuildEnvironment, site: Site) -> object:
    """Return what the theme's sidebar shows of the host's documents."""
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


def output_files(builder: Builder, pages: Iterable[str]) -> list[str]:
    if isinstance(builder, StandaloneHTMLBuilder):
        length = len(builder.outdir.as_posix()) + 1
        return [builder.get_output_path(page).as_posix()[length:] for page in pages]
    suffix = getattr(builder, "out_suffix", None)
    return [page + suffix for page in pages] if suffix else []
