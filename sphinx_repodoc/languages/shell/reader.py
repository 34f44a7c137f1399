"""A script's functions, variables and Bats tests, and the files that it sources or runs.

A `local` hides a name in its own function only, although the functions that it calls see it too.
"""

import re

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.shell.facts import Place, Script, Start, Verb
from sphinx_repodoc.languages.shell.paths import SCRIPT, Paths, command_words, is_anchored, place_of
from sphinx_repodoc.languages.shell.repairs import BATS_CASE, repaired
from sphinx_repodoc.model import NONE, Binding, Flag, Import, Op, Space, Unnamed, Use
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import line_of
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.values import NodeValues
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields

_DIRECTIVE = re.compile(r"#\s*shellcheck\s.*\bsource=(\S+)")
# A folder and a name: a name alone is too little to go by.
_KNOWN_END = re.compile(r"""((?:/\w[\w.+-]*){2,})"?\Z""")
_INTERPRETER = re.compile(r"(?:/\S*/)?(?:(?:ba|da|k|z)?sh|python[\d.]*|node|perl|ruby)")
_PREFIXES = {"exec", "sudo", "env", "time", "nohup", "command", "builtin", "run"}
_BUILT_IN = re.compile(
    r"\.|alias|bind|break|builtin|cd|command|continue|echo|eval|exec|exit|false|getopts|popd|printf"
    r"|pushd|pwd|read|return|set|shift|shopt|source|test|trap|true|type|umask|wait"
)
_SET_UP = {".", "source", "set", "shopt", "return", ":"}
_MAX_SIGNATURE = 120


class _CommandNames(NodeValues):
    def value_of(self, node: Node, scope: Scope) -> int:
        """Only a command's name is asked for, by the rules."""
        return self._draft.intern(Op.NAME, self._file.text(node))


class ShellReader(Reader):
    def __init__(self, source: Source, grammar: Grammar) -> None:
        data = source.lines.text.encode()
        parsed, self._is_partial = repaired(data, grammar)
        file = parse(source, grammar, parsed)
        draft = Draft(file)
        super().__init__(grammar, file, draft, _CommandNames(file, draft))
        self._cases = {case.end(1): case for case in BATS_CASE.finditer(data)}
        self._paths = Paths()
        self._defined_until: dict[str, int] = {}  # where each variable's first assignment ends
        self._has_shebang = data.startswith(b"#!")

    def problem(self) -> str:
        if self._is_partial:
            return "Parts of this file could not be parsed, so some colours and links are missing."
        return super().problem()

    # Definitions.

    def visit_function_definition(self, node: Node, scope: Scope) -> Steps:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None or body is None:
            return
        if case := self._cases.get(node.start_byte):
            index = self._define_case(case, name, node, scope)
        else:
            text = self.file.text(name)
            signature = self.file.one_line(node.start_byte, body.start_byte)
            index = self.draft.define(
                name, node, "function", scope, qualname=text, signature=signature
            )
            # Wherever it is defined, a function is global.
            self.draft.amend(index, flags=Flag.INTERNAL if text.startswith("_") else 0)
            self._bind(text, Space.FUNCTION, index)
        variables, folder = dict(self._paths.variables), self._paths.folder
        yield body, Scope("function", scope, index)
        self._paths.variables, self._paths.folder = variables, folder

    def _define_case(self, case: re.Match[bytes], name: Node, node: Node, scope: Scope) -> int:
        self.draft.runner = "bats"
        title, signature = case[3].decode(errors="replace"), self.file.one_line(*case.span())
        index = self.draft.define(
            name,
            node,
            "function",
            scope,
            name=title,
            signature=signature,
            flags=Flag.TEST | Flag.LOCAL,
        )
        self.draft.colour(name, "k")
        self.draft.spans.append((case.start(2), case.end(3) + 1, INDEX["s"]))
        return index

    def visit_declaration_command(self, node: Node, scope: Scope) -> Steps:
        keyword = node.children[0].type
        options = "".join(
            self.file.text(child) for child in node.named_children if child.type == "word"
        )
        is_local = scope.kind == "function" and keyword in ("local", "declare", "typeset")
        for child in node.named_children:
            name = child.child_by_field_name("name") or child
            if name.type == "variable_name" and is_local and "g" not in options:
                scope.bind(self.file.text(name), Local(visible_from=child.end_byte))
                self._paths.assign(self.file.text(name), child.child_by_field_name("value"))
                yield from fields(child, scope, "value")
            elif child.type == "variable_assignment":
                yield from self._assign(child, node, scope, keyword == "readonly" or "r" in options)
            elif "f" not in options:
                yield child, scope

    def visit_variable_assignment(self, node: Node, scope: Scope) -> Visits:
        return self._assign(node, node, scope, read_only=False)

    def _assign(self, node: Node, whole: Node, scope: Scope, read_only: bool) -> Steps:
        name = node.child_by_field_name("name")
        yield from fields(node, scope, "value")
        if name is None:
            return
        text = self.file.text(name)
        self._paths.assign(text, node.child_by_field_name("value"))
        if scope.kind != "file" or name.type != "variable_name" or text in self._defined_until:
            yield name, scope
            return
        self._defined_until[text] = node.end_byte
        line = line_of(whole)
        index = self.draft.define(
            name,
            whole,
            "constant" if read_only or text.isupper() else "variable",
            scope,
            signature=prose.shorten(self.file.one_line(*whole.byte_range), _MAX_SIGNATURE),
            doc=self.file.comments.above(line) or self.file.comments.beside(line),
        )
        self._bind(text, Space.VARIABLE, index)

    def _bind(self, name: str, space: Space, symbol: int) -> None:
        self.draft.bindings.append(
            Binding(name, self.draft.intern(Op.SYMBOL, number=symbol), NONE, space)
        )

    def visit_for_statement(self, node: Node, scope: Scope) -> Steps:
        yield from fields(node, scope, "value")
        variable, body = node.child_by_field_name("variable"), node.child_by_field_name("body")
        if variable and body:
            name = self.file.text(variable)
            self._paths.assign(name, None)
            earlier = scope.locals.pop(name, [])
            scope.bind(name, Local())
            yield body, scope
            scope.locals[name] = earlier

    def visit_subshell(self, node: Node, scope: Scope) -> Steps:
        folder = self._paths.folder
        yield from children(node, Scope("block", scope) if scope.kind == "file" else scope)
        self._paths.folder = folder

    visit_command_substitution = visit_process_substitution = visit_subshell

    # Uses.

    def visit_variable_name(self, node: Node, scope: Scope) -> None:
        name = self.file.text(node)
        if not name.isidentifier() or scope.find(name, node.start_byte):
            return
        in_function = scope.enclosing("function") is not None

        def mention() -> None:
            # In `PATH=$PATH:bin` the value still comes from the environment.
            if in_function or node.start_byte >= self._defined_until.get(name, 0):
                value = self.draft.intern(Op.NAME, name, detail=Space.VARIABLE)
                self.draft.mention_span(node.byte_range, value, scope, Use.READ)

        self.draft.later(mention)

    def visit_command(self, node: Node, scope: Scope) -> Steps:
        if words := command_words(node):
            self.values.call(node, words[0], scope)
            self._command(words, scope)
        for child in node.named_children:
            if child.type == "variable_assignment":  # for this command alone
                yield from fields(child, scope, "value")
            else:
                yield child, scope

    def _command(self, words: list[Node], scope: Scope) -> None:
        name = self.file.text(words[0])
        if _BUILT_IN.fullmatch(name):
            self.draft.colour(words[0], "nb")
        self._note_entry(words[0], name, scope)
        self._mention_function(words[0], scope)
        if len(words) > 1 and (name in ("trap", "time") or (name == "run" and self._cases)):
            self._mention_function(words[1], scope)
        while len(words) > 1 and (name in _PREFIXES or re.match(r"\w+=", name)):
            words = words[1:]
            name = self.file.text(words[0])
        if name in ("cd", "pushd", "popd"):
            self._paths.change_folder(words)
        elif name in (".", "source") and len(words) > 1:
            self._source(words[1], scope)
        elif name == "load" and self._cases and len(words) > 1:
            path = self._paths.expand(words[1])
            path = f"{SCRIPT}/../{path}" if path and not is_anchored(path) else path
            self._import(words[1], Verb.LOAD, place_of(path), scope)
        elif not _INTERPRETER.fullmatch(name):
            self._run(words[0], scope, needs_slash=True)
        elif script := self._script_among(words[1:]):
            self._run(script, scope, needs_slash=False)

    def _note_entry(self, word: Node, name: str, scope: Scope) -> None:
        """A file that only defines things is a library, whatever its first line says."""
        if scope.kind == "file" and not self._cases:
            if name == "main":
                self.draft.entry_line = line_of(word)
            elif self._has_shebang and name not in _SET_UP:
                self.draft.entry_line = self.draft.entry_line or 1

    def _mention_function(self, word: Node, scope: Scope) -> None:
        if word.type == "word":
            value = self.draft.intern(Op.NAME, self.file.text(word), detail=Space.FUNCTION)
            self.draft.mention_span(word.byte_range, value, scope, Use.CALL)

    # Other files.

    def _script_among(self, words: list[Node]) -> Node | None:
        for word in words:
            text = self.file.text(word)
            if not text.startswith("-"):
                return word
            if not re.fullmatch(r"-[euxv]+", text):  # others may take code or a module
                break
        return None

    def _source(self, word: Node, scope: Scope) -> None:
        if word.type == "process_substitution":
            return
        path = self._paths.from_folder(self._paths.expand(word))
        line = line_of(word)
        directive = _DIRECTIVE.search(self.file.source.lines.row(line - 1)) if line > 1 else None
        if directive and not directive[1].startswith("/") and not (path and is_anchored(path)):
            place = place_of(f"./{directive[1]}")
        elif path is None and (tail := _KNOWN_END.search(self.file.text(word)[-500:])):
            place = Place(Start.ANYWHERE, tail[1])
        else:
            place = place_of(path)
        self._import(word, Verb.SOURCE, place, scope)

    def _run(self, word: Node, scope: Scope, needs_slash: bool) -> None:
        written = self._paths.expand(word)
        if written and written != SCRIPT and ("/" in written or not needs_slash):
            path = self._paths.from_folder(written)
            if path and not path.startswith(("/", "~")):
                self._import(word, Verb.RUN, place_of(path), scope)

    def _import(self, word: Node, verb: Verb, place: Place | None, scope: Scope) -> None:
        text = self.file.one_line(*word.byte_range)
        text = text[1:-1] if word.type in ("string", "raw_string") else text
        deferred = verb is Verb.RUN or scope.enclosing("function") is not None
        script = Script(verb, place) if place else None
        module = self.draft.add_import(
            Import(text, line_of(word), deferred=deferred, detail=script)
        )
        if verb is not Verb.RUN:
            self.draft.bindings.append(Binding(Unnamed.STAR, module))
        # Link the end of the word, and leave any variable before it its own link.
        written = self.file.data[word.start_byte : word.end_byte].rstrip(b"\"'")
        if tail := re.search(rb"""(?:^["']?|/)([\w./+-]+)\Z""", written[-500:]):
            end = word.start_byte + len(written)
            self.draft.mention_span((end - len(tail[1]), end), module, scope, Use.IMPORT)
