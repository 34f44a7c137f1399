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
    assert found.file("broken.ipynb").record.lines.text == '{"cells": [1]}\n'
    assert found.file("cut.ipynb").record.lines.text == demo[:40]
    assert found.symbols("data.json") == ["key cells", "key metadata"]
