"""Read PyO3's attributes, and spell names as its `rename_all` does."""

import re

Options = dict[str, str]
"""By name. `get` has "", `name = "x"` has "x", and so has `getter(x)`."""

_MARKERS = {"pyclass", "pyfunction", "pymodule", "pymethods", "pyfn", "pymodule_export"}
_MARKERS |= {"pymodule_init", "new", "getter", "setter", "deleter", "classattr"}
_MARKERS |= {"no_mangle", "export_name"}
_WRAPPERS = ("cfg_attr", "unsafe")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|//.*|[()\[\]{},]')
_OPTION = re.compile(r"(?:\w+::)*((?:r#)?\w+)\s*(?:\((.*)\)|=\s*(.*))?", re.DOTALL)
_MAX_NESTING = 4


def options_of(attributes: list[str]) -> Options:
    options: Options = {}
    pending = [(text, 0) for text in attributes]
    for text, depth in pending:
        name, listed, value = _parts(text)
        if name in _WRAPPERS and depth < _MAX_NESTING:
            pending += [(item, depth + 1) for item in _split(listed)]
        elif name in _MARKERS or name == "pyo3":
            items = _split(listed)
            options[name] = value or next((_plain(item) for item in items if "=" not in item), "")
            if name != "pyfn" and not name.endswith("etter"):
                options |= {key: given for key, _, given in map(_parts, items)}
    return options


def _parts(text: str) -> tuple[str, str, str]:
    """Return an option's name, what it has in parentheses, and what follows its `=`."""
    match = _OPTION.fullmatch(text.strip())
    return (match[1], match[2] or "", _plain(match[3] or "")) if match else ("", "", "")


def _plain(text: str) -> str:
    return text.strip().strip('"').removeprefix("r#")


def _split(text: str) -> list[str]:
    """Split at the commas that are in no brackets."""
    items, start, depth = [""], 0, 0
    for match in _TOKEN.finditer(text):
        mark = match[0]
        depth += (mark in "([{") - (mark in ")]}")
        if mark.startswith("//") or (mark == "," and not depth):
            items[-1] += text[start : match.start()]
            items += [""] if mark == "," else []
            start = match.end()
    items[-1] += text[start:]
    return [item.strip() for item in items if item.strip()]


def renamed(name: str, rule: str) -> str:
    words = re.findall(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-z\d]+", name)
    pascal = "".join(word.capitalize() for word in words)
    return {
        "camelCase": pascal[:1].lower() + pascal[1:],
        "PascalCase": pascal,
        "snake_case": "_".join(words).lower(),
        "SCREAMING_SNAKE_CASE": "_".join(words).upper(),
        "kebab-case": "-".join(words).lower(),
        "SCREAMING-KEBAB-CASE": "-".join(words).upper(),
        "lowercase": name.lower(),
        "UPPERCASE": name.upper(),
    }.get(rule, name)
