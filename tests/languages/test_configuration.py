from sphinx_repodoc.model import Form


def spans(found, path):
    return [(s.qualname, s.line, s.end_line) for s in found.file(path).record.symbols]


def test_keys_and_descriptions(tree):
    found = tree.analyse(
        {
            "pyproject.toml": '''
                title = """
                [not.a.table]
                """
                grid = [
                  [1],
                ]

                [project]
                description = "Sorts mail. Quickly."

                # Lint rules.
                [tool.ruff]
                [tool.ruff.lint]
                [tool."my tool"]
                ''',
            "tsconfig.json": """
                {
                  // "commented": 1,
                  "description": "Sorts \\"mail\\".",
                  "options": {"inner": "}", "description": "Not this."},
                  /* "block": 1 */ "last": [
                    1,
                  ],
                }
                """,
            "action.yml": """
                ---
                description: >
                  Sorts
                  mail.
                "on":
                  inner: 1
                steps:
                - name: x
                # comment: 1
                """,
            "setup.cfg": "root = true\n[metadata]\ndescription = Sorts mail.\n[backoff]\nx = 1\n",
            "list.json": '[{"inner": 1}]\n',
        }
    )
    assert spans(found, "pyproject.toml") == [
        *[("title", 1, 3), ("grid", 4, 6), ("project", 8, 9)],
        *[("tool", 12, 14), ("tool.ruff", 12, 13), ("tool.my tool", 14, 14)],
    ]
    assert found.symbol("pyproject.toml", "tool.ruff").doc == "Lint rules."
    assert spans(found, "tsconfig.json") == [
        ("description", 3, 3),
        ("options", 4, 4),
        ("last", 5, 7),
    ]
    assert spans(found, "action.yml") == [("description", 2, 4), ("on", 5, 6), ("steps", 7, 8)]
    assert found.symbols("setup.cfg") == ["key root", "key metadata", "key backoff"]
    assert found.symbols("list.json") == []
    for path in ("pyproject.toml", "action.yml", "setup.cfg"):
        assert found.file(path).record.summary == "Sorts mail."
    assert found.file("tsconfig.json").record.summary == 'Sorts "mail".'
    for path, word in (("setup.cfg", "backoff"), ("action.yml", "steps"), ("list.json", "inner")):
        assert word in [term.word for term in found.file(path).record.terms]


def test_make(tree):
    makefile = (
        b"CC := gcc\nURL = http://x\n\n"
        b"# Build it.\n.PHONY: all\nall: app \\\n  docs\n\n"
        b"app: CFLAGS += -O2\n"
        b"app: src/main.c ## Link the program\n\t$(CC) -o app $(OUT)/src/main.c\n\n\techo a: b\n"
        b"%.o: %.c\n\ttrue\n$(NAME): x\n"
        b"define RULE\nfake: x\nendef\n"
        b"docs clean::\n"
    )
    found = tree.analyse({"Makefile": makefile, "src/main.c": ""})
    assert spans(found, "Makefile") == [
        ("all", 6, 7),
        ("app", 10, 13),
        ("docs", 20, 20),
        ("clean", 20, 20),
    ]
    assert found.symbol("Makefile", "all").doc == "Build it."
    assert found.symbol("Makefile", "app").doc == "Link the program"
    assert found.links("Makefile", 6) == {"app": "Makefile::app"}
    assert found.links("Makefile", 10) == {"src/main.c": "src/main.c"}
    assert found.links("Makefile", 11) == {}


def test_cmake(tree):
    found = tree.analyse(
        {
            "CMakeLists.txt": """
                project(mail DESCRIPTION "Sorts mail")
                include(Helpers)
                # add_library(commented a.c)
                add_library(core
                  ${CMAKE_CURRENT_SOURCE_DIR}/core.c ${CMAKE_BINARY_DIR}/made.c)
                add_subdirectory(app)
                """,
            "cmake/Helpers.cmake": """
                # Turns warnings on.
                function(warn target)
                  add_library(${target}_x "a)")
                endfunction()
                MACRO(quiet)
                ENDMACRO()
                """,
            "app/CMakeLists.txt": """
                add_executable(app core.c)
                target_link_libraries(app PRIVATE core)
                warn(app)
                """,
            "core.c": "",
            "made.c": "",
        }
    )
    assert found.file("CMakeLists.txt").record.summary == "Sorts mail"
    assert found.symbols("CMakeLists.txt") == ["target core"]
    assert found.symbols("cmake/Helpers.cmake") == ["function warn", "macro quiet"]
    assert spans(found, "cmake/Helpers.cmake") == [("warn", 2, 4), ("quiet", 5, 6)]
    assert list(found.links("CMakeLists.txt", 5).values()) == ["core.c"]
    assert found.links("CMakeLists.txt", 6) == {"app": "app/CMakeLists.txt"}
    assert found.links("app/CMakeLists.txt", 1) == {}
    assert found.links("app/CMakeLists.txt", 2)["core"] == "CMakeLists.txt::core"
    assert found.links("app/CMakeLists.txt", 3) == {"warn": "cmake/Helpers.cmake::warn"}


def test_paths(tree):
    workflow = ".github/workflows/ci.yml"
    found = tree.analyse(
        {
            workflow: """
                steps:
                  - run: ./ci/check.sh --config=setup.cfg && cat missing.txt notes.md
                  - uses: ./.github/actions/setup
                  - run: get https://a.example/ci/check.sh /ci/check.sh ${{ x }}/ci/check.sh *.cfg
                """,
            ".github/actions/setup/action.yml": "",
            "web/package.json": '{"main": "./index.js", "files": ["setup.cfg", "ci/check.sh"]}\n',
            "Dockerfile": "FROM scratch\nCOPY setup.cfg /app/\n",
            **dict.fromkeys(("ci/check.sh", "setup.cfg", "web/index.js"), ""),
            **dict.fromkeys(("notes.md", ".github/workflows/notes.md"), ""),
        }
    )
    assert found.links(workflow, 2) == {"./ci/check.sh": "ci/check.sh", "setup.cfg": "setup.cfg"}
    assert list(found.links(workflow, 3).values()) == [".github/actions/setup/action.yml"]
    assert found.links(workflow, 4) == {}
    assert {guess.form for guess in found.file(workflow).record.imports} == {Form.GUESS}
    assert found.links("web/package.json", 1) == {"./index.js": "web/index.js"}
    assert found.links("Dockerfile", 2) == {"setup.cfg": "setup.cfg"}
