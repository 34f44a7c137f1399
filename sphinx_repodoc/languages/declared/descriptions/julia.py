"""Julia."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("julia",),
    "tree_sitter_julia:language",
    Names.INCLUDED,
    overloads=True,
    comment_marks=r"\A\n(?: {4}.*\n)+(?=\n)",  # a docstring starts by repeating the signature
    standard=words(
        "Base Base64 Core Dates Distributed InteractiveUtils LinearAlgebra Logging Markdown Mmap"
        " Pkg Printf Random Serialization Sockets SparseArrays Statistics Test TOML Unicode UUIDs"
    ),
    spell=lambda whole, name: (
        f"@{name.text.decode()}" if whole.type == "macro_definition" and name.text else None
    ),
)
