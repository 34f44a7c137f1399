"""Read one file of the C family.

It does without `Reader`: names are declared before they are used, so they are linked during the
walk, and neither colours nor rules come from a query.
"""

from sphinx_repodoc.languages.c.declarations import Declarations
from sphinx_repodoc.languages.c.directives import Directives
from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.expressions import Expressions
from sphinx_repodoc.languages.c.functions import Functions
from sphinx_repodoc.languages.c.macro_functions import MacroFunctions
from sphinx_repodoc.languages.c.names import Names
from sphinx_repodoc.languages.c.namespaces import Namespaces
from sphinx_repodoc.languages.c.notes import Notes
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.languages.c.types import Types
from sphinx_repodoc.languages.c.variables import Variables
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import PARTLY_PARSED
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.walk import walk


def read(source: Source) -> Outline:
    file = CFile(source)
    draft = Draft(file, "::")
    symbols = Symbols(file, draft)
    names = Names(file, draft)
    types = Types(file, draft, symbols, names)
    declarations = Declarations(file, draft, symbols, types)
    namespaces = Namespaces(file, draft, symbols, names)
    exports = Exports(file, draft, symbols, names)
    notes = Notes(file, draft, symbols)
    expressions = Expressions(file, draft, names, types, exports, notes)
    macro_functions = MacroFunctions(file, draft, symbols, exports)
    functions = Functions(file, draft, symbols, names, types, namespaces, exports, macro_functions)
    variables = Variables(
        file, draft, symbols, names, types, exports, notes, expressions, functions
    )
    visitors = (names, types, declarations, namespaces, expressions, functions, variables)
    walk(file.root, Block("file"), visitors)
    exports.finish()
    notes.see_symbols()
    Directives(file, draft, symbols).read()
    purpose = file.comments.purpose({s.first_line for s in draft.symbols if s.kind != "namespace"})
    return draft.outline(purpose, notes.kept(), PARTLY_PARSED if file.has_loss() else "")
