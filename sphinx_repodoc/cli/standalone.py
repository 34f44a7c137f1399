"""Drive Sphinx for the command line, where there is no conf.py."""

import contextlib
import dataclasses
import os
import re
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.config import eval_config_file
from sphinx.errors import SphinxError
from sphinx.util.console import color_terminal, nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.util.tags import Tags

from sphinx_repodoc.cli.guard import (
    DOCTREES,
    Guard,
    check_place,
    committed_files,
    undone_on,
)
from sphinx_repodoc.ext.site import EXPORT_BUILDER
from sphinx_repodoc.output.files.locks import locked
from sphinx_repodoc.pipeline import heavy_work
from sphinx_repodoc.reporting import RepodocError, UsageError
from sphinx_repodoc.settings import Settings, defaults

_WEB_SITES = ("html", "dirhtml", "singlehtml")
_UNKNOWN_TO_EPUB = "epub.unknown_project_files"
_ENTRANCES = {**dict.fromkeys(_WEB_SITES, "index.html"), EXPORT_BUILDER: "index.md"}


class Request(NamedTuple):
    root: Path
    out: Path
    builder: str
    jobs: int
    strict: bool
    nitpicky: bool
    settings: Settings
    overrides: Mapping[str, str]


def read_conf(confdir: Path) -> dict[str, Any]:
    """Run the user's conf.py, and return our settings from it."""
    conf = confdir.resolve() / "conf.py"
    if not conf.is_file():
        raise UsageError(f"there is no conf.py in {confdir}. Give -c the folder that holds it.")
    # `scan` writes nothing, not even the bytecode of what conf.py imports.
    sys.dont_write_bytecode = True
    try:
        namespace = eval_config_file(conf, Tags())
    except SphinxError as error:
        raise RepodocError(f"{conf} failed: {str(error).strip().splitlines()[-1]}") from None
    return {name: namespace[name] for name in defaults() if name in namespace}


def build(request: Request) -> int:
    """Build the site, say where it is, and return the exit status."""
    out, is_export = request.out, request.builder == EXPORT_BUILDER
    check_place(request.root, out)
    if not color_terminal():
        nocolor()
    is_new = not out.exists()
    with locked([out], print), contextlib.ExitStack() as stack, heavy_work():
        if is_new:
            stack.callback(_remove_if_empty, out)
        guard = Guard(request.root, out, request.settings)
        # An export checks for itself what it would replace, and learns that only at its end.
        others = guard.check(lambda scratch: None if is_export else _rehearse(request, scratch))
        if is_export or not (out / DOCTREES).exists():
            stack.enter_context(
                undone_on(RepodocError if is_export else UsageError, out / DOCTREES)
            )
        with guard.writing(others):
            status = _run_sphinx(request, sys.stdout, sys.stderr)
        if request.builder in _WEB_SITES and not os.path.lexists(out / ".nojekyll"):
            # Without it, GitHub Pages drops `_static`.
            (out / ".nojekyll").touch()
    if not status:
        print(f"\nOpen {out / _ENTRANCES.get(request.builder, '')}")
    return status


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _rehearse(request: Request, scratch: Path) -> None:
    root = scratch / "tree" / request.root.name
    root.mkdir(parents=True)
    overrides = {**request.overrides, "repodoc_llms_txt": "0"}
    settings = dataclasses.replace(request.settings, coverage=())
    empty = request._replace(root=root, out=scratch / "out", settings=settings, overrides=overrides)
    _run_sphinx(empty, None, None)


def _run_sphinx(request: Request, status: IO[str] | None, warning: IO[str] | None) -> int:
    doctrees = request.out / DOCTREES
    source = doctrees / "source"
    _write_front_page(source, request)
    # Loading a pickle runs code, and one that git tracks came with the repository.
    is_committed = bool(committed_files(doctrees))
    try:
        with patch_docutils(source), docutils_namespace():
            app = Sphinx(
                source,
                None,
                request.out,
                doctrees,
                request.builder,
                _configuration(request),
                status,
                warning,
                freshenv=is_committed,
                warningiserror=request.strict,
                parallel=request.jobs,
            )
            omit = partial(_omit_step_to_front_page, f"{request.settings.prefix}/index")
            app.connect("html-page-context", omit)
            app.build()
    except SphinxError as error:
        is_unknown_builder = str(error).startswith("Builder name")
        raise (UsageError if is_unknown_builder else RepodocError)(str(error)) from None
    return int(bool(app.statuscode))


def _omit_step_to_front_page(
    first: str, app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """The front page comes before the repository's *first* page, and would only lead back there."""
    if page == first:
        context["prev"] = None
        links = context.get("rellinks", ())
        context["rellinks"] = [link for link in links if link[0] != app.config.root_doc]


def _configuration(request: Request) -> dict[str, Any]:
    name = re.sub(r"[^\w .+-]", "-", request.root.name) or "Repository"
    extensions = filter(None, request.overrides.get("extensions", "").split(","))
    # It warns without the first two, and of each file of the cache, which lies in its folder.
    for_epub = {"version": "latest", "copyright": name, "suppress_warnings": [_UNKNOWN_TO_EPUB]}
    return {
        "project": name,
        "html_theme": "furo",
        "html_title": name,
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_use_index": False,
        "nitpicky": request.nitpicky,
        **(for_epub if request.builder == "epub" else {}),
        **request.overrides,
        "extensions": ["sphinx_repodoc", *extensions],
        "repodoc_root": str(request.root),
        "repodoc_coverage": list(request.settings.coverage),
    }


def _write_front_page(source: Path, request: Request) -> None:
    """Sphinx needs a root document. On a web site it only leads on to the repository's page."""
    prefix = request.settings.prefix
    address = {"html": f"{prefix}/index.html", "dirhtml": f"{prefix}/"}.get(request.builder)
    text = f".. meta::\n   :http-equiv=refresh: 0; url={address}\n\n" if address else ""
    text += f"Home\n====\n\n.. toctree::\n\n   {prefix}/index\n"
    index = source / "index.rst"
    if not index.is_file() or index.read_bytes() != text.encode():
        source.mkdir(parents=True, exist_ok=True)
        index.write_bytes(text.encode())
