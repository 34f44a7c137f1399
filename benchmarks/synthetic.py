"""Generated inputs for benchmarks: a tree of any size, and a Sphinx project of plain prose."""

import random
from pathlib import Path

HOST_PAGES = 200

_MODULE = '''"""Handles case {number}."""

from pkg.part{folder}.module{other} import Worker{other}


class Worker{number}(Worker{other}):
    """Runs one step, after the step before it."""

    def step{number}(self, value):
        return self.step{other}(value) + helper{number}(value)


def helper{number}(value):
    return Worker{other}().step{other}(value)
'''
# Prints the CPU seconds from the first of the project's pages to the last, and stops there.
_HOST_CONF = """
import os, time
html_theme = "furo"
times = []

def note(app, page, *_):
    if page.startswith("guide/"):
        times.append(time.process_time())
    if len(times) == {pages}:
        print(times[-1] - times[0], flush=True)
        os._exit(0)

def setup(app):
    app.connect("html-page-context", note)
"""


def write_tree(root: Path, files: int, per_folder: int) -> None:
    """Write Python modules, each of which imports a random earlier one."""
    generator = random.Random(1)
    for number in range(files):
        other = generator.randrange(max(number, 1))
        path = root / f"pkg/part{number // per_folder}/module{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_MODULE.format(number=number, other=other, folder=other // per_folder))


def write_host_project(source: Path, documented: Path | None) -> Path:
    (source / "guide").mkdir(parents=True)
    conf = _HOST_CONF.format(pages=HOST_PAGES)
    if documented:
        conf += f"extensions = ['sphinx_repodoc']\nrepodoc_root = {str(documented)!r}\n"
    (source / "conf.py").write_text(conf)
    (source / "index.rst").write_text("Home\n====\n\n.. toctree::\n   :glob:\n\n   guide/*\n")
    part = "Part {0}\n------\n\nSome *prose* with ``code`` and a :doc:`link </index>`.\n\n"
    for number in range(HOST_PAGES):
        text = f"Page {number}\n========\n\n" + "".join(map(part.format, range(8)))
        (source / f"guide/page{number:03}.rst").write_text(text)
    return source
