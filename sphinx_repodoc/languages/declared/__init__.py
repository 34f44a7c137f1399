"""Languages that are declared and not programmed: each is a query and a `Description`."""

import importlib
import pkgutil
from types import ModuleType

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.declared import descriptions
from sphinx_repodoc.languages.declared.captures import DeclaredGrammar
from sphinx_repodoc.languages.declared.description import Description, Names
from sphinx_repodoc.languages.declared.included import IncludedResolver
from sphinx_repodoc.languages.declared.reader import DeclaredReader
from sphinx_repodoc.languages.declared.resolver import DeclaredResolver


def _language(module: ModuleType) -> Language:
    described: Description = module.DESCRIPTION
    package, _, stem = module.__name__.rpartition(".")
    grammar = DeclaredGrammar(described.names[0], described.grammar, package, (f"{stem}.scm",))
    base = IncludedResolver if described.sees is Names.INCLUDED else DeclaredResolver
    resolver = type(base.__name__, (base,), {"language": described})
    return Language(
        described.names, lambda source: DeclaredReader(source, described, grammar).read(), resolver
    )


LANGUAGES = tuple(
    _language(importlib.import_module(f"{descriptions.__name__}.{found.name}"))
    for found in pkgutil.iter_modules(descriptions.__path__)
)
