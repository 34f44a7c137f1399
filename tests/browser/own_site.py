"""For a test module that looks at a repository of its own."""

import functools

import pytest

from sites import Built, sphinx_project
from support import Tree


def build_fixture(name, files, **variants):
    """Return a fixture in place of `build`. A variant's settings are asked for as a theme is."""

    @pytest.fixture(scope="module", name="build")
    def build(sites_folder):
        @functools.cache
        def built(variant, builder, project):
            folder = sites_folder / f"{name} {variant} {builder}"
            tree = Tree(folder / "project").commit(sphinx_project() | files)
            settings = variants.get(variant, {})
            assert not Built(tree, builder, folder / "out", html_theme="furo", **settings).warnings
            return f"{folder.name}/out"

        return built

    return build
