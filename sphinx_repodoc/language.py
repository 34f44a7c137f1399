"""What a language module provides."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.rules import Rule
from sphinx_repodoc.syntax.source import Hint, Source


@dataclass(frozen=True, eq=False)
class Language:
    """A language, or a family whose files import each other."""

    names: tuple[str, ...]  # Pygments' first aliases: ("c", "cpp", "cuda")
    outline: Callable[[Source], Outline]  # runs in a worker, on one file
    resolver: type[Resolver] = Resolver  # runs once, on the whole repository
    rules: tuple[Rule, ...] = ()
    # Given all of the language's files by path, returns what `outline` must know beyond a file's
    # text, such as the macros that it uses. It sees unmasked bytes, and must return no secret.
    survey: Callable[[Mapping[str, bytes]], Mapping[str, Hint]] | None = None
    # For a format that wraps what a reader wants, as a notebook does its cells: returns the text
    # to show and its language, or None to keep the file's own. It runs before secrets are masked.
    unwrap: Callable[[str, Hint], tuple[str, str] | None] | None = None

    def rule(self, name: str) -> Rule:
        return next(rule for rule in self.rules if rule.name == name)
