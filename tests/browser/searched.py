"""The repositories in which the search page is tried."""

import random

from sites import sphinx_project

TOKEN = "ghp_" + "Zq8vX2mKp4Lw9RtY7uB3nC6dF1gH5jS0aE4i"

STORE = '''\
class Store:
    def fetch(self, key):
        """Return what is kept under a key."""

    def fetch_all(self, keys):
        return [self.fetch(key) for key in keys]


class Cache(Store):
    def fetch(self, key):
        return super().fetch(key)  # did not return a valid response
'''

APP = f'''\
from lib.store import Cache, Store

TOKEN = "{TOKEN}"


def serve(unknown, cache: Cache):
    cache.fetch("<img src=x onerror=alert(1)>")
    unknown.fetch(1)
    fetch = Store
    return fetch


def main():
    serve(None, Cache())
    print("Größe, ПРИВЕТ, 日本語のテキスト, a<<=b, 🎉 party")
'''


def _generated(seed, lines):
    generator = random.Random(seed)
    words = ["alpha", "beta_gamma", "Delta", "size", "mismatch", "x", "(", ")", "->", "::", "42"]
    rows = (" ".join(generator.choices(words, k=8)) + f" row{seed}x{n}" for n in range(lines))
    return "\n".join(rows) + "\n"


FILES = {
    **sphinx_project(conf='html_context = {"default_mode": "auto"}\n'),
    "app.py": APP,
    "lib/__init__.py": "",
    "lib/store.py": STORE,
    "lib/many.py": "from lib.store import Store\n\n" + "Store()\n" * 260,
    "native/pool.h": "namespace net {\nstruct Pool {\n  int take(int n);\n};\n}\n",
    "native/pool.cpp": '#include "pool.h"\nint net::Pool::take(int n) { return n; }\n',
    "native/use.cpp": '#include "pool.h"\nint run(net::Pool p) { return p.take(1); }\n',
    "tool.cr": "def go(store)\n  # fetch it\n  store.fetch(1)\nend\n",
    "tests/test_store.py": "from lib.store import Store\n\n\ndef test_it():\n    Store().fetch(1)\n",
    "docs/about.md": "# About\n\nCall fetch to fetch.\n",
    ".hidden/a b#c.py": "def odd():\n    return odd()\n",
    "slow.txt": "a" * 60 + "!\n",
    "wide.txt": "x" * 5000 + " needle in the middle " + "y" * 5000 + "\nno line end",
    # Several blocks, one file in parts, and a definition in the last.
    **{f"data/part{n}.txt": _generated(n, 700) for n in range(12)},
    "data/large.txt": _generated(99, 5000),
    "zz/last.py": "def mismatch():\n    return 0\n",
}

_SMALL = {path: FILES[path] for path in ("app.py", "lib/__init__.py", "lib/store.py")}
PROJECTS = {
    "searched": FILES,
    "in segments": FILES,
    "without text": _SMALL | sphinx_project(conf="repodoc_text_search = False\n"),
    "own page": _SMALL | sphinx_project() | {"docs/repo-search.rst": ":orphan:\n\nMine\n====\n"},
}
