"""Real Sphinx builds for tests."""

import base64
import contextlib
import io
import json
import re
import sqlite3
import subprocess
import sys
import zlib
from pathlib import Path

import zstandard
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.console import strip_escape_sequences
from sphinx.util.docutils import docutils_namespace, patch_docutils

from benchmarks.dead_links import dead_links

CHECKOUT = Path(__file__).parent.parent
THEMES = ["alabaster", "furo", "sphinx_rtd_theme", "pydata_sphinx_theme"]
# These get only the tests that depend most on the theme, and only in Chromium.
MORE_THEMES = ["sphinx_book_theme", "shibuya"]
ALL_THEMES = [*THEMES, *MORE_THEMES]


def sphinx_project(index="Home\n====\n", conf="", extensions=()):
    """Return the files of a Sphinx project in docs/ that uses the extension."""
    header = f"project = 'Demo'\nextensions = {['sphinx_repodoc', *extensions]!r}\n"
    return {"docs/conf.py": header + conf, "docs/index.rst": index}


class Built:
    """One build of a tree's docs/, with nitpicks on. Output lands beside the tree by default."""

    def __init__(
        self, tree, builder="html", out=None, doctrees=None, jobs=1, again_after=None, **overrides
    ):
        source = tree.root / "docs"
        self.out = out or tree.root.parent / builder
        self.doctrees = doctrees or tree.root.parent / "doctrees"
        status, warnings = io.StringIO(), io.StringIO()
        with patch_docutils(source), docutils_namespace():
            self.app = Sphinx(
                source,
                source,
                self.out,
                self.doctrees,
                builder,
                {"nitpicky": True, **overrides},
                status=status,
                warning=warnings,
                parallel=jobs,
            )
            self.app.build()
            if again_after:
                again_after()
                self.app.build()
        self.log = strip_escape_sequences(status.getvalue())
        self.warnings = strip_escape_sequences(warnings.getvalue())

    def text(self, name):
        return (self.out / name).read_text("utf-8")

    def page(self, docname):
        return BeautifulSoup(self.text(f"{docname}.html"), "html.parser")

    def words(self, docname, selector):
        """Return the text of each match, with its whitespace made single spaces."""
        return [" ".join(tag.get_text().split()) for tag in self.page(docname).select(selector)]

    def hrefs(self, docname, selector):
        """Return the links inside the matches, as text to address."""
        return {a.get_text(): a["href"] for a in self.page(docname).select(f"{selector} a[href]")}

    def hints(self, docname):
        return json.loads(inflated(self.page(docname).select_one(".rd-listing")["data-hints"]))

    def dead_links(self):
        return dead_links(self.out)[1]

    def files(self):
        """Return every output file's content, by relative path."""
        found = (path for path in self.out.rglob("*") if path.is_file())
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in found}


def inflated(packed):
    return zlib.decompress(base64.b64decode(packed))


def all_stored(folder):
    """Return the content of every file below a folder, with whatever is compressed unpacked."""
    stored = {}
    for file in filter(Path.is_file, folder.rglob("*")):
        content = file.read_bytes()
        # Any compressed stream in it, even one that SQLite has only marked as free.
        for header in re.finditer(re.escape(zstandard.FRAME_HEADER), content):
            with contextlib.suppress(zstandard.ZstdError):
                stream = zstandard.ZstdDecompressor().decompressobj()
                content += stream.decompress(content[header.start() :][:200_000])
        for header in re.finditer(rb"\x78[\x01\xda]", content):
            with contextlib.suppress(zlib.error):
                content += zlib.decompressobj().decompress(content[header.start() :][:4000])
        if file.suffix == ".sqlite":
            with contextlib.closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as store:
                for (value,) in store.execute("SELECT value FROM cells"):
                    if value.startswith(zstandard.FRAME_HEADER):
                        content += zstandard.decompress(value)
        # What is packed for the browser.
        for packed in re.findall(rb'"(eJ[\w+/=]+)"', content):
            content += inflated(packed)
        stored[file.relative_to(folder).as_posix()] = content
    return stored


def command(module, *arguments):
    """Return the command for `python -m MODULE`, with this checkout importable."""
    start = f"import runpy, sys; sys.path.insert(0, {str(CHECKOUT)!r}); "
    start += f"runpy.run_module({module!r}, run_name='__main__')"
    return [sys.executable, "-P", "-c", start, *map(str, arguments)]


def run(module, *arguments, cwd=None):
    """Run a module as a user would."""
    words = command(module, *arguments)
    return subprocess.run(words, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
