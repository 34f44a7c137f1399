"""Zig."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("zig",),
    "tree_sitter_zig:language",
    Names.FILES,
    implicit_self=True,
    bare_fields=False,
    standard=words("builtin root std"),
)
