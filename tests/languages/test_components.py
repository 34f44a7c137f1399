"""The scripts of Vue's and Svelte's files."""

import pytest

from sphinx_repodoc.colours import INDEX

from rebuilds import assert_rebuilds
from sites import Built, sphinx_project

VUE = """
    <!-- A list of größe. -->
    <template>
      <Row v-for="n in count" title="<Row >" />
      <template #empty><Unknown /></template>
      <script>function inMarkup() {}</script>
    </template>
    <!-- <script>function commented() {}</script> -->
    <script>
    export const LIMIT = 3
    </script>
    <script setup lang="ts" generic="T extends Array<string>">
    import Row from './Row.vue'
    import { total } from './util'
    interface Props { size: number }
    const count = total(LIMIT)
    </script>
    <style>p { color: red }</style>
"""
SVELTE = """
    <!-- @component Shows a sum. -->
    <script module>
      export function reset() {}
    </script>
    <script lang="ts">
      import Row from '$lib/Row.svelte';
      import { total } from '$lib/util';
      let sum: number = total(1);
    </script>
    <svelte:head><script>function inHead() {}</script></svelte:head>
    {#if sum < 2}<Row {sum} />{/if}
"""
UTIL = "export function total(n) { return n }\n"
ROW = "<script>\nimport { define } from 'vue'\nexport default define({})\n</script>\n"


def test_vue(tree):
    main = "import List, { LIMIT } from './List.vue'\nimport Row from './Row'\n"
    found = tree.analyse({"List.vue": VUE, "Row.vue": ROW, "util.ts": UTIL, "main.js": main})
    record = found.file("List.vue").record
    assert (record.summary, record.problem) == ("A list of größe.", "")
    assert [(symbol.qualname, symbol.line) for symbol in record.symbols] == [
        ("LIMIT", 9),
        ("Props", 14),
        ("Props.size", 14),
        ("count", 15),
    ]
    assert found.links("List.vue", 15) == {"total": "util.ts::total", "LIMIT": "List.vue::LIMIT"}
    assert found.links("List.vue", 3) == {"Row": "Row.vue"}
    assert found.links("List.vue", 4) == {}
    assert found.links("main.js", 1) == {
        "List": "List.vue",
        "LIMIT": "List.vue::LIMIT",
        "./List.vue": "List.vue",
    }
    assert found.imports("main.js")["./Row"] == ["Row.vue"]


def test_markup_and_scripts_are_both_coloured(tree):
    record = tree.analyse({"List.vue": VUE}).file("List.vue").record
    colours = {record.lines.text[a:b].strip(): c for a, b, c in record.each_token()}
    assert colours["style"] == INDEX["nt"]
    assert colours["3"] == INDEX["m"]


@pytest.mark.parametrize("has_kit", [True, False])
def test_svelte(tree, has_kit):
    package = "@sveltejs/kit" if has_kit else "svelte"
    found = tree.analyse(
        {
            "package.json": f'{{"devDependencies": {{"{package}": "2"}}}}',
            "src/Sum.svelte": SVELTE,
            "src/lib/Row.svelte": "<p>Only markup.</p>\n",
            "src/lib/util.js": UTIL,
        }
    )
    assert found.file("src/Sum.svelte").record.summary == "Shows a sum."
    assert found.symbols("src/Sum.svelte") == ["function reset", "variable sum"]
    linked = found.links("src/Sum.svelte", 8) | found.links("src/Sum.svelte", 11)
    expected = {"total": "src/lib/util.js::total", "Row": "src/lib/Row.svelte"}
    assert linked == (expected if has_kit else {})


def test_a_script_in_another_file_or_language(tree):
    text = '<script src="./util.js" />\n<script lang="coffee">\nfunction f() {}\n</script>\n'
    found = tree.analyse({"A.vue": text, "util.js": UTIL})
    assert found.links("A.vue", 1) == {"./util.js": "util.js"}
    assert found.symbols("A.vue") == []


def test_rebuilds_follow_edits_on_either_side(tree):
    tree.write({"List.vue": VUE, "main.js": "import { LIMIT } from './List.vue'\n"})
    assert_rebuilds(
        tree,
        ({}, "List.vue", 15, "total", None),
        ({"util.ts": UTIL}, "List.vue", 15, "total", "util.ts::total"),
        ({"Row.vue": ROW}, "List.vue", 3, "Row", "Row.vue"),
        ({"List.vue": VUE.replace("export ", "")}, "main.js", 1, "LIMIT", None),
    )


def test_an_excerpt_of_svelte_needs_no_lexer_of_its_own(tree):
    project = sphinx_project("Home\n====\n\n.. repo:source:: Sum.svelte\n")
    built = Built(tree.commit({"Sum.svelte": SVELTE} | project), "latex")
    assert built.warnings == ""
    assert "reset" in built.text("demo.tex")
