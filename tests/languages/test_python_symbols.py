from sphinx_repodoc.model import Flag

POOL = '''
    #!/usr/bin/env python
    # Copyright 2020 The Authors. Licensed under the MIT licence.
    """Keep connections open. Hand them out on demand."""

    LIMIT = 10  # most connections

    @decorated
    class Pool(Base, metaclass=Meta):
        """A \\"pool\\" of \\
    connections."""

        size: int = 0

        def __init__(self):
            self.free = []

        # Waits for a free one.
        async def get(
            self,  # the pool
            timeout=None,
        ) -> int:
            def retry():
                class Attempt:
                    pass
            return 1
            # trailing

        @property
        def _busy(self): ...

    if __name__ == "__main__":
        def main(): pass
    '''


def test_definitions(tree):
    found = tree.analyse({"pool.py": POOL})
    assert found.symbols("pool.py") == [
        "constant LIMIT",
        "class Pool",
        "field Pool.size",
        "method Pool.__init__",
        "field Pool.free",
        "method Pool.get",
        "function Pool.get.retry",
        "class Pool.get.retry.Attempt",
        "method Pool._busy",
        "function main",
    ]
    pool, get = found.symbol("pool.py", "Pool"), found.symbol("pool.py", "Pool.get")
    assert (pool.first_line, pool.line, pool.end_line) == (7, 8, 29)
    assert pool.doc == 'A "pool" of connections.'
    assert [base.text for base in pool.bases] == ["Base"]
    assert (get.line, get.end_line, get.doc) == (18, 25, "Waits for a free one.")
    assert get.signature == "async def get(self, timeout=None) -> int"
    assert found.symbol("pool.py", "LIMIT").doc == "most connections"
    assert found.symbol("pool.py", "Pool._busy").flags == Flag.PROPERTY | Flag.INTERNAL
    outline = found.file("pool.py").record
    assert (outline.summary, outline.summary_line) == ("Keep connections open.", 3)
    assert outline.entry_line == 31


def test_a_summary_is_the_purpose_and_never_the_licence(tree):
    expected = {
        '"""Copyright 2020 Someone. All rights reserved."""\n': "",
        '"""Copyright 2020 Someone.\n\nParse dates.\n"""\n': "Parse dates.",
        "# SPDX-License-Identifier: MIT\n\n# Parse dates.\n\nimport re\n": "Parse dates.",
        "# -*- coding: utf-8 -*-\n# mypy: allow-untyped-defs\nimport re\n": "",
        "# dates.py\n# Parse dates.\n\nimport re\n": "Parse dates.",
        "#  __  _\n# /_/ /_\\ |\n#\n# Parse dates.\n\nimport re\n": "Parse dates.",
        "import re\n\n# Parses one date.\ndef parse(): pass\n": "",
        "# TODO: remove this\nimport re\n": "",
    }
    files = {f"m{number}.py": text for number, text in enumerate(expected)}
    found = tree.analyse(files)
    assert {text: found.file(path).record.summary for path, text in files.items()} == expected


def test_files_that_are_not_python_3_keep_what_can_be_read(tree):
    odd = {
        "two.py": 'print "a"\ntry:\n  exec "x" in y\nexcept E, e:\n  print >>f, `e`, 0777L\n',
        "template.py": "{% if x %}\nclass {{ name }}(Base):\n    x = {{ y }}\n{% endif %}\n",
        "merge.py": "<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> topic\n",
        "cut.py": "import\nfrom . import\nwith a as :\n  pass\n@\ndef f(a: List[]): pass\n",
    }
    found = tree.analyse({path: f"def kept():\n    pass\n\n{text}" for path, text in odd.items()})
    for path in odd:
        assert found.symbols(path)[0] == "function kept", path


def test_terms_are_distinctive_words(tree):
    code = """
        # Copyright 2020 Acme. Licensed under the MIT licence.
        import asyncio

        # The delay should always grow with jitter. See https://example.org/secretpage
        def retry_with_backoff(self, maxDelay):
            while True:
                yield "unindexed"
        """
    terms = tree.analyse({"a.py": code}).file("a.py").record.terms
    assert {term.word: term.line for term in terms} == {
        "asyncio": 2,
        "delay": 4,
        "grow": 4,
        "jitter": 4,
        "retry": 5,
        "backoff": 5,
        "max": 5,
    }
