"""Lua."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("lua",),
    "tree_sitter_lua:language",
    Names.FILES,
    private_in_order=True,
    standard=words("coroutine debug io math os package string table utf8"),
    returns_exports=True,
    suffixes=(".lua", "/init.lua"),
    roots=("lua", "src", "lib"),
    path_separator=".",
)
