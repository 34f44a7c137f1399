"""PHP."""

from sphinx_repodoc.languages.declared.description import Description, Names

DESCRIPTION = Description(
    ("php",),
    "tree_sitter_php:language_php",
    Names.PACKAGES,
    global_functions=True,
    fields_apart=True,
)
