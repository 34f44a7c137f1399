"""TeX as MathML, which a browser draws with no script and no network."""

import re

from math_core import LatexError, LatexToMathML

from sphinx_repodoc.extraction.markup import Element, Node, parse, rewrite

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_NUMBERED = re.compile(r"(\\(?:begin|end)\{(?:align|alignat|equation|gather|multline))\}")
_ENVIRONMENT = re.compile(r"\\begin\{.*\\end\{", re.DOTALL)


def mathml(tex: str, is_display: bool) -> Element | None:
    """Return None for TeX that cannot be read, which is then shown as it was written."""
    try:
        markup = _CONVERTER.convert_with_local_state(
            _as_displayed(tex) if is_display else tex, displaystyle=is_display
        )
    except LatexError:
        return None
    [formula] = rewrite(parse(markup), _without_labels)
    assert isinstance(formula, Element)
    formula.attributes["alttext"] = tex
    return formula


def _as_displayed(tex: str) -> str:
    """A forge numbers no equation, and allows rows and tags without an environment."""
    tex = _NUMBERED.sub(r"\1*}", tex)
    outside = _ENVIRONMENT.sub("", tex)
    if re.search(r"(?<!\\)&", outside):
        return rf"\begin{{align*}}{tex}\end{{align*}}"
    if re.search(r"\\\\|\\tag\b", outside):
        return rf"\begin{{gather*}}{tex}\end{{gather*}}"
    return tex


def _without_labels(element: Element) -> list[Node]:
    """A label could take the id of a part of the page."""
    element.attributes.pop("id", None)
    return element.children if element.tag == "a" else [element]
