"""Work out, without running anything, which path a word of a script stands for."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.shell.facts import Place, Start

# The shell builds paths by joining text, so an unknown start is text too until `place_of`.
SCRIPT = "<script>"
"""Starts a path from the script's own file, so that its folder is ``<script>/..``."""
ROOT = "<root>"
"""Starts a path from the top of the repository."""

_KNOWN = {
    **dict.fromkeys(("0", "BASH_SOURCE", "BATS_TEST_FILENAME"), SCRIPT),
    "BATS_TEST_DIRNAME": f"{SCRIPT}/..",
    "HOME": "~",
}
_EXPANSION = re.compile(r"\$\{?(\w+)(?:\[0\])?(?:(%/\*|:[aA]?:?h)|(:?[-=].*))?\}?", re.DOTALL)
_MAX_DEPTH = 20
_MAX_LENGTH = 500


def text_of(node: Node) -> str:
    return node.text.decode(errors="replace") if node.text else ""


def command_words(command: Node) -> list[Node]:
    """Return a command's name and its arguments."""
    name = command.child_by_field_name("name")
    return [*name.named_children[:1], *command.children_by_field_name("argument")] if name else []


def is_anchored(path: str) -> bool:
    return path.startswith((SCRIPT, ROOT, "/", "~"))


def place_of(path: str | None) -> Place | None:
    """Split an expanded path into where it starts and the rest."""
    if not path:
        return None
    for placeholder, start in ((SCRIPT, Start.SCRIPT), (ROOT, Start.ROOT)):
        if path.startswith(placeholder):
            return Place(start, path.removeprefix(placeholder))
    return Place(Start.OUTSIDE if is_anchored(path) else Start.WORKING_FOLDER, path)


class Paths:
    """What is known at one point of a script. None stands for what only a run would tell."""

    def __init__(self) -> None:
        self.variables: dict[str, str | None] = dict(_KNOWN)
        self.folder: str | None = "."  # the working folder; "." is wherever it was started
        self._pushed: list[str | None] = []

    def assign(self, name: str, value: Node | None) -> None:
        path = self.expand(value) if value else None
        # A loop that follows symbolic links joins the script's folder to its own path.
        if not (path and SCRIPT in path[1:]):
            self.variables[name] = path

    def change_folder(self, words: list[Node]) -> None:
        """Follow `cd`, `pushd` or `popd`."""
        name = text_of(words[0])
        if name == "pushd":
            self._pushed.append(self.folder)
        if name == "popd" and self._pushed:
            self.folder = self._pushed.pop()
        else:
            self.folder = self._operand(words, 0, from_folder=True)

    def from_folder(self, path: str | None) -> str | None:
        if path is None or is_anchored(path):
            return path
        return f"{self.folder}/{path}"[:_MAX_LENGTH] if self.folder else None

    def expand(self, node: Node, depth: int = 0) -> str | None:
        if depth > _MAX_DEPTH or node.end_byte - node.start_byte > _MAX_LENGTH:
            return None
        match node.type:
            case "word" | "string_content" | "number":
                return text_of(node).replace("\\ ", " ")
            case "raw_string":
                return text_of(node)[1:-1]
            case "string" | "concatenation":
                pieces = [self.expand(child, depth + 1) for child in node.named_children]
                joined = "".join(piece or "" for piece in pieces)
                return joined if None not in pieces and len(joined) <= _MAX_LENGTH else None
            case "simple_expansion" | "expansion":
                return self._variable(node, depth)
            case "command_substitution":
                return self._output(node, depth)
        return None

    def _variable(self, node: Node, depth: int) -> str | None:
        found = _EXPANSION.fullmatch(text_of(node).strip())
        if not found:
            return None
        name, parent, default = found.groups()
        value = self.variables.get(name)
        if name == "PWD":
            value = self.folder
        if default and name not in self.variables and node.named_child_count == 2:
            return self.expand(node.named_children[1], depth + 1)
        return f"{value}/.." if value and parent else value

    def _output(self, node: Node, depth: int) -> str | None:
        """Follow `dirname`, `realpath`, `cd ... && pwd` and git's top level."""
        pending, folder, output = node.named_children[::-1], self.folder, None
        while pending:
            part = pending.pop()
            if part.type in ("list", "redirected_statement"):
                pending += part.named_children[::-1]
            elif part.type == "command" and (words := command_words(part)):
                match text_of(words[0]):
                    case "cd" | "pushd":
                        folder = self._operand(words, depth, from_folder=True)
                    case "pwd":
                        output = folder
                    case "dirname":
                        output = self._operand(words, depth)
                        output = output and f"{output}/.."
                    case "realpath" | "readlink" | "greadlink":
                        output = self._operand(words, depth, from_folder=True)
                    case "git" if text_of(words[-1]) == "--show-toplevel":
                        output = ROOT
                    case "exit" | "true":
                        pass
                    case _:
                        return None
            elif part.type not in ("file_redirect", "unset_command", "comment"):
                return None
        return output

    def _operand(self, words: list[Node], depth: int, from_folder: bool = False) -> str | None:
        operands = [word for word in words[1:] if not text_of(word).startswith("-")]
        path = self.expand(operands[0], depth + 1) if len(operands) == 1 else None
        return self.from_folder(path) if from_folder else path
