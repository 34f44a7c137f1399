"""Scala 2 and 3."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("scala",),
    "tree_sitter_scala:language",
    Names.PACKAGES,
    implicit_self=True,
    overloads=True,
    companions=True,
    standard=words("scala java javax"),
    relative_imports=True,
)
