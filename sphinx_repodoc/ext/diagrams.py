"""Hand a README's Mermaid fences to the site's own extension, which draws them in the browser."""

import re
import sys

from docutils import nodes
from sphinx.config import Config

from sphinx_repodoc.ext.nodes import compact_blocks
from sphinx_repodoc.output.html.readme import Mermaid, around_mermaid

# At these levels a diagram can run scripts, and text from a repository must not.
_UNSAFE_LEVEL = re.compile(r"securityLevel\W+(loose|antiscript)")


def section_content(config: Config, markup: str) -> list[nodes.Element]:
    """Return the nodes that stand for a section's HTML."""
    if "rd-mermaid" not in markup or not _may_draw(config):
        return [compact_blocks(blocks=[markup])]
    diagram = sys.modules["sphinxcontrib.mermaid"].mermaid
    return [
        diagram(code=piece.code, options={})
        if isinstance(piece, Mermaid)
        else compact_blocks(blocks=[piece])
        for piece in around_mermaid(markup)
    ]


def _may_draw(config: Config) -> bool:
    # For any other format, the build would start a browser.
    if getattr(config, "mermaid_output_format", "") != "raw":
        return False
    start = [getattr(config, name, "") for name in ("mermaid_init_config", "mermaid_init_js")]
    return "sphinxcontrib.mermaid" in sys.modules and not _UNSAFE_LEVEL.search(str(start))
