"""The roles and the directive in the user's prose, and links to and from the host's API pages."""

import zlib

import pytest
from sphinx.util.inventory import InventoryFile

from sites import Built, sphinx_project

CODE = {
    "src/pkg/__init__.py": "from .pool import Pool\n",
    "src/pkg/pool.py": "import numpy\n\nclass Pool:\n    def get(self):\n        return numpy.zeros(1)\n",
    "src/pkg/cache.py": "def get(): ...\nclass Cache:\n    def get(self): ...\n",
    "net/socket.h": """
        namespace net {
        template <class T> class Socket {
          Socket();
          ~Socket();
          void open(int port);
          bool operator<(const Socket&) const;
        };
        void close(int);
        }
    """,
    "net/socket.cc": '#include "socket.h"\nnamespace net {\nvoid close(int) {}\nvoid close() {}\n}\n',
    "NOTES.md": "# Setup\n",
}
POOL = "repo/src/pkg/pool.py.html"
SOCKET = "repo/net/socket.h.html"
BODY = "div.body"


def build(tree, prose, conf="", extensions=(), **overrides):
    project = sphinx_project(f"Home\n====\n\n{prose}\n", conf, extensions)
    return Built(tree.commit(CODE | project), repodoc_add_toctree=False, **overrides)


def test_every_form_of_target(tree):
    expected = {
        ":repo:file:`net/socket.h`": "repo/net/socket.h.html",
        ":repo:file:`net/socket.h#L2`": "repo/net/socket.h.html#L2",
        ":repo:file:`net/socket.h#L2-L4`": "repo/net/socket.h.html#L2-L4",
        ":repo:folder:`src/pkg/`": "repo/src/pkg/index.html",
        ":repo:keyword:`CACHE`": "repo-keywords.html#kw-Cache",
        ":repo:symbol:`src/pkg/pool.py::Pool.get`": f"{POOL}#sym-Pool.get",
        ":repo:symbol:`src/pkg/cache.py::get`": "repo/src/pkg/cache.py.html#sym-get",
        ":repo:symbol:`pkg.pool.Pool`": f"{POOL}#sym-Pool",
        ":repo:symbol:`pkg.Pool.get`": f"{POOL}#sym-Pool.get",
        ":repo:symbol:`the pool <Pool>`": f"{POOL}#sym-Pool",
        ":repo:symbol:`~net::Socket::open`": "repo/net/socket.h.html#sym-net.Socket.open",
        ":repo:symbol:`Socket`": "repo/net/socket.h.html#sym-net.Socket",
        ":repo:symbol:`Socket::~Socket`": "repo/net/socket.h.html#sym-net.Socket.~Socket",
        ":repo:symbol:`less <Socket::operator<>`": f"{SOCKET}#sym-net.Socket.operator-",
        ":repo:symbol:`net::close`": "repo/net/socket.cc.html#sym-net.close",
        ":repo:symbol:`NOTES.md::Setup`": "repo/NOTES.md.html#sym-Setup",
        ":any:`src/pkg/pool.py::Pool`": f"{POOL}#sym-Pool",
        ":ref:`repo-keywords`": "repo-keywords.html",
        ":doc:`repo/net/socket.cc`": "repo/net/socket.cc.html",
    }
    built = build(tree, "\n".join(expected))
    links = built.page("index").select(f"{BODY} p a")
    assert dict(zip(expected, (link["href"] for link in links), strict=True)) == expected
    assert {"open", "the pool", "less"} <= {link.get_text() for link in links}
    assert (built.warnings, built.dead_links()) == ("", [])
    assert built.hrefs("repo/src/pkg/pool.py", "#architecture")["Home"] == "../../../index.html"


def test_myst(tree):
    prose = "# Guide\n\n{repo:symbol}`Pool.get` [it](#src/pkg/pool.py::Pool)\n\n```{repo:source} Cache\n```\n"
    tree.write({"docs/guide.md": prose})
    built = build(tree, ".. toctree::\n\n   guide", extensions=["myst_parser"])
    links = built.hrefs("guide", BODY)
    assert (links["Pool.get"], links["it"]) == (f"{POOL}#sym-Pool.get", f"{POOL}#sym-Pool")
    assert built.words("guide", ".rd-listing pre") == ["class Cache: def get(self): ..."]
    assert built.warnings == ""


def test_bad_targets_warn_on_every_build_and_name_candidates(tree):
    expected = {
        ":repo:symbol:`get`": "ambiguous: it may be src/pkg/cache.py::get, src/pkg/cache.py::Cache.get",
        ":repo:symbol:`Poool`": "did you mean Pool?",
        ":repo:symbol:`Setup`": "no symbol 'Setup'",
        ":repo:file:`socket.h`": "did you mean net/socket.h?",
        ":repo:file:`net/socket.h#L5-L99`": "the file has 9 lines",
        ":repo:folder:`../etc`": "no documented folder",
        ":repo:keyword:`zzz`": "no keyword",
        ".. repo:source:: net/socket.h::shut": "no symbol 'shut' in net/socket.h",
    }
    for _ in range(2):
        warnings = build(tree, "\n\n".join(expected), nitpicky=False).warnings
        assert warnings.count("[repodoc.ref]") == len(expected)
        assert [message for message in expected.values() if message not in warnings] == []
    assert Built(tree, suppress_warnings=["repodoc.ref"]).warnings == ""


def test_any_takes_only_a_path_and_name(tree):
    built = build(tree, ".. py:class:: Pool\n\n:any:`Pool`")
    assert (built.hrefs("index", f"{BODY} p")["Pool"], built.warnings) == ("#Pool", "")


def test_an_excerpt_follows_the_code(tree):
    built = build(tree, ".. repo:source:: Pool.get\n\n.. repo:source:: net/socket.cc#L3-L4")
    assert [pre.get_text() for pre in built.page("index").select(".rd-listing pre")] == [
        "    def get(self):\n        return numpy.zeros(1)\n",
        "void close(int) {}\nvoid close() {}\n",
    ]
    tree.commit({"src/pkg/pool.py": "", "moved.py": "class Pool:\n\n    def get(self): Pool()\n"})
    built = Built(tree, repodoc_add_toctree=False)
    links = built.hrefs("index", ".rd-shown")
    assert (links["moved.py"], links["Pool"]) == ("repo/moved.py.html#L3", "repo/moved.py.html#L1")
    assert (built.warnings, built.dead_links()) == ("", [])


def test_the_inventory(tree):
    built = build(tree, "")
    inventory = InventoryFile.loads((built.out / "objects.inv").read_bytes(), uri="").data
    assert inventory["repo:folder"]["src/pkg"].uri == "repo/src/pkg/index.html"
    assert inventory["repo:file"]["src/pkg/pool.py"].uri == POOL
    assert inventory["repo:symbol"]["src/pkg/pool.py::Pool.get"].uri == f"{POOL}#sym-Pool.get"
    assert "NOTES.md::Setup" not in inventory["repo:symbol"]


def test_intersphinx_in_both_directions(tree, tmp_path):
    entries = "numpy py:module 0 index.html -\nnumpy.zeros py:function 1 zeros.html#$ -\n"
    entries += "far.py::Far repo:symbol -1 repo/far.py.html#sym-Far -\n"
    header = b"# Sphinx inventory version 2\n# Project: Far\n# Version: 1\n# zlib\n"
    (tmp_path / "far.inv").write_bytes(header + zlib.compress(entries.encode()))
    conf = (
        f"intersphinx_mapping = {{'far': ('https://far.example/', {str(tmp_path / 'far.inv')!r})}}"
    )
    built = build(tree, ":repo:symbol:`far.py::Far`", conf, ["sphinx.ext.intersphinx"])
    assert list(built.hrefs("index", f"{BODY} p").values()) == [
        "https://far.example/repo/far.py.html#sym-Far"
    ]
    assert (
        built.hrefs("repo/src/pkg/pool.py", "#L5")["zeros"]
        == "https://far.example/zeros.html#numpy.zeros"
    )
    assert (
        built.hrefs("repo/src/pkg/pool.py", "#dependencies")["numpy"]
        == "https://far.example/index.html"
    )
    assert built.warnings == ""


def test_api_entries_and_symbols_link_to_each_other_without_importing(tree):
    built = build(tree, ".. py:module:: pkg\n.. py:class:: Pool\n\n   .. py:method:: get()")
    links = [link.parent["href"] for link in built.page("index").select(".viewcode-link")]
    assert links == [f"{POOL}#L3", f"{POOL}#L4"]
    back = built.hrefs("repo/src/pkg/pool.py", "#sym-Pool")
    assert back["pkg.Pool.get"] == "../../../index.html#pkg.Pool.get"


@pytest.mark.parametrize("viewcode", [[], ["sphinx.ext.viewcode"]])
def test_autodoc_gets_one_source_link(tree, monkeypatch, viewcode):
    module = f"documented_{len(viewcode)}"
    tree.write({f"{module}.py": "def greet():\n    'Say hello.'\n"})
    monkeypatch.syspath_prepend(tree.root)
    built = build(tree, f".. autofunction:: {module}.greet", "", ["sphinx.ext.autodoc", *viewcode])
    [link] = built.page("index").select(".viewcode-link")
    assert link.parent["href"].startswith("_modules/" if viewcode else f"repo/{module}.py.html#L1")
