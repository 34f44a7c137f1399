"""Drive Sphinx for the command line, where there is no conf.py."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from sphinx.application import Sphinx
from sphinx.config import eval_config_file
from sphinx.errors import SphinxError
from sphinx.util.console import color_terminal, nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.util.tags import Tags

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST, MARKER
from sphinx_repodoc.reporting import RepodocError, UsageError
from sphinx_repodoc.settings import Settings, defaults

_ENTRANCES = {
    **dict.fromkeys(("html", "dirhtml", "singlehtml"), "index.html"),
    "repodoc-markdown": "index.md",
}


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
    committed = _committed_output(request)
    _check_output(request, committed)
    doctrees = request.out / ".doctrees"
    source = doctrees / "source"
    _write_front_page(source, request)
    if not color_terminal():
        nocolor()
    try:
        with patch_docutils(source), docutils_namespace():
            app = Sphinx(
                source,
                None,
                request.out,
                doctrees,
                request.builder,
                _configuration(request),
                # Loading a pickle runs code, and one that git tracks came with the repository.
                freshenv=any(path.startswith(".doctrees/") for path in committed),
                warningiserror=request.strict,
                parallel=request.jobs,
            )
            app.build()
    except SphinxError as error:
        is_unknown_builder = str(error).startswith("Builder name")
        raise (UsageError if is_unknown_builder else RepodocError)(str(error)) from None
    if app.statuscode:
        return 1
    entrance = request.out / _ENTRANCES.get(request.builder, "")
    print(f"\nOpen {entrance}")
    return 0


def _committed_output(request: Request) -> list[str]:
    is_tracked = request.out.is_dir() and git.top_level(request.out) is not None
    return list(git.tracked(request.out)) if is_tracked else []


def _check_output(request: Request, committed: list[str]) -> None:
    out, remedy = request.out, "Choose another folder with -o."
    if request.root.is_relative_to(out):
        raise UsageError(f"{out} holds the files to document. {remedy}")
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is not a folder. {remedy}")
    if any((out / name).exists() for name in (MARKER, EXPORT_MANIFEST, ".doctrees")):
        return
    holds_sources = committed and out.is_relative_to(request.root)
    if holds_sources or any(
        (out / name).exists() for name in ("index.html", request.settings.prefix)
    ):
        raise UsageError(f"{out} holds files that sphinx-repodoc did not write. {remedy}")


def _configuration(request: Request) -> dict[str, Any]:
    name = re.sub(r"[^\w .+-]", "-", request.root.name) or "Repository"
    extensions = filter(None, request.overrides.get("extensions", "").split(","))
    return {
        "project": name,
        "html_theme": "furo",
        "html_title": name,
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_use_index": False,
        "nitpicky": request.nitpicky,
        # EPUB warns without these.
        **({"version": "latest", "copyright": name} if request.builder == "epub" else {}),
        **request.overrides,
        "extensions": ["sphinx_repodoc", *extensions],
        "repodoc_root": str(request.root),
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
