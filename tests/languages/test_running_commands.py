"""Commands for Cargo, Go, Jest and Mocha, each run on a project that the test itself wrote."""

import json
import os
import re
import subprocess

import pytest

from sites import CHECKOUT
from support import needs

OFFLINE = {"CARGO_NET_OFFLINE": "true", "GOPROXY": "off", "npm_config_offline": "true"}
NODE_MODULES = CHECKOUT / "node_modules"


def ran(tree, command):
    """Return the cases that ran. Each leaves a file, as some runners hide what tests print."""
    marks = tree.root.parent / "marks"
    marks.mkdir(exist_ok=True)
    environment = {**os.environ, **OFFLINE, "MARKS": str(marks)}
    done = subprocess.run(
        command, shell=True, cwd=tree.root, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
    names = sorted(mark.name for mark in marks.iterdir())
    for name in names:
        (marks / name).unlink()
    return names


def marking(code, statement):
    return re.sub(r"MARK\((\w+)\)", lambda found: statement.replace("NAME", found[1]), code)


@needs("cargo")
def test_cargo_gets_the_features_and_the_raw_names(tree):
    mark = 'std::fs::write(std::env::var("MARKS").unwrap() + "/NAME", "").unwrap()'
    files = {
        "Cargo.toml": '[package]\nname = "a"\nversion = "1.0.0"\nedition = "2021"\n'
        "[features]\nnet = []\nslow = []\n",
        "src/lib.rs": '#[cfg(feature = "net")]\nmod r#async;\n#[test]\nfn root() { MARK(root) }\n',
        "src/async.rs": """
            #[cfg(all(test, feature = "slow"))]
            mod tests {
                #[test] fn waits() { MARK(waits) }
                #[test] fn waits_long() { MARK(long) }
            }
        """,
    }
    found = tree.analyse({path: marking(code, mark) for path, code in files.items()})
    assert ran(tree, found.command("src/async.rs")) == ["long", "waits"]
    assert ran(tree, found.command("src/async.rs", "tests::waits")) == ["waits"]


@needs("go")
@pytest.mark.parametrize("constraint", ["race", "slow && !short"])
def test_go_meets_the_files_constraint(tree, constraint):
    code = 'package a\nimport ("os"; "testing")\nfunc Test%s(*testing.T) { MARK(%s) }\n'
    mark = 'os.Create(os.Getenv("MARKS") + "/NAME")'
    files = {
        "go.mod": "module example.org/a\n",
        "a_test.go": f"//go:build {constraint}\n\n" + marking(code % ("A", "a"), mark),
        "b_test.go": marking(code % ("B", "b"), mark),
    }
    assert ran(tree, tree.analyse(files).command("a_test.go")) == ["a"]


PROJECTS = {"projects": [{"displayName": "unit", "testMatch": ["**/*.test.js"]}]}
SCRIPTS = [
    ("jest --testPathIgnorePatterns e2e", {}),
    ("jest --selectProjects unit", {"jest.config.json": json.dumps(PROJECTS)}),
    ("mocha", {".mocharc.json": '{"spec": "test/*.js", "require": ["./setup.js"]}'}),
    ("mocha", {".mocharc.yml": "spec:\n  - test/*.js\nrequire: ./setup.js\n"}),
]


@pytest.mark.parametrize(("script", "settings"), SCRIPTS)
@needs(str(NODE_MODULES / ".bin/jest"))
def test_a_javascript_runner_runs_only_the_file(tree, script, settings):
    mark = "require('fs').writeFileSync(`${process.env.MARKS}/NAME`, '')"
    needs_setup = "" if "jest" in script else "isSetUp;\n"
    files = {
        "package.json": json.dumps({"scripts": {"test": script}}),
        "setup.js": "globalThis.isSetUp = true;\n",
        "test/a.test.js": needs_setup
        + 'it("one", () => MARK(one));\nit("two", () => MARK(two));\n',
        "test/b.test.js": 'it("one", () => MARK(other));\n',
    }
    found = tree.analyse({path: marking(code, mark) for path, code in files.items()} | settings)
    (tree.root / "node_modules").symlink_to(NODE_MODULES)
    assert ran(tree, found.command("test/a.test.js")) == ["one", "two"]
    assert ran(tree, found.command("test/a.test.js", "one")) == ["one"]
