"""Make our pages real documents, with nothing written to the source folder."""

import contextlib
import copy
import glob
import os
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.project import Project

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.discovery.own_output import EXPORT_SIGN, MARKER
from sphinx_repodoc.discovery.root import find_root
from sphinx_repodoc.ext.config import read_settings
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.internals import stopping_on_error
from sphinx_repodoc.ext.messages import inform, warn
from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.output.files.locks import locked
from sphinx_repodoc.pipeline import Snapshot, heavy_work
from sphinx_repodoc.processes import forks_die_with_us
from sphinx_repodoc.reporting import RepodocError

SUFFIX = ".repodoc"


def register(app: Sphinx) -> None:
    held = contextlib.ExitStack()
    weakref.finalize(app, held.close)

    def install(app: Sphinx) -> None:
        app.project = app.env.project = RepositoryProject(app, held)

    # Before Sphinx loads the environment, which another build may be writing.
    app.connect("config-inited", lambda app, _: _hold_folders(app, held), priority=900)
    app.connect("builder-inited", install, priority=100)
    app.connect("build-finished", lambda *_: held.close(), priority=1000)


def _hold_folders(app: Sphinx, held: contextlib.ExitStack) -> None:
    held.enter_context(locked([Path(app.outdir), Path(app.doctreedir)], inform))
    held.enter_context(forks_die_with_us())


def _project_of(env: BuildEnvironment) -> "RepositoryProject":
    assert isinstance(env.project, RepositoryProject)
    return env.project


def site_of(env: BuildEnvironment) -> Site:
    return _project_of(env).site


def content_of(env: BuildEnvironment, *, anew: bool = False) -> Content:
    """Another extension may ask before all documents are read. It is then made *anew* after."""
    return _project_of(env).content(anew)


class RepositoryProject(Project):
    """The user's documents and ours. Sphinx wants a file for each: ours share an empty one."""

    def __init__(self, app: Sphinx, held: contextlib.ExitStack) -> None:
        super().__init__(app.project.srcdir, app.project.source_suffix)
        self.restore(app.project)
        self._app = app
        self._held = held
        self._source = type(self.srcdir)(app.doctreedir, "repodoc", f"source{SUFFIX}")
        self._site: Site | None = None
        self._content: Content | None = None
        self._has_discovered = False

    @property
    def site(self) -> Site:
        if self._site is None:
            with stopping_on_error(), heavy_work():
                self._site = self._scan()
        return self._site

    def content(self, anew: bool) -> Content:
        if anew or self._content is None:
            with stopping_on_error(), heavy_work():
                self._content = Content(self.site, self._app.env)
        return self._content

    def _scan(self) -> Site:
        app, settings = self._app, read_settings(self._app.config)
        _hold_folders(app, self._held)
        root = find_root(Path(app.confdir), settings.root)
        outputs = (Path(app.outdir), Path(app.doctreedir))
        snapshot = Snapshot(root, settings, Path(self._source.parent), outputs)
        self._held.callback(snapshot.store.close)
        for file in (app.doctreedir / MARKER, self._source):
            if not file.exists():
                file.touch()
                # Sphinx would take a new file for a change to every page.
                os.utime(file, (0, 0))
        for problem in snapshot.problems:
            warn(problem.subtype, problem.message)
        return Site(snapshot, app.builder, Path(app.confdir))

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as a plain project: the repository must stay out of the environment."""
        plain = Project(self.srcdir, self.source_suffix)
        plain.restore(self)
        return copy.copy, (plain,)

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        if self._has_discovered:
            # A second build by the same application.
            self.site.snapshot.store.close()
            self._site = self._content = None
        self._has_discovered = True
        excluded, included = list(exclude_paths), list(include_paths)
        super().discover(excluded, included)
        if exports := self._exports():
            super().discover([*excluded, *exports], included)
        with stopping_on_error():
            self._refuse_clashes(self.site)
        self.docnames |= self.site.paths.keys()
        return self.docnames

    def _exports(self) -> list[str]:
        """Find exports among the sources, which MyST would read as the user's documents."""
        book = "/" + EXPORT_SIGN[0].removesuffix(".md")
        folders = (name.removesuffix(book) for name in self.docnames if name.endswith(book))
        return [
            glob.escape(folder)
            for folder in folders
            if all((self.srcdir / folder / name).is_file() for name in EXPORT_SIGN)
        ]

    def _refuse_clashes(self, site: Site) -> None:
        ours = {docname.casefold() for docname in (*site.paths, site.settings.prefix)}
        for docname in sorted(self.docnames):
            if docname.casefold() in ours:
                raise RepodocError(
                    f"repodoc_prefix = {site.settings.prefix!r} clashes with your document"
                    f" {docname!r}. Set repodoc_prefix to another name, such as 'code'."
                )
            if docname == KEYWORD_INDEX:
                raise RepodocError(f"{docname!r} is the keyword index. Rename your document.")

    def doc2path(self, docname: str, absolute: bool) -> Any:
        if docname not in self.site.paths:
            return super().doc2path(docname, absolute)
        # The relative path reaches the output, where the machine's paths must not.
        return self._source if absolute else type(self.srcdir)(docname + SUFFIX)
