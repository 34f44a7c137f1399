"""What a file's code shows of its job, besides the names that it defines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from sphinx_repodoc.analysis.conventions import known_purpose
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.openings import first_words, heading
from sphinx_repodoc.colours import INDEX, STRINGS
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import DATA_KINDS, NONE, TYPE_KINDS, Op, Symbol, Use
from sphinx_repodoc.syntax.prose import sentence_of, shorten, states_purpose
from sphinx_repodoc.wording import a_few

_HELP_FIELDS = ("help", "description", "desc")
_PARSER = re.compile(r"\b(?:Argument|Option)Parser\([^()]{0,200}?\bdescription\s*=")
_LITERAL = re.compile(r"""\s*(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)')""")
_OPENING = re.compile(r"\s*(?:_?\()?")
_PLAIN_WORDS = re.compile(r"[^\W\d_](?:[^\W_]|[ ,'’.:!?()-])+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1780-\u17ff\u3040-\u9fff]{2}")
_FEW_MESSAGES, _MESSAGE_SHARE, _MAX_MESSAGE = 8, 0.08, 60
_STYLES = ("css", "scss", "less", "sass")
_SELECTORS = (INDEX["nc"], INDEX["nt"])
# Nearly every script calls or runs these.
_PLUMBING = ("sys.", "os.path.", "path.", "re.", "typing.", "pathlib.", "argparse.")
_SHELL_BASICS = frozenset(
    {"set", "echo", "printf", "exit", "return", "cd", "test", "[", "true", "false", ":", "shift"}
    | {"source", ".", "read", "eval", "exec", "trap", "command", "basename", "dirname", "cat"}
    | {"pwd", "setopt", "emulate", "print", "break", "continue", "unset", "type", "sudo"}
)


class Clues:
    def __init__(self, files: Mapping[str, File], links: Derived[FileLinks], graph: Graph) -> None:
        self._files = files
        self._links = links
        self._graph = graph

    def about(self, file: File) -> str:
        """Return "calls a and b", for a file whose own names say little, or ""."""
        language = file.entry.language
        if language in _STYLES and (selectors := _selectors(file)):
            return f"styles {a_few(selectors, 'parts')}"
        if not file.record.symbols and (opening := heading(file)):
            return opening
        if sample := _message(file):
            return f"holds text such as “{sample}”"
        if names := _called(file, self._links[file.path], self._files):
            is_shell = language == "bash"
            return (
                f"runs {a_few(names, 'commands')}" if is_shell else f"calls {a_few(names, 'names')}"
            )
        if named := self._graph.edges[file.path].references:
            return f"refers to {_names(named)}"
        quoted = "" if file.record.symbols or file.record.imports else first_words(file)
        return self.users([file.path], file.path) or quoted

    def users(self, paths: list[str], place: str) -> str:
        """Return "is imported by a.py", for those users of *paths* that are outside *place*."""
        graph = self._graph
        for verb, table in (("is imported by", graph.importers), ("is named in", graph.referrers)):
            found = {user for path in paths for user in table[path]}
            outside = sorted(user for user in found if not user.startswith(f"{place}/"))
            # A list of what to pack or to ignore tells nothing of a file's job.
            if outside := [user for user in outside if not known_purpose(self._files[user])]:
                return f"{verb} {_names(outside)}"
        return ""


def _names(paths: Iterable[str]) -> str:
    return a_few((path.rpartition("/")[2] for path in paths), "files")


def _selectors(file: File) -> list[str]:
    text, tokens = file.record.lines.text, file.record.each_token()
    names = Counter(text[start:end] for start, end, kind in tokens if kind in _SELECTORS)
    return [name for name, _ in names.most_common() if name[:1].isalpha()]


def help_text(file: File, main: Symbol) -> tuple[str, int] | None:
    """Return what a command tells its users, and on which line: its `help` or its description."""
    lines, start = file.record.lines, 0
    for symbol in file.record.symbols if main.kind in TYPE_KINDS else ():
        is_help = symbol.name in _HELP_FIELDS and symbol.kind in DATA_KINDS
        if is_help and symbol.qualifier == main.qualname and symbol.parent != NONE:
            start = lines.text.find("=", *lines.starts[symbol.line - 1 : symbol.line + 1]) + 1
            break
    # A library may build a parser too, but only a program is described by it.
    if not start and file.record.entry_line:
        parsers = list(_PARSER.finditer(lines.text))
        start = parsers[0].end() if len(parsers) == 1 else 0
    words = "".join(_literals(lines.text, start)) if start else ""
    sentence = sentence_of(re.sub(r"\\[nt]", " ", words))
    is_plain = states_purpose(sentence) and not re.search(r"[%{\\]", sentence)
    return (sentence, lines.line_of(start)) if is_plain else None


def _literals(text: str, start: int) -> Iterator[str]:
    """Yield the strings that stand side by side from *start*."""
    opening = _OPENING.match(text, start)
    position = opening.end() if opening else start
    while found := _LITERAL.match(text, position):
        yield found[1] or found[2]
        position = found.end()


def _called(file: File, links: FileLinks, files: Mapping[str, File]) -> list[str]:
    """Name what the file calls outside itself: the repository's own first, and the most called."""
    own, others = Counter[str](), Counter[str]()
    record, is_shell = file.record, file.entry.language == "bash"
    calls = Counter(value for _, _, value, _, use in record.each_mention() if use == Use.CALL)
    for expression, number in calls.items():
        if target := links.targets.get(expression):
            if target.anchor and target.path != file.path:
                symbol = files[target.path].record.at(target.anchor)
                # A method's name means little alone, and macros matter only if nothing else does.
                if symbol.kind != "method" and (symbol.kind != "macro" or not record.symbols):
                    own[symbol.name] += number
        elif outside := links.external.get(expression):
            if not outside.startswith(_PLUMBING):
                others[".".join(outside.split(".")[-2:])] += number
        elif is_shell and expression != NONE:
            name = record.expressions[expression][1]
            if name[:1].isalpha() and name not in _SHELL_BASICS:
                others[name] += number
    defined = {symbol.name for symbol in record.symbols}
    return [n for names in (own, others) for n, _ in names.most_common() if n not in defined]


def _message(file: File) -> str:
    """Return a sample, if much of the file is words for people."""
    text = file.record.lines.text
    strings = (text[start:end] for start, end, kind in file.record.each_token() if kind in STRINGS)
    bare = (string.strip("\"'` :") for string in strings)
    found = [one for one in bare if " " in one or _UNSPACED.search(one)]
    # In bytes, as a Chinese character says as much as several letters.
    size = len("".join(text.split()).encode())
    if len(found) < _FEW_MESSAGES or len("".join(found).encode()) < _MESSAGE_SHARE * size:
        return ""
    # Letters with marks, as in Thai and Tamil, are no word characters.
    plain = [one for one in found if not one.isascii() or _PLAIN_WORDS.fullmatch(one)]
    longest = max(plain, key=len, default="")
    is_prose = 2 * len(plain) > len(found) and "\n" not in longest
    return shorten(longest, _MAX_MESSAGE) if is_prose else ""


def passes_on(file: File) -> bool:
    """Tell whether a JavaScript module exports what it imports."""
    record = file.record
    for binding in record.bindings:
        value = binding.value if binding.scope == NONE else NONE
        while value != NONE and record.expressions[value][0] == Op.MEMBER:
            value = record.expressions[value][2]
        if value != NONE and record.expressions[value][0] == Op.IMPORT:
            return True
    return False
