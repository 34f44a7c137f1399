"""A repository whose files share names, for the tests of paths in the finder, the tree and search."""

from sites import sphinx_project

APP = '''\
"""The central object."""

from shop.sessions import Session


class Shop:
    def url_for(self, name):
        return Session(name)


class AVeryLongNameForAClassThatHoldsTestsOfRelatedObjectsAndMuchElseBesidesThoseAsWell:
    def select_related(self): ...
'''

# Each of the words of `tests/admin/models.py` leads to more names than a query may read.
CROWD = "".join(
    f"class {'Filler' * 20}{n}:\n    models_py = py = tests_admin_models_py = 0\n"
    for n in range(900)
)

CONF = """
repodoc_sections = ["metadata", "overview", "source"]
html_context = {"default_mode": "auto"}
"""

FILES = {
    **sphinx_project("Home\n====\n\n.. toctree::\n\n   guide\n", CONF),
    "docs/guide.rst": "Guide\n=====\n\nRead on.\n\nSessions are kept by ``sessions.py``.\n",
    "pyproject.toml": "[project]\n",
    "examples/pyproject.toml": "[project]\n",
    "examples/make.py": "shop_app = 1\n\n\ndef read_toml(): ...\n\n\ndef type_check(): ...\n",
    "examples/[a] b*/odd.py": "def check(): ...\n",
    "src/shop/__init__.py": "",
    "src/shop/app.py": APP,
    "src/shop/helpers.py": "def url_for(name): ...\n",
    "src/shop/sessions.py": '"""Remember a <visitor> & more."""\n\n\nclass Session: ...\n',
    "src/shop/core/app.py": "",
    "src/shop/core/crowd.py": CROWD,
    "src/shop/admin/models.py": "",
    "tests/admin/models.py": "",
    "tests/admin/@/+": "A name without a letter.\n",
    "tests/admin/404.txt": "Not found.\n",
    **{f"tests/many/note{n:02}.txt": "A note.\n" for n in range(40)},
}
