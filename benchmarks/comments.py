"""Measure what rendering comments adds to a build, and print a sample of them.

Usage: python benchmarks/comments.py TREE [SAMPLE_SIZE]

The time is that of reading, linking and colouring every symbol's comment, and writing it as HTML.
Each comment of the sample is printed as written, and then as the export's Markdown.
"""

import random
import sys
import time
from pathlib import Path

from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.output.html.html import Html
from sphinx_repodoc.output.markdown.comments import comment_markdown
from sphinx_repodoc.pages.blocks import Code, Href, Inline, Phrase, Quotation, Ref
from sphinx_repodoc.pages.comments import comment_of
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def _word(word: Inline) -> str:
    if isinstance(word, Ref):
        return f"[{word.text}]({word.path}#{word.anchor})"
    if isinstance(word, Href):
        return f"[{word.text}]({word.url})"
    if isinstance(word, Code):
        return f"`{word.text}`"
    return word if isinstance(word, str) else word.text


def _phrase(phrase: Phrase) -> str:
    return "".join(map(_word, phrase))


def main(tree: str, size: str = "0") -> None:
    repository = load_repository(Path(tree), parse_settings({}))
    html, spent, rendered = Html(repository, str, "", ""), 0.0, []
    for file in repository.catalog.files:
        context, symbols = Context(repository), enumerate(file.record.symbols)
        found = [(Target(file.path, file.record.anchor(i)), s.doc) for i, s in symbols if s.doc]
        start = time.process_time()
        for place, text in found:
            comment = comment_of(context, place, text)
            html.block(Quotation(text, comment))
            rendered.append((place, text, comment))
        spent += time.process_time() - start
    for place, text, comment in random.Random(0).sample(rendered, min(int(size), len(rendered))):
        print(f"=== {place.path} {place.anchor}\n{text}\n{comment_markdown(comment, _phrase)}")
    characters = sum(len(text) for _, text, _ in rendered)
    print(f"{len(rendered):,} comments, {characters:,} characters, {spent:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
