"""Each command is run, on a repository that the test itself wrote."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CASES = """
import unittest
{imports}
class Checks(unittest.TestCase):
    def test_one(self): print("ran one")
    def test_one_more(self): print("ran more")
"""
MAIN = 'if __name__ == "__main__":\n    unittest.main()\n'


def run(tree, command):
    """Return the cases that ran."""
    program, *arguments = shlex.split(command)
    program = sys.executable if program == "python" else Path(sys.executable).with_name(program)
    environment = {**os.environ, "PYTHONPATH": "", "PYTEST_ADDOPTS": "-s"}
    done = subprocess.run(
        [program, *arguments], cwd=tree.root, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return sorted(re.findall(r"ran (\w+)", done.stdout))


def test_unittest(tree):
    files = {
        "pkg/tests/test_package.py": CASES.format(imports="from .. import core"),
        "src/deep/test_deep.py": CASES.format(imports="from . import core\nimport deep"),
        "plain/test_plain.py": CASES.format(imports="import helper, pkg") + MAIN,
        "plain/test script.py": CASES.format(imports="import helper") + MAIN,
    }
    empty = ["pkg/__init__", "pkg/core", "pkg/tests/__init__", "plain/helper"]
    empty += ["src/deep/__init__", "src/deep/core"]
    found = tree.analyse({**files, **{f"{name}.py": "" for name in empty}})
    assert [found.command(path) for path in files] == [
        "python -m unittest pkg.tests.test_package",
        "python -m unittest discover -s src/deep -p test_deep.py -t src",
        "python -m unittest discover -s plain -p test_plain.py",
        "python 'plain/test script.py'",
    ]
    for path in files:
        assert run(tree, found.command(path)) == ["more", "one"]
        assert run(tree, found.command(path, "Checks.test_one")) == ["one"]


def test_pytest(tree):
    cases = """
        import pytest
        @pytest.fixture
        def test_data(): pass
        def test_free(): print("ran free")
        class TestGroup:
            def test_member(self): print("ran member")
        """
    rooted = 'import pkg\ndef test_it(): print("ran it")\n'
    found = tree.analyse({"tests/test_a.py": cases, "tests/test_b.py": rooted, "pkg.py": ""})
    assert found.command("tests/test_a.py") == "pytest tests/test_a.py"
    assert run(tree, found.command("tests/test_a.py")) == ["free", "member"]
    assert run(tree, found.command("tests/test_a.py", "TestGroup.test_member")) == ["member"]
    assert run(tree, found.command("tests/test_b.py", "test_it")) == ["it"]


def test_a_mixin_runs_through_its_subclasses_and_a_helper_has_no_command(tree):
    found = tree.analyse(
        {
            "shared.py": 'class Mixin:\n    def test_shared(self): print("ran shared")\n',
            "test_real.py": """
                import unittest, shared
                class Real(shared.Mixin, unittest.TestCase): pass
                """,
            "testing.py": "def test_helper(): pass\nclass TestMixin:\n    def test_it(self): 1\n",
        }
    )
    assert found.command("shared.py") is found.command("testing.py") is None
    assert run(tree, found.command("test_real.py")) == ["shared"]


def test_a_django_project_uses_its_own_runner(tree):
    manage = "from django.core.management import execute_from_command_line\n"
    found = tree.analyse({"site/manage.py": manage, "site/shop/tests.py": CASES.format(imports="")})
    command = found.command("site/shop/tests.py", "Checks.test_one")
    assert command == "python site/manage.py test shop.tests.Checks.test_one"


NAMING = 'python_files = ["check_*.py"]\npython_classes = ["Spec"]\npython_functions = ["should"]\n'
PYTEST_SETTINGS = {
    "pytest.toml": f"[pytest]\n{NAMING}",
    "pyproject.toml": f"[tool.pytest.ini_options]\n{NAMING}",
    "tox.ini": "[pytest]\n" + re.sub(r'[]["]', "", NAMING),
}


@pytest.mark.parametrize("name", PYTEST_SETTINGS)
def test_pytests_settings_say_what_a_test_is(tree, name):
    cases = """
        import lamp
        def should_light(): print("ran light")
        def test_ignored(): print("ran ignored")
        class SpecLamp:
            def should_dim(self): print("ran dim")
        """
    path = "checks/check_lamp.py"
    found = tree.analyse({name: PYTEST_SETTINGS[name], path: cases, "lamp.py": "def on(): pass\n"})
    tests = found.repository.tests
    assert [case.name for case in tests.cases(found.file(path))] == ["should_light", "should_dim"]
    assert [reach.test for reach in tests.reaching(found.file("lamp.py"))] == [path]
    if name != "pytest.toml" or pytest.version_tuple >= (9,):
        assert run(tree, found.command(path)) == ["dim", "light"]
        assert run(tree, found.command(path, "SpecLamp.should_dim")) == ["dim"]
