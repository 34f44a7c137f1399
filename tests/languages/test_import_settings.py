"""Imports that only the project's own configuration explains."""

import json

import pytest

PLACED = {
    "pyproject.toml": '[tool.setuptools.package-dir]\nlamp = "code/python"\n',
    "setup.cfg": "[options]\npackage_dir =\n    lamp = code/python\n",
    "setup.py": 'setup(package_dir={"lamp": "code/python"})\n',
}


@pytest.mark.parametrize("manifest", PLACED)
def test_a_python_package_in_a_folder_of_another_name(tree, manifest):
    files = {"code/python/__init__.py": "", "code/python/wick.py": "", "a.py": "import lamp.wick\n"}
    found = tree.analyse({manifest: PLACED[manifest], **files})
    assert found.imports("a.py") == {"lamp.wick": ["code/python/wick.py"]}


def test_the_standard_library_is_that_of_any_python(tree):
    found = tree.analyse({"a.py": "import imp, distutils, annotationlib, tomllib\n"})
    assert set(found.imports("a.py").values()) == {"standard"}


def test_typescripts_folders(tree):
    options = {"paths": {"~/*": ["${configDir}/src/*"]}, "rootDirs": ["../app/src", "../app/made"]}
    found = tree.analyse(
        {
            "shared/base.json": json.dumps({"compilerOptions": options}),
            "app/tsconfig.json": '{"extends": "../shared/base.json"}',
            "app/src/a.ts": 'import "~/b";\nimport "./routes";\n',
            **dict.fromkeys(("app/src/b.ts", "shared/src/b.ts", "app/made/routes.ts"), ""),
        }
    )
    assert found.imports("app/src/a.ts") == {
        "~/b": ["app/src/b.ts"],
        "./routes": ["app/made/routes.ts"],
    }


def test_imports_in_package_json_and_addresses_beside_a_module(tree):
    aliases = {"#own": "./own.js", "#kit": "kit", "#far": "left-pad", "#fs": "node:fs"}
    code = "".join(f'import "{name}";\n' for name in aliases)
    found = tree.analyse(
        {
            "package.json": json.dumps({"workspaces": ["kit"], "imports": aliases}),
            "kit/package.json": '{"name": "kit"}',
            "a.js": code + 'new URL("./own.js", import.meta.url);\nnew URL("./kit", base);\n',
            **dict.fromkeys(("own.js", "kit/index.js"), ""),
        }
    )
    assert found.imports("a.js") == {
        "#own": ["own.js"],
        "#kit": ["kit/index.js"],
        "#far": "third-party",
        "#fs": "standard",
        "./own.js": ["own.js"],
    }


def test_gos_major_versions_and_aliases(tree):
    code = """
        package main
        import (
            "example.org/kit/v2"
            path "example.org/kit/v2/text"
            old "example.org/kit/text"
        )
        func main() { kit.Open(); path.Trim(1); old.Trim(2) }
    """
    found = tree.analyse(
        {
            "go.mod": "module example.org/kit/v2\n",
            "kit.go": "package kit\nfunc Open() {}\n",
            "text/text.go": "package text\nfunc Trim(int) {}\n",
            "cmd/main.go": code,
        }
    )
    leads = {"^Open": "kit.go::Open", "^Trim(1": "text/text.go::Trim", "^Trim(2": None}
    found.check_leads("cmd/main.go", leads)
    assert set(found.repository.graph.edges["cmd/main.go"].imports) == {"kit.go", "text/text.go"}


HEADERS = dict.fromkeys(("red/colour.h", "blue/colour.h"), "int hue;\n")
USERS = dict.fromkeys(("src/a.c", "src/b.c", "src/c.c"), "#include <colour.h>\n")


def includes(found):
    return [found.imports(path)["colour.h"] for path in USERS]


def test_cmakes_include_folders(tree):
    build = """
        project(paint)
        add_library(sky INTERFACE)
        target_include_directories(sky INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/blue>)
        add_executable(a src/a.c)
        target_include_directories(a PRIVATE red blue)
        add_executable(b src/b.c)
        target_link_libraries(b sky)
    """
    found = tree.analyse({"CMakeLists.txt": build, **HEADERS, **USERS})
    assert includes(found) == [["red/colour.h"], ["blue/colour.h"], "unresolved"]


def test_compile_commands_from_another_machine(tree):
    commands = [
        {"directory": "/ci/paint/out", "file": "../src/a.c", "command": "cc -I../red -I../blue"},
        {"directory": "C:\\paint", "file": "src\\b.c", "arguments": ["cl", "/I", "blue"]},
        "damaged",
    ]
    found = tree.analyse({"compile_commands.json": json.dumps(commands), **HEADERS, **USERS})
    assert includes(found) == [["red/colour.h"], ["blue/colour.h"], "unresolved"]


def test_code_that_is_left_out_is_no_third_partys(tree):
    files = {
        "app/a.py": "import engine.core\nimport numpy\n",
        "app/a.c": "#include <engine/core.h>\n#include <far/away.h>\n",
        "app/a.js": 'import "widgets";\nimport "react";\n',
        "src/engine/__init__.py": "",
        "include/engine/core.h": "",
        "packages/widgets/package.json": '{"name": "widgets"}',
    }
    found = tree.analyse(files, include=["app/"])
    for path in list(files)[:3]:
        assert list(found.imports(path).values()) == ["unresolved", "third-party"]


def test_an_ignored_path_is_no_dependency(tree):
    workflow = """
        on:
          push:
            paths-ignore:
              - docs/notes.md
            paths:
              - src/a.py
    """
    found = tree.analyse({"ci.yml": workflow, "docs/notes.md": "", "src/a.py": ""})
    assert list(found.imports("ci.yml").values()) == [["src/a.py"]]
