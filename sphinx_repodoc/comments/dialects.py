"""What a language's comments may mean by marks that are plain text elsewhere.

Marks that cannot be mistaken, such as a role, a fence or `@param`, count in every language.
"""

from typing import NamedTuple


class Dialect(NamedTuple):
    language: str = ""  # of an example that names none
    is_rest: bool = False  # `name` may be a symbol's
    is_markdown: bool = False  # "# Title", _emphasis_, and code by indentation
    is_html: bool = False  # <p> is a tag wherever it stands, and &lt; an entity
    has_tags: bool = False  # any @word that starts a line is a tag
    has_commands: bool = False  # Doxygen's "\c word"
    has_bracket_links: bool = False  # [Name] may be a symbol's


ANY = Dialect(is_markdown=True, has_commands=True)
"""For a text whose language is not known."""

_FAMILIES = {
    "python cython": Dialect(is_rest=True),
    "rust go": Dialect(is_markdown=True, has_bracket_links=True),
    "kotlin dart": Dialect(is_markdown=True, has_bracket_links=True, has_tags=True),
    "swift elixir julia zig": Dialect(is_markdown=True),
    "javascript jsx typescript tsx vue svelte scala": Dialect(is_markdown=True, has_tags=True),
    "java groovy": Dialect(is_html=True, has_tags=True),
    "csharp": Dialect(is_html=True),
    "php ruby lua": Dialect(has_tags=True),
    "c cpp cuda objective-c objective-c++ fortran fortranfixed": Dialect(
        has_tags=True, has_commands=True
    ),
}
_EXAMPLES_IN = {"cython": "python", "vue": "typescript", "svelte": "typescript"}
_DIALECTS = {
    name: dialect._replace(language=_EXAMPLES_IN.get(name, name))
    for names, dialect in _FAMILIES.items()
    for name in names.split()
}


def dialect_of(language: str | None) -> Dialect:
    return _DIALECTS.get(language or "", Dialect())
