"""Swift."""

from sphinx_repodoc.languages.declared.description import Description, Names, words

DESCRIPTION = Description(
    ("swift",),
    "tree_sitter_swift:language",
    Names.GLOBAL,
    implicit_self=True,
    private_to_file=True,
    overloads=True,
    labels=True,
    marks_overrides=True,
    conditionals=True,
    # `extension Array<Int>` adds to `Array`.
    spell=lambda _, name: (
        (name.text or b"").decode().partition("<")[0] if name.type == "user_type" else None
    ),
    standard=words("Combine Darwin Dispatch Foundation Glibc Swift Testing XCTest"),
    module_roots=("Sources", "Tests"),
)
