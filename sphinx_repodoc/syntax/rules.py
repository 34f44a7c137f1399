"""A rule that puts a note on a line. Rules see the syntax tree, never the bare text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Rule:
    """Fires on a call of one of `calls` or on a match of `query`, if `when` agrees."""

    name: str  # "shell-true"; public, as `scan --json` prints it
    topic: Literal["pattern", "performance", "security"]
    title: str  # "Command run through a shell"
    why: str  # one sentence
    cwe: int | None = None
    # Names as the file's imports spell them out: "pickle.loads", "eval" (when nothing shadows
    # it), or "*.execute" for a method of anything.
    calls: tuple[str, ...] = ()
    query: str = ""  # tree-sitter patterns that capture the place as @note
    languages: tuple[str, ...] = ()  # where only some grammars of a family can hold the query
    # Takes the reader (for C, the parsed file), and the call or the @note node.
    when: Callable[[Any, Any], bool] | None = None
