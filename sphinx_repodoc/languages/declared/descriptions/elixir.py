"""Elixir."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("elixir",),
    "tree_sitter_elixir:language",
    Names.GLOBAL,
    modules_apart=True,
    private_to_file=True,
    overloads=True,
    standard=words(
        "Agent Application Bitwise Config EEx Enum ExUnit GenServer IO Kernel Logger Mix Record"
        " Supervisor Task"
    ),
    spell=lambda whole, name: (
        f"@{name.text.decode()}"
        if whole.type == "unary_operator"
        and name.text
        and name.parent
        and name.parent.parent == whole
        else None
    ),
)
