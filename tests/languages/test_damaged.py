"""Whatever is cut out of a file or put into it, its outline stays within the text."""

import random

import pytest
from test_components import SVELTE, VUE
from test_cython_symbols import TREE
from test_documents import MARKDOWN, REST
from test_meson import BUILD
from test_python_rules import FIRING
from test_python_symbols import POOL

from sphinx_repodoc.extraction.extract import Job, extract

from damage import assert_sound, damaged

SAMPLES = {
    "python": POOL + FIRING,
    "cython": TREE,
    "meson": BUILD,
    "vue": VUE,
    "svelte": SVELTE,
    "markdown": MARKDOWN,
    "restructuredtext": REST,
    "toml": 'a.b = [\n"c/d.e",\n]\n[project]\ndescription = "x y"\n[[tool."z"]]\n',
    "yaml": '---\ndescription: "x y"\n"on":\n  - run: ./a.sh ${{ b }}\n',
    "json": '{"description": "x\\ud800", "a": [{"b": "c/d.e"}], // f\n"": 1}\n',
    "ini": "a = 1\n[metadata]\ndescription = x\n  y\n[b]\n",
    "make": ".PHONY: a\na b: c \\\n d ## e\n\tf\ndefine G\nendef\nc:\n",
    "cmake": 'project(a DESCRIPTION "b")\nfunction(c d)\nadd_subdirectory("e")\nendfunction()\n',
    "cr": "class A\n  def b(c)\n    d\n  end\nend\n",
}


@pytest.mark.parametrize("language", SAMPLES)
def test_a_damaged_file_has_a_sound_outline(language, rounds=150):
    chance = random.Random(language)
    for _ in range(rounds):
        text = damaged(SAMPLES[language].replace("\n    ", "\n"), chance)
        assert_sound(extract(Job(text.encode(), language)), text)
