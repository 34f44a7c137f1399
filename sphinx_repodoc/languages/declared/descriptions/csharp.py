"""C#."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("csharp",),
    "tree_sitter_c_sharp:language",
    Names.GLOBAL,
    implicit_self=True,
    outer_namespaces=True,
    overloads=True,
    generics_apart=True,
    marks_overrides=True,
    conditionals=True,
    standard=words("System"),
)
