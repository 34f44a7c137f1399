"""The repository that the browser tests look at."""

from sites import sphinx_project

POOL = '''\
"""Keep connections for reuse."""

from net.errors import NoSuchSocket, backoff


class Pool:
    """Hands out connections."""

    def get(self, name):
        if not name:

            raise NoSuchSocket(backoff(1))  # a < b && c
        return name
'''

ERRORS = '''\
class NoSuchSocket(Exception):
    """Raised for <img src=x onerror=alert(1)> and the like."""


def backoff(attempt: int):
    """Return seconds to wait."""
    return 2**attempt


def get():
    return 0


def net_proc_ioprio_get():
    return 0


def größe_ändern():
    return 0
'''

# Enough for folds, scrolling, and several shards with one key among them.
MANY = "".join(f"def step_{n}():\n    return {n}\n\n\n" for n in range(100))
PLUGINS = "".join(f"class P{n}:\n    def activate(self): ...\n" for n in range(1000))

INDEX = """\
Home
====

.. toctree::

   guide
   plain
"""

GUIDE = """\
Guide
=====

A pool is mentioned here in passing. See :repo:file:`net/many.py#L201-L202`.

.. repo:source:: net/pool.py::Pool.get
"""

CONF = """
repodoc_source_url = "https://github.com/demo/demo/blob/main/{path}#L{line}"
html_context = {"default_mode": "auto"}
"""

FILES = {
    **sphinx_project(INDEX, CONF),
    "docs/guide.rst": GUIDE,
    "docs/plain.rst": "Plain\n=====\n\nOnly prose.\n",
    "README.md": "# Demo\n\nPools of [sockets](net/pool.py).\n\n```\nmake\n```\n",
    "net/__init__.py": "",
    "net/pool.py": POOL,
    "net/errors.py": ERRORS,
    "net/many.py": MANY,
    "net/deep/er/wide.py": f"WIDE = {'x' * 400!r}\n\n\ndef get_wide():\n    return 1\n",
    "plugins/all.py": PLUGINS,
    "tests/test_pool.py": "from net.pool import Pool\n\n\ndef get():\n    Pool().get(1)\n",
    ".config/a b#c.py": "def oddly_placed():\n    return 1\n",
    "notes.md": "# The `<img src=x onerror=alert(1)>` trap\n",
}
