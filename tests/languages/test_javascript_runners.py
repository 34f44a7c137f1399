"""Test cases, and the commands that run them."""

import json
import subprocess

from sphinx_repodoc.model import Flag

from support import needs

CASES = """
describe("pool", () => {
  it("opens (once)", () => {});
  it(`closes ${how}`, () => {});
  test.each([1])("takes %i", () => {});
});
function other(test) { test("no case", () => {}); }
"""
SCRIPTS = {
    "jest --ci": "npm test -- test/a.test.js",
    "vitest run": "npm test -- test/a.test.js",
    "vitest": "npx vitest run test/a.test.js",
    "eslint . && jest --watch": "npx jest test/a.test.js",
    "npm run unit": "npx jest --ci test/a.test.js",
    "TZ=UTC nyc mocha -r test/setup --bail test/ 'x/*.js'": (
        "TZ=UTC npx mocha -r test/setup --bail test/a.test.js"
    ),
    "mocha $FLAGS": "npx mocha test/a.test.js",
    "make check": None,
}


def package(script, **more):
    return json.dumps({"scripts": {"test": script, "unit": "jest --ci"}, **more})


def test_commands_follow_the_test_script(tree):
    files = {}
    for number, script in enumerate(SCRIPTS):
        files[f"p{number}/package.json"] = package(script)
        files[f"p{number}/test/a.test.js"] = CASES
        files[f"p{number}/test/setup.js"] = "setUp();"
    found = tree.analyse(files)
    for number, command in enumerate(SCRIPTS.values()):
        assert found.command(f"p{number}/test/a.test.js") == (
            command and f"cd p{number} && {command}"
        )
    path = "p0/test/a.test.js"
    cases = [s.qualname for s in found.file(path).record.symbols if s.flags & Flag.TEST]
    assert cases == ["pool.opens (once)", "pool.`closes ${how}`", "pool.takes %i"]
    assert found.command(path, cases[0]) == (
        r"cd p0 && npm test -- -t '^pool opens \(once\)$' test/a.test.js"
    )
    assert found.command(path, cases[1]) == found.command(path, cases[2]) == found.command(path)
    assert found.command("p0/test/setup.js") is None


def test_the_workspace_and_the_imports_choose_the_runner(tree):
    found = tree.analyse(
        {
            "package.json": package("jest", packageManager="pnpm@9.0.0"),
            "lib/package.json": "{}",
            "lib/[id].test.js": CASES,
            "lib/e2e/a.spec.ts": 'import { test } from "@playwright/test";' + CASES,
        }
    )
    assert found.command("lib/[id].test.js") == "pnpm test --runTestsByPath 'lib/[id].test.js'"
    assert found.command("lib/e2e/a.spec.ts") == "cd lib && pnpm exec playwright test e2e/a.spec.ts"


@needs("node")
def test_the_command_runs_the_case_and_no_other(tree):
    text = """
        const { describe, it } = require("node:test");
        describe("pool", () => {
          it("opens (once)", () => console.log("it ran"));
          it("fails", () => { throw new Error(); });
        });
    """
    command = tree.analyse({"a.test.js": text}).command("a.test.js", "pool.opens (once)")
    result = subprocess.run(command, shell=True, cwd=tree.root, capture_output=True, text=True)
    assert (result.returncode, "it ran" in result.stdout) == (0, True)
