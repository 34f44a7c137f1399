import json

TOKEN = "ghp_" + "a1B2" * 9


def notebook(*cells, language="python"):
    return json.dumps(
        {
            "cells": [
                {"cell_type": kind, "source": text.splitlines(True), "outputs": [{"text": "OUT"}]}
                for kind, text in cells
            ],
            "metadata": {"kernelspec": {"language": language}},
        }
    )


def test_a_notebook_shows_its_cells(tree):
    demo = notebook(
        ("markdown", "# Demo\n\nShows the *pool*."),
        ("code", "%matplotlib inline\n!pip install pool\nfrom pool import Pool"),
        ("code", "%%bash\nfor x in a; do eval(x); done"),
        ("code", f"def use():\n    Pool().get(eval('{TOKEN}'))"),
    )
    found = tree.analyse(
        {
            "demo.ipynb": demo.replace("ghp_", "\\u0067hp_"),
            "julia.ipynb": notebook(("code", "function area(r)\n  r\nend"), language="julia"),
            "broken.ipynb": '{"cells": [1]}\n',
            "cut.ipynb": demo[:40],
            "data.json": notebook(("code", "x = 1")),
            "pool.py": "class Pool:\n    def get(self): pass\n",
        }
    )
    file = found.file("demo.ipynb")
    text = file.record.lines.text
    assert text.startswith("# %% [markdown]\n# # Demo\n#\n# Shows the *pool*.\n\n# %%\n%matplotlib")
    assert "OUT" not in text
    assert TOKEN not in text
    assert file.record.masked_lines == (17,)
    assert (file.record.summary, file.record.summary_line) == ("Shows the pool.", 4)
    assert file.record.problem == found.symbol("demo.ipynb", "use").doc == ""
    assert found.imports("demo.ipynb") == {"pool": ["pool.py"]}
    assert found.links("demo.ipynb", 17) == {"Pool": "pool.py::Pool", "get": "pool.py::Pool.get"}
    assert found.notes("demo.ipynb") == [(17, "eval")]
    assert found.symbols("julia.ipynb") == ["function area"]
    # As text, they would show their outputs.
    assert {found.file(path).entry.status for path in ("broken.ipynb", "cut.ipynb")} == {
        "unreadable"
    }
    assert found.symbols("data.json") == ["key cells", "key metadata"]


def test_no_label_setting_or_size_shows_a_notebook_as_it_is_stored(tree):
    small = notebook(("code", "def plot(): ..."))
    files = {
        ".gitattributes": "labelled.ipynb linguist-language=Python\n",
        **dict.fromkeys(("labelled.ipynb", "set.ipynb", "UPPER.IPYNB"), small),
        "plot.ipynb": small.replace("OUT", "OUT" * 5000),
        "wide.ipynb": small.encode("utf-16"),
        "long.ipynb": notebook(("code", "x = 1\n" * 500)),
    }
    found = tree.analyse(files, languages={"set.ipynb": "text"}, max_file_size=1000)
    script = "# %%\ndef plot(): ...\n"
    for path in files.keys() - {".gitattributes", "long.ipynb"}:
        assert found.file(path).record.lines.text == script
        assert (found.symbols(path), found.repository.sizes[path]) == (
            ["function plot"],
            len(script),
        )
    assert found.file("long.ipynb").entry.status == "too-large"
