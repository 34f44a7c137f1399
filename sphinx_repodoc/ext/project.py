"""Make our pages real documents, with nothing written to the source folder.

Sphinx wants a source file for each document. Ours is a stamp in the doctree folder, which holds
a digest of the little that the stored doctree has (title and toctree) and changes only with that.
"""

import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.project import Project

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.discover import find_root
from sphinx_repodoc.discovery.own_output import EXPORT_SIGN, MARKER
from sphinx_repodoc.ext.config import read_settings
from sphinx_repodoc.ext.messages import progress_line, stopping_on_error, warn
from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.pipeline import Snapshot
from sphinx_repodoc.reporting import RepodocError

STAMP_SUFFIX = ".repodoc"


def register(app: Sphinx) -> None:
    app.add_source_suffix(STAMP_SUFFIX, "repodoc")
    app.connect("builder-inited", _install, priority=100)


def _install(app: Sphinx) -> None:
    project = RepositoryProject(
        app.project, Path(app.doctreedir, "repodoc", "stamps"), lambda: _scan(app)
    )
    app.project = app.env.project = project


def _scan(app: Sphinx) -> Site:
    settings = read_settings(app.config)
    root = find_root(Path(app.confdir), settings.root)
    app.doctreedir.mkdir(parents=True, exist_ok=True)
    (app.doctreedir / MARKER).touch()
    snapshot = Snapshot(
        root,
        settings,
        cache=Path(app.doctreedir, "repodoc"),
        outputs=(Path(app.outdir), Path(app.doctreedir)),
        progress=progress_line(),
    )
    for problem in snapshot.problems:
        warn(problem.subtype, problem.message)
    return Site(snapshot, app.builder)


def site_of(env: BuildEnvironment) -> Site:
    assert isinstance(env.project, RepositoryProject)
    return env.project.site


class RepositoryProject(Project):
    """The user's documents and ours."""

    def __init__(self, plain: Project, stamps: Path, scan: Callable[[], Site]) -> None:
        # With our suffix, a doctree folder inside the source folder would be read as sources.
        super().__init__(plain.srcdir, [s for s in plain.source_suffix if s != STAMP_SUFFIX])
        self.restore(plain)
        self._stamps = stamps
        self._scan = scan
        self._site: Site | None = None
        self._ours = self.docnames - self._docname_to_path.keys()

    @property
    def site(self) -> Site:
        if self._site is None:
            with stopping_on_error():
                self._site = self._scan()
        return self._site

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as a plain project: the repository must stay out of the environment."""
        state = vars(Project(self.srcdir, self.source_suffix))
        return Project, (self.srcdir, self.source_suffix), {key: vars(self)[key] for key in state}

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ("**",)
    ) -> set[str]:
        self._ours = set()
        excluded, included = list(exclude_paths), list(include_paths)
        super().discover(excluded, included)
        if exports := self._exports():
            super().discover([*excluded, *exports], included)
        # Scanned anew, for a second build by the same application.
        self._site = None
        with stopping_on_error():
            self._refuse_clashes(self.site)
        self._ours = set(self.site.paths)
        self._write_stamps(self.site)
        self.docnames |= self._ours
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

    def _stamp(self, docname: str) -> str:
        return f"{self._stamps}{os.sep}{digest(docname)}{STAMP_SUFFIX}"

    def _write_stamps(self, site: Site) -> None:
        self._stamps.mkdir(parents=True, exist_ok=True)
        leftovers = {name for name in os.listdir(self._stamps) if name.endswith(STAMP_SUFFIX)}
        for docname, path in site.paths.items():
            stamp = Path(self._stamp(docname))
            content = digest((path, site.title(docname), site.children.get(docname))).encode()
            if stamp.name not in leftovers or stamp.read_bytes() != content:
                stamp.write_bytes(content)
            leftovers.discard(stamp.name)
        for name in leftovers:
            (self._stamps / name).unlink()

    def doc2path(self, docname: str, absolute: bool) -> Any:
        if docname not in self._ours:
            return super().doc2path(docname, absolute)
        # The relative path reaches the output, where the machine's paths must not.
        return type(self.srcdir)(self._stamp(docname) if absolute else docname + STAMP_SUFFIX)
