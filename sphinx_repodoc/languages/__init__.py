"""One module per language. Each lists what it reads in `LANGUAGES`, and is found by that alone."""

import importlib
import pkgutil
from functools import cache

from sphinx_repodoc.language import Language
from sphinx_repodoc.syntax.lexing import lexed_outline

FALLBACK = Language(names=(), outline=lexed_outline)


@cache
def _languages_in(module: str) -> dict[str, Language]:
    languages = importlib.import_module(f"{__name__}.{module}").LANGUAGES
    return {name: language for language in languages for name in language.names}


@cache
def _modules() -> dict[str, str]:
    modules = (found.name for found in pkgutil.iter_modules(__path__))
    return {name: module for module in modules for name in _languages_in(module)}


def all_languages() -> list[Language]:
    return [*dict.fromkeys(map(language_named, _modules())), FALLBACK]


def module_of(name: str | None) -> str:
    """Return the module that reads a language, or "" if none does."""
    return _modules().get(name or "", "")


def language_named(name: str | None, module: str | None = None) -> Language:
    """Return the support for a Pygments alias; any language without a module is only lexed.

    Given its `module_of`, a process need not import all the others.
    """
    module = module_of(name) if module is None else module
    return _languages_in(module)[name] if module and name else FALLBACK
