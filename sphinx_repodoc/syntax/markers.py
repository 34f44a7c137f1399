"""Tell whether a comment asks a checker to pass over the very risk that a rule notes."""

import re

from sphinx_repodoc.syntax.rules import Rule

_MARKER = re.compile(
    r"\b(?P<tool>nosec|nosemgrep|noqa|nolint\w*|(?:eslint|shellcheck)[- ]disable[\w-]*)\b"
    r"(?P<checks>[^#\n]*)",
    re.IGNORECASE,
)
# Tools that look for nothing but risks, so that their bare marker is one for every risk.
_FOR_ANY_RISK = re.compile(
    r"nosec(?!\W+[BG]\d{3})|nosemgrep(?!\s*:)|nolint\W.*\bgosec\b", re.IGNORECASE
)
# By CWE: the checks of Bandit, Ruff, gosec, ShellCheck, ESLint, Semgrep and the C++ linters.
_CHECKS = {
    78: r"[SB]60[2-7]|G204|env33|shell|command|child.process|subprocess",
    79: r"danger|innerhtml|unsanitized|xss",
    89: r"[SB]608|G20[12]|sql",
    95: r"[SB]102|[SB]307|SC2294|eval|exec|new-func",
    119: r"G103|unsafe",
    120: r"insecureAPI|runtime/printf|unsafe-functions|msc24",
    134: r"format-(?:security|nonliteral)|runtime/printf",
    242: r"G103|unsafe|insecureAPI",
    295: r"[SB]501|[SB]323|G402|tls|ssl|cert-valid|disabled-cert",
    322: r"G106|host.?key",
    327: r"[SB]30[45]|G40[15]|G50[23]|weak|cipher",
    328: r"[SB]303|[SB]324|G401|G50[15]|weak|md5|sha1",
    377: r"[SB]306|mktemp|te?mp",
    502: r"[SB]30[12]|[SB]506|pickle|marshal|deserial|yaml",
    732: r"[SB]103|G30[126]|permission",
}


def acknowledges(comment: str, rule: Rule) -> bool:
    # Without its language, a rule's name is often that of a linter's: `no-await-in-loop`.
    own = re.escape(re.sub(r"^(?:js|ts|go|sh)-", "", rule.name))
    checks = re.compile(_CHECKS.get(rule.cwe or 0, rf"\b{own}\b"), re.IGNORECASE)
    return any(
        checks.search(marker["checks"].partition(" -- ")[0])
        or (rule.topic == "security" and _FOR_ANY_RISK.match(marker[0]))
        for marker in _MARKER.finditer(comment)
    )
