"""Our pages beside the extensions and tools that many sites use."""

import contextlib
import http.client
import re
import shlex
import socket
import subprocess
import time
import urllib.request

import pytest

from sites import CHECKOUT, Built, command, sphinx_project

DESCRIPTIONS = "meta[property='og:description'], meta[name=description]"


def descriptions(built, docname):
    return [tag["content"] for tag in built.page(docname).select(DESCRIPTIONS)]


def test_opengraph_describes_a_page_by_its_summary(tree):
    conf = "ogp_social_cards = {'enable': False}\nrepodoc_sections = ['metadata', 'source']\n"
    files = {
        "net/a.py": '"""Keep "a" <b> & c for reuse. More."""\n',
        "net/README.md": "Talks to peers.\n",
    }
    files |= sphinx_project("Home\n====\n\nOur own words.\n", conf, ["sphinxext.opengraph"])
    built = Built(tree.commit(files))
    assert built.warnings == ""
    assert descriptions(built, "repo/net/a.py") == ['Keep "a" <b> & c for reuse.'] * 2
    assert descriptions(built, "repo/net/index") == ["Talks to peers."] * 2
    assert descriptions(built, "index")[0].startswith("Our own words.")
    assert built.words("repo/net/a.py", "#repodoc > section > h2") == ["Metadata¶", "Source¶"]
    # Nothing else on the page shows the summary.
    rebuilt = Built(tree, repodoc_descriptions={"net/a.py": "A pool."})
    assert descriptions(rebuilt, "repo/net/a.py") == ["A pool."] * 2


DIAGRAM = 'graph LR; A["</pre><script>alert(1)</script>"] --> B'


def with_mermaid(tree, conf=""):
    readme = f"Before.\n\n<details>\n\n```mermaid\n{DIAGRAM}\n```\n\n</details>\n\nAfter.\n"
    project = sphinx_project(conf=conf, extensions=["sphinxcontrib.mermaid"])
    built = Built(tree.commit({"README.md": readme, "a.py": "", **project}))
    assert built.warnings == ""
    return built


def test_the_sites_mermaid_extension_gets_the_fences(tree):
    built = with_mermaid(tree)
    assert built.words("repo/index", ".rd-readme details > .mermaid") == [DIAGRAM]
    assert built.words("repo/index", ".rd-readme > p") == ["Before.", "After."]
    assert "mermaid.esm" in built.text("repo/index.html")
    assert "mermaid.esm" not in built.text("repo/a.py.html")


@pytest.mark.parametrize(
    "conf", ["mermaid_output_format = 'svg'", "mermaid_init_config = {'securityLevel': 'loose'}"]
)
def test_a_fence_stays_code_where_drawing_it_could_run_something(tree, conf):
    built = with_mermaid(tree, conf)
    assert built.words("repo/index", ".rd-mermaid pre") == [DIAGRAM]
    assert not built.page("repo/index").select(".mermaid")


@contextlib.contextmanager
def autobuilding(tree, log):
    """Run the manual's command, and yield a function that waits for words on a page."""
    manual = (CHECKOUT / "docs/publishing.md").read_text("utf-8")
    arguments = shlex.split(re.search(r"(?m)^sphinx-autobuild (.*)", manual)[1])
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    words = command("sphinx_autobuild", *arguments, "--host", "127.0.0.1", "--port", port)
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    # Sphinx rewrites a page in place, so the server may send less than it has announced.
    unsettled = contextlib.suppress(OSError, http.client.HTTPException)

    def wait_for(address, text):
        for _ in range(1200):
            assert server.poll() is None, log.read_text()
            # Until it says so, the port may be another program's.
            if "Uvicorn running" in log.read_text() or "Serving on" in log.read_text():
                url = f"http://127.0.0.1:{port}/{address}"
                with unsettled, without_proxy.open(url, timeout=60) as page:
                    if text.encode() in page.read():
                        return
            time.sleep(0.1)
        pytest.fail(f"{address} never had {text!r}:\n{log.read_text()}")

    with (
        log.open("w") as output,
        subprocess.Popen(words, cwd=tree.root, stdout=output, stderr=output) as server,
    ):
        try:
            yield wait_for
        finally:
            server.terminate()


def test_autobuild_shows_an_edit_of_the_code(tree, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    tree.commit({"src/a.py": "def first(): ...\n", **sphinx_project()})
    with autobuilding(tree, tmp_path / "log") as wait_for:
        wait_for("repo/src/a.py.html", "sym-first")
        tree.write({"src/a.py": "def second(): ...\n"})
        wait_for("repo/src/a.py.html", "sym-second")
