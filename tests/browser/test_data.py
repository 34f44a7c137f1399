"""The data of the finder and the tree. These tests need no browser."""

import json

from sample import FILES

from sphinx_repodoc.output.assets import Assets
from sphinx_repodoc.output.search.finder import SHARD_ROWS
from sphinx_repodoc.output.search.keys import keys_of

from sites import inflated


def data_of(repository):
    assets = Assets(repository)
    wanted = [path for path in assets.digests() if "/data/" in path and "/search/" not in path]
    scripts = assets.contents(wanted)
    return {
        path.partition("/data/")[2].removesuffix(".js"): opened(json.loads(content[12:-2]))
        for path, content in scripts
    }


def opened(value):
    return json.loads(inflated(value)) if isinstance(value, str) else value


def test_keys():
    assert keys_of("NoSuchFile") == {"nosuchfile", "suchfile", "file", "nsf"}
    assert keys_of("HTTPServer") == {"httpserver", "server", "hs"}
    assert keys_of("io_pool.py", is_file=True) == {"iopoolpy", "poolpy", "ipp", ".py"}
    assert keys_of(".gitignore", is_file=True) == {"gitignore", ".gitignore"}
    assert keys_of("a_éb") == {"a%c3%a9b", "%c3%a9b", "a%c3%a9"}
    assert keys_of("+") == set()


def test_every_name_is_in_the_shard_of_each_key_and_shards_are_small(tree):
    data = data_of(tree.commit(FILES).load())
    for index in data["finder/shards"]["indexes"]:
        firsts = [first for first, _, _ in index]
        assert firsts == sorted(firsts)
        names = {first: set() for first in firsts}
        for first, shard, _ in index:
            entries = [entry for place in data[f"finder/{shard}"] for entry in place[4:]]
            assert len(entries) <= SHARD_ROWS
            names[first].update(entry[1] for entry in entries if entry[1:])
        for name in set().union(*names.values()):
            for key in keys_of(name):
                assert name in names[max(first for first in firsts if first <= key)]
    assert "finder/a1-activate" in data


def test_a_script_of_the_tree_holds_two_levels(tree):
    data = data_of(tree.commit({"a/.b/c/d.py": "", "a/e.py": ""}).load())
    assert {name: value for name, value in data.items() if name.startswith("tree/")} == {
        "tree/~list": [["", [["a"], []]], ["a", [[[".b", "dot-b"]], ["e.py"]]]],
        "tree/a/dot-b/~list": [["", [["c"], []]], ["c", [[], ["d.py"]]]],
    }


def test_an_edit_rewrites_few_shards(tree):
    before = data_of(tree.commit(FILES).load())
    longer = FILES["net/many.py"].replace("return 0", "x = 0\n    return x")
    assert data_of(tree.commit({"net/many.py": longer}).load()) == before
    after = data_of(tree.commit({"net/many.py": longer + "def zeal(): ...\n"}).load())
    assert len({name for name in after if after[name] != before.get(name)} - {"finder/shards"}) == 1


def test_only_pages_are_listed_and_results_lead_to_anchors_that_exist(tree):
    tree.commit({"a.py": "# One\n\ndef f(): ...\n", ".env": "A=1\n", "b.bin": b"\0\1"})
    for sections, entry in {
        "symbols": ["f"],
        "source": ["f", "", "L3"],
        "overview": ["f", "", ""],
    }.items():
        data = data_of(tree.load(sections=[sections]))
        assert data["tree/~list"] == [["", [[], ["a.py"]]]]
        [(path, *_, symbol)] = data["finder/a0-.py"]
        assert (path, symbol[1:]) == ("a.py", entry)
