import os

import pytest
from sphinx.config import Config

pytest.register_assert_rewrite("support")

from support import Tree  # noqa: E402


@pytest.fixture(autouse=True)
def isolated_git(monkeypatch, tmp_path):
    """No test sees the machine's git configuration, or a repository above its own folder."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
        monkeypatch.setenv(f"GIT_{role}_DATE", "2024-05-01T12:00:00Z")


@pytest.fixture(autouse=True)
def no_templates_of_earlier_themes():
    """Some themes add theirs to the default list, which every build in a process shares."""
    Config.config_values["templates_path"].default.clear()


@pytest.fixture
def tree(tmp_path):
    return Tree(tmp_path / "project")
