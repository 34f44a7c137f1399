"""One module per language. Each lists what it reads in `LANGUAGES`, and is found by that alone."""

import importlib
import pkgutil
from functools import cache

from sphinx_repodoc.language import Language
from sphinx_repodoc.syntax.lexing import lexed_outline

FALLBACK = Language(names=(), outline=lexed_outline)


@cache
def _registry() -> dict[str, Language]:
    modules = (
        importlib.import_module(f"{__name__}.{found.name}")
        for found in pkgutil.iter_modules(__path__)
    )
    return {
        name: language
        for module in modules
        for language in module.LANGUAGES
        for name in language.names
    }


def all_languages() -> list[Language]:
    return [*dict.fromkeys(_registry().values()), FALLBACK]


def language_named(name: str | None) -> Language:
    """Return the support for a Pygments alias; any language without a module is only lexed."""
    return _registry().get(name or "", FALLBACK)
