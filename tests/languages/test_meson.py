"""Meson's targets, options, variables and paths."""

from rebuilds import assert_rebuilds

BUILD = """
    project('demo', 'c')
    # What everything is built with.
    flags = ['-DA', '# no comment']
    subdir('lib')
    subproject('dep')

    # The program.
    executable('demo',
      'main.c', 'src' / 'extra.c', join_paths('src', 'more.c'),
      link_with: core, c_args: flags,
      install: get_option('tools'))
    # executable('commented', 'main.c')
    text = '''
    library('quoted')
    '''
"""
LIBRARY = """
    core = static_library('core', 'core.c', c_args: flags)
    py.extension_module('_fast', meson.project_source_root() / 'src/extra.c')
    foreach flags : ['a']
      library('lib' + flags, folder / 'core.c', join_paths(folder, 'core.c'))
    endforeach
"""
PROJECT = {
    "meson.build": BUILD,
    "meson.options": "option('tools', type: 'boolean', description: 'Install the tools.')\n",
    "lib/meson.build": LIBRARY,
    "subprojects/dep/meson.build": "project('dep')\nlibrary('dep', link_with: core)\n",
    **dict.fromkeys(("main.c", "src/extra.c", "src/more.c", "extra.c", "lib/core.c"), "int a;\n"),
}


def test_targets_variables_and_options(tree):
    found = tree.analyse(PROJECT)
    assert found.symbols("meson.build") == ["variable flags", "target demo", "variable text"]
    assert found.symbols("lib/meson.build") == ["variable core", "target core", "target _fast"]
    demo = found.symbol("meson.build", "demo")
    assert (demo.line, demo.end_line, demo.doc) == (8, 11, "The program.")
    assert demo.signature.startswith("executable('demo', 'main.c', 'src' / 'extra.c', join_paths('")
    assert found.symbol("meson.options", "tools").doc == "Install the tools."


def test_paths(tree):
    found = tree.analyse(PROJECT)
    assert found.links("meson.build", 4) == {"lib": "lib/meson.build"}
    assert found.links("meson.build", 5) == {"dep": "subprojects/dep/meson.build"}
    assert found.links("meson.build", 9) == {
        "main.c": "main.c",
        "extra.c": "src/extra.c",
        "more.c": "src/more.c",
    }
    assert found.links("lib/meson.build", 2) == {"src/extra.c": "src/extra.c"}
    assert found.links("lib/meson.build", 4) == {}


def test_names_are_shared_within_one_project(tree):
    found = tree.analyse(PROJECT)
    assert found.links("meson.build", 10) == {
        "core": "lib/meson.build::core",
        "flags": "meson.build::flags",
    }
    assert found.links("meson.build", 11) == {"tools": "meson.options::tools"}
    assert found.links("subprojects/dep/meson.build", 2) == {}


def test_rebuilds_follow_edits_on_either_side(tree):
    tree.write(PROJECT)
    core = "lib/meson.build::core"
    assert_rebuilds(
        tree,
        ({}, "meson.build", 10, "core", core),
        ({"src/meson.build": "core = 1\n"}, "meson.build", 10, "core", None),
        ({"src/meson.build": "project('own')\ncore = 1\n"}, "meson.build", 10, "core", core),
        ({"src/more.c": None}, "meson.build", 9, "more.c", None),
    )


def test_an_unclosed_option_does_not_take_a_later_description(tree):
    found = tree.analyse({"meson.options": "option('a',\ndescription: 'Of another.'\n"})
    assert found.symbol("meson.options", "a").doc == ""
