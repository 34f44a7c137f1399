"""C, C++ and CUDA, as one family because their files include each other."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.c.macros import SURVEY
from sphinx_repodoc.languages.c.reader import read
from sphinx_repodoc.languages.c.resolver import CResolver
from sphinx_repodoc.languages.c.rules import RULES
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES

LANGUAGES = (Language(LANGUAGE_NAMES, read, CResolver, RULES, survey=SURVEY),)
