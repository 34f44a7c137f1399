"""What matters most: files, symbols, and the place to start."""

import pytest


def function(name, *lines, indent=""):
    body = "".join(f"{indent}    {line}\n" for line in lines or ["pass"])
    return f"{indent}def {name}({'self' if indent else ''}):\n{body}"


def library():
    """Every module imports the helper; users want the engine, through the package."""
    parts = ("parse", "plan", "store")
    files = {
        "lib/__init__.py": "from .engine import Engine\n",
        "lib/util.py": function("log"),
        "lib/engine.py": "from .util import log\n"
        + "".join(f"from .{name} import {name}\n" for name in parts)
        + "class Engine:\n"
        + function("run", *(f"{name}()" for name in parts), "log()", indent="    "),
    }
    for name in parts:
        files[f"lib/{name}.py"] = "from .util import log\n" + function(name, "log()")
    for number in range(2):
        files[f"tests/test_{number}.py"] = "import lib\n" + function("test_it", "lib.Engine()")
    return files


def starts(found, folder=""):
    return found.repository.ranking.starts.get(folder, [])


def test_the_file_that_users_want_leads_and_not_the_most_imported(tree):
    found = tree.analyse(library() | {"README.md": "# Lib\n"})
    assert starts(found)[0] == starts(found, "lib")[0] == "lib/engine.py"
    assert all(path.startswith("lib/") for path in starts(found))
    ranking = found.repository.ranking
    assert ranking.level("lib/engine.py") > ranking.level("lib/parse.py")


@pytest.mark.parametrize(
    "page",
    [
        ("docs/api.rst", "API\n===\n\n.. autoclass:: pkg.Zebra\n"),
        ("docs/api.md", "# API\n\n```{autoclass} pkg.Zebra\n```\n"),
        (
            "README.md",
            "# Use\n\nMake a `Zebra`, as in `Zebra()`:\n\n    pkg.Zebra()\n    Zebra(1)\n",
        ),
    ],
)
def test_what_the_prose_describes_comes_first(tree, page):
    files = {
        "pkg/a.py": "class Ant: ...\nclass Bee: ...\n",
        "pkg/z.py": "class Yak: ...\nclass Zebra: ...\n",
    }
    assert starts(tree.analyse(files)) == ["pkg/a.py", "pkg/z.py"]
    found = tree.analyse(dict([page]))
    assert starts(found) == ["pkg/z.py", "pkg/a.py"]
    assert found.repository.ranking.main_symbols(found.file("pkg/z.py")) == [1, 0]


def test_a_folders_own_file_leads_if_it_has_code_of_its_own(tree):
    own = "".join(map(function, "abc"))
    files = library()
    files["lib/__init__.py"] += own
    found = tree.analyse(files | {"tests/conftest.py": own})
    assert starts(found, "lib")[:2] == ["lib/__init__.py", "lib/engine.py"]
    assert starts(found, "tests")[0] == "tests/conftest.py"
    assert starts(found)[0] == "lib/engine.py"


def test_borrowed_files_and_stubs_are_no_place_to_start(tree):
    found = tree.analyse(
        {
            "main.py": "import core, vendor.big\nif __name__ == '__main__':\n    core.run()\n",
            "core.py": "import vendor.big\ndef run(): ...\n",
            "index.d.ts": "export function a(): void;\n",
            "vendor/big.py": "def a(): ...\ndef b(): ...\n",
        }
    )
    assert starts(found) == ["main.py", "core.py"]
    assert starts(found, "vendor") == []


def test_a_short_method_that_sets_much_in_motion_is_a_main_one(tree):
    work = ["x = 1"] * 30
    methods = {
        "__init__": work,
        "name": ["pass"],
        "serve": ["self._read()", "self._answer()"],
        "_read": work,
        "_answer": work,
    }
    source = "class App:\n" + "".join(function(k, *v, indent="    ") for k, v in methods.items())
    found = tree.analyse({"app.py": source})
    file = found.file("app.py")
    names = [file.record.symbols[i].name for i in found.repository.ranking.main_members(file, 0)]
    assert names[:2] == ["serve", "name"]
    assert names[-1] == "__init__"


def test_dependencies_are_weighed_by_uses_where_the_symbol_is_defined(tree):
    files = library() | {"app.py": "import lib\nlib.Engine()\nlib.Engine(lib.Engine())\n"}
    flows = tree.analyse(files).repository.flows
    assert flows.of_file["app.py"] == {"lib/__init__.py": 1, "lib/engine.py": 2}
    assert flows.of_folder("").inner == {("app.py", "lib"): 3, ("tests", "lib"): 4}
    assert flows.of_folder("lib").used_by == {"app.py": 3, "tests": 4}
    assert flows.of_folder("tests").uses == {"lib": 4}


def test_a_folders_language_is_that_of_its_code(tree):
    messages = 'msgid "a"\nmsgstr "b"\n' * 50
    found = tree.analyse(
        {
            "app/a.py": function("a"),
            "app/locale/de.po": messages,
            "docs/conf.py": function("setup"),
            "docs/index.rst": "Words and words.\n" * 9,
        }
    )
    facts = found.repository.folders.facts
    languages = [facts[path].language for path in ("app", "app/locale", "docs")]
    assert languages == ["python", "pot", "restructuredtext"]
